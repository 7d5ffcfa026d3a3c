#include "core/base/pool.h"

#include <stdint.h>
#include <string.h>

/* A block is a whole number of cells, and so aligned as one from malloc is. */
typedef union Cell {
  union Cell *next_free;
  _Alignas(max_align_t) char aligned;
} Cell;

enum { LARGEST_BLOCK = 1024 };

struct MgPool {
  MgHeap outer;
  Cell *freed[LARGEST_BLOCK / sizeof(Cell) + 1]; /* lists of blocks, by their length in cells */
  size_t used, capacity;
  Cell cells[];
};

MgPool *mg_pool_new(const MgHeap *heap, size_t bytes) {
  MgPool *pool = heap->resize(heap->context, NULL, 0, sizeof *pool + bytes);
  if (pool) *pool = (MgPool){.outer = *heap, .capacity = bytes / sizeof(Cell)};
  return pool;
}

static size_t cells_for(size_t size) { return (size + sizeof(Cell) - 1) / sizeof(Cell); }

static bool holds(const MgPool *pool, const void *block) {
  return (uintptr_t)block - (uintptr_t)pool->cells < pool->capacity * sizeof(Cell);
}

static void *take(MgPool *pool, size_t size) {
  size_t length = cells_for(size);
  if (size <= LARGEST_BLOCK && pool->freed[length]) {
    Cell *block = pool->freed[length];
    pool->freed[length] = block->next_free;
    return block;
  }
  if (size <= LARGEST_BLOCK && pool->used + length <= pool->capacity) {
    Cell *block = pool->cells + pool->used;
    pool->used += length;
    return block;
  }
  return pool->outer.resize(pool->outer.context, NULL, 0, size);
}

static void give_back(MgPool *pool, Cell *block, size_t size) {
  block->next_free = pool->freed[cells_for(size)];
  pool->freed[cells_for(size)] = block;
}

void *mg_pool_resize(void *context, void *block, size_t old_size, size_t new_size) {
  MgPool *pool = context;
  if (!block) return new_size > 0 ? take(pool, new_size) : NULL;
  if (!holds(pool, block)) return pool->outer.resize(pool->outer.context, block, old_size, new_size);
  void *moved = NULL;
  if (new_size > 0) {
    moved = take(pool, new_size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size < new_size ? old_size : new_size);
  }
  give_back(pool, block, old_size);
  return moved;
}
