/* Memory for the core. It all comes from the host's allocator, so the host can count it or refuse it. */
#ifndef MG_HEAP_H
#define MG_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* Every block suits the widest vector load. */
#define MG_ALIGNMENT 64

/* A heap belongs to one thread: the parallel stages of a task never allocate. */
typedef struct {
  /* The contract of realloc, with the old size given, and a new size of 0 to free. */
  void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
  void *context;
  size_t live;     /* bytes in use */
  size_t reported; /* how many of them the host's collector has been told of */
} MgHeap;

/* Room for `count` items, or NULL when memory or size_t runs out. A count of 0 succeeds. */
void *mg_alloc(MgHeap *heap, size_t count, size_t item_size);
void *mg_alloc_zeroed(MgHeap *heap, size_t count, size_t item_size);

/* Makes an array hold at least `needed` items, growing it geometrically and keeping its contents.
 * `array` is the address of the array's pointer. On failure nothing changes. */
bool mg_reserve(MgHeap *heap, void *array, size_t *capacity, size_t needed, size_t item_size);

/* A block remembers its heap. NULL is ignored. */
void mg_free(void *block);

#endif
