#include "core/body/twins.h"

#include <string.h>

#include "core/base/maths.h"
#include "core/base/random.h"

/* A vertex's place on the +X side, in whole steps of the tolerance. */
typedef struct {
  int32_t steps[3];
} Place;

static Place place_of(const MgTwins *twins, size_t vertex) {
  const float *position = twins->mesh->positions[vertex];
  Place place;
  for (int axis = 0; axis < 3; axis++) {
    float steps = (axis == 0 ? fabsf(position[0]) : position[axis]) / twins->tolerance;
    /* The sum rounds to an eighth of a step, so that 0 and its neighbours by a rounding error are alike. */
    place.steps[axis] = (int32_t)mg_clampf(steps + 0x1p20F, -0x1p30F, 0x1p30F);
  }
  return place;
}

static bool is_at(const MgTwins *twins, size_t vertex, Place place) {
  Place own = place_of(twins, vertex);
  return memcmp(&own, &place, sizeof place) == 0;
}

static void match(void *kernel, size_t first, size_t end) {
  MgTwins *twins = kernel;
  for (size_t vertex = first; vertex < end; vertex++) {
    Place place = place_of(twins, vertex);
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) key = key << 21U ^ (uint32_t)place.steps[axis];
    size_t slot = mg_scramble(key) % twins->capacity;
    while (twins->table[slot] && !is_at(twins, twins->table[slot] - 1, place)) slot = (slot + 1) % twins->capacity;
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
