/* Serves small blocks from one stretch of memory, with no headers and no searching. It never gives the stretch back, so
 * it suits a process that is about to end. */
#ifndef MG_POOL_H
#define MG_POOL_H

#include "core/base/heap.h"

typedef struct MgPool MgPool;

/* The pool takes its stretch from the heap's allocator, and leaves to it whatever does not fit. NULL without memory. */
MgPool *mg_pool_new(const MgHeap *heap, size_t bytes);

/* A heap's `resize`, whose context is a pool. It also takes the blocks that the allocator gave out before. */
void *mg_pool_resize(void *context, void *block, size_t old_size, size_t new_size);

#endif
