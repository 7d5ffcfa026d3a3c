#include "core/base/heap.h"

#include <stdint.h>
#include <string.h>

/* Stands just before each aligned block. */
typedef struct {
  MgHeap *heap;
  void *start;
  size_t size;
} Header;

enum { OVERHEAD = sizeof(Header) + MG_ALIGNMENT };

void *mg_alloc(MgHeap *heap, size_t count, size_t item_size) {
  if (item_size != 0 && count > (SIZE_MAX / 2 - OVERHEAD) / item_size) return NULL;
  size_t size = count * item_size + OVERHEAD;
  unsigned char *start = heap->resize(heap->context, NULL, 0, size);
  if (!start) return NULL;
  heap->live += size;

  unsigned char *block = start + OVERHEAD;
  block -= (uintptr_t)block % MG_ALIGNMENT;
  Header header = {heap, start, size};
  memcpy(block - sizeof header, &header, sizeof header);
  return block;
}

void *mg_alloc_zeroed(MgHeap *heap, size_t count, size_t item_size) {
  void *block = mg_alloc(heap, count, item_size);
  if (block) memset(block, 0, count * item_size);
  return block;
}

bool mg_reserve(MgHeap *heap, void *array, size_t *capacity, size_t needed, size_t item_size) {
  if (needed <= *capacity) return true;
  size_t roomy = *capacity + *capacity / 2 + 8;
  if (roomy < needed) roomy = needed;
  void *grown = mg_alloc(heap, roomy, item_size);
  if (!grown) return false;

  void *old;
  memcpy(&old, array, sizeof old);
  if (old) memcpy(grown, old, *capacity * item_size);
  mg_free(old);
  memcpy(array, &grown, sizeof grown);
  *capacity = roomy;
  return true;
}

void mg_free(void *block) {
  if (!block) return;
  Header header;
  memcpy(&header, (unsigned char *)block - sizeof header, sizeof header);
  header.heap->live -= header.size;
  header.heap->resize(header.heap->context, header.start, header.size, 0);
}
