/* What the field kernels share: fixed-point numbers, and arithmetic on a torus. */
#ifndef MG_FIELD_FIXED_H
#define MG_FIELD_FIXED_H

#include <stdint.h>

#include "core/base/maths.h"
#include "core/image/image.h"

#define MG_MAX_FIELD_SIDE 4096

/* The nearest integer to `value * scale`, held within `low` and `high`. NaN gives `low`. */
static inline int32_t mg_to_fixed(float value, float scale, int32_t low, int32_t high) {
  float scaled = mg_clampf(value * scale, (float)low, (float)high);
  return (int32_t)(scaled + copysignf(0.5F, scaled));
}

static inline int32_t mg_clamp_int(int32_t x, int32_t low, int32_t high) { return x < low ? low : x > high ? high : x; }

static inline int mg_wrap(int index, int size) {
  if (index >= 0 && index < size) return index;
  return (index % size + size) % size;
}

/* The shortest way from 0 to `offset`, which is less than a turn and a half, round a circle of length `size`. */
static inline float mg_wrap_offset(float offset, float size) {
  if (offset > size / 2) return offset - size;
  return offset < -size / 2 ? offset + size : offset;
}

static inline size_t mg_grid_cells(const MgGrid *grid) { return (size_t)grid->width * (size_t)grid->height; }

static inline float *mg_grid_row(const MgGrid *grid, size_t y) { return grid->values + y * (size_t)grid->width; }

/* A grid for a kernel to fill. Clearing a large one first would overrun a job's slice. */
static inline bool mg_grid_reserve(MgGrid *grid, MgHeap *heap, int width, int height) {
  *grid = (MgGrid){width, height, mg_alloc(heap, (size_t)width * (size_t)height, sizeof(float))};
  return grid->values != NULL;
}

/* A stage's grain, for items that each take about this many nanoseconds. */
static inline size_t mg_grain_of(size_t nanoseconds) { return 1 + 50000 / (nanoseconds + 1); }

#endif
