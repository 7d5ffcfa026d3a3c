#include "core/body/twins.h"

#include "core/base/maths.h"
#include "core/base/random.h"

/* Packs the place, rounded to the tolerance, into 21 bits an axis. */
static uint64_t key_of(const MgTwins *twins, size_t vertex) {
  const float *position = twins->mesh->positions[vertex];
  uint64_t key = 0;
  for (int axis = 0; axis < 3; axis++) {
    float steps = (axis == 0 ? fabsf(position[0]) : position[axis]) / twins->tolerance;
    key = key << 21U | (uint32_t)mg_clampf(steps + 0x1p20F, 0, 0x1p21F - 1);
  }
  return key;
}

static void match(void *kernel, size_t first, size_t end) {
  MgTwins *twins = kernel;
  for (size_t vertex = first; vertex < end; vertex++) {
    uint64_t key = key_of(twins, vertex);
    size_t slot = mg_scramble(key) % twins->capacity;
    while (twins->table[slot] && key_of(twins, twins->table[slot] - 1) != key) slot = (slot + 1) % twins->capacity;
    if (!twins->table[slot]) twins->table[slot] = (uint32_t)vertex + 1;
    twins->leaders[vertex] = (float)(twins->table[slot] - 1);
  }
}

bool mg_twins_next(void *kernel, MgStage *stage) {
  MgTwins *twins = kernel;
  if (twins->table) return true;
  twins->capacity = 2 * twins->mesh->vertex_count + 1;
  twins->table = mg_alloc_zeroed(twins->mesh->heap, twins->capacity, sizeof *twins->table);
  *stage = (MgStage){match, twins->mesh->vertex_count, 1024, false, 1};
  return twins->table != NULL;
}

void mg_twins_release(void *kernel) { mg_free(((MgTwins *)kernel)->table); }
