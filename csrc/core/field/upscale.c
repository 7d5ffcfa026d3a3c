#include "core/field/upscale.h"

#include <string.h>

#define BATCH 16
#define BORDER 2
#define PHASES (1 << MG_PHASE_BITS)
#define WEIGHT_ONE (1 << MG_WEIGHT_BITS)

/* Compiled afresh into each caller, with its instruction set and its constants. */
#define INLINE static inline __attribute__((always_inline))

static size_t padded_width(const MgUpscale *run) { return (size_t)run->plan.tile->width + 2 * (size_t)BORDER; }

static void fill_weights(MgUpscale *run) {
  for (int phase = 0; phase < PHASES; phase++) {
    /* Powers of the phase, with 14 fraction bits. */
    int t = phase << 4, square = (phase * phase) >> 6, cube = (phase * phase * phase) >> 16;
    int32_t *weights = run->weights[phase];
    weights[0] = (2 * square - cube - t + 4) >> 3;
    weights[2] = (4 * square - 3 * cube + t + 4) >> 3;
    weights[3] = (cube - square + 4) >> 3;
    weights[1] = WEIGHT_ONE - weights[0] - weights[2] - weights[3];
  }
}

static void pad_rows(void *kernel, size_t first, size_t end) {
  const MgUpscale *run = kernel;
  const MgGrid *tile = run->plan.tile;
  for (size_t y = first; y < end; y++) {
    const float *values = mg_grid_row(tile, (size_t)mg_wrap((int)y - BORDER, tile->height));
    int32_t *levels = run->levels + y * padded_width(run);
    for (int x = 0; x < tile->width + 2 * BORDER; x++) levels[x] = mg_level(values[mg_wrap(x - BORDER, tile->width)]);
  }
}

/* The centre of one of `count` samples. */
static int32_t place_of(int index, int count) { return ((2 * index + 1) << (MG_PLACE_BITS - 1)) / count; }

/* The first of four taps, counting from the border's edge, with the phase as its fraction. */
static inline int32_t tap_at(int32_t place, int cells) {
  return (((place & ((1 << MG_PLACE_BITS) - 1)) * cells) >> (MG_PLACE_BITS - MG_PHASE_BITS)) + PHASES / 2;
}

INLINE int32_t blend(const int32_t *taps, size_t stride, const int32_t *weights) {
  int32_t sum =
      taps[0] * weights[0] + taps[stride] * weights[1] + taps[2 * stride] * weights[2] + taps[3 * stride] * weights[3];
  return (sum + WEIGHT_ONE / 2) >> MG_WEIGHT_BITS;
}

/* Four neighbouring columns, each blended down its four taps. */
INLINE void blend_columns(int32_t *restrict columns, const int32_t *top, size_t stride, const int32_t *weights) {
  for (int i = 0; i < 4; i++) columns[i] = blend(top + i, stride, weights);
}

/* With no warp a row shares its vertical blends, and a sample takes four taps in place of sixteen. */
INLINE void sample_straight(const MgUpscale *run, size_t y) {
  const MgGrid *tile = run->plan.tile;
  size_t stride = padded_width(run);
  int32_t down = tap_at(place_of((int)y, run->plan.height), tile->height);
  const int32_t *top = run->levels + (size_t)(down >> MG_PHASE_BITS) * stride;
  const int32_t *weights = run->weights[down & (PHASES - 1)];
  int32_t columns[MG_MAX_TILE_SIDE + 2 * BORDER];
  for (size_t x = 0; x + 4 < stride; x += 4) blend_columns(columns + x, top + x, stride, weights);
  blend_columns(columns + stride - 4, top + stride - 4, stride, weights);
  float *row = mg_grid_row(&run->result, y);
  for (int x = 0; x < run->plan.width; x++) {
    int32_t across = tap_at(run->places[x], tile->width);
    row[x] = mg_level_value(blend(columns + (across >> MG_PHASE_BITS), 1, run->weights[across & (PHASES - 1)]));
  }
}

/* `count` samples of a row, up to a batch. Each stage is its own loop, so that it vectorises. */
INLINE void sample_batch(const MgUpscale *run, size_t y, int first, int count) {
  const MgResampling plan = run->plan;
  size_t stride = padded_width(run);
  int32_t row_place = place_of((int)y, plan.height), across[BATCH], down[BATCH];
  const float *warp_x = mg_grid_row(plan.warp_x, y) + first, *warp_y = mg_grid_row(plan.warp_y, y) + first;
  const int32_t *places = run->places + first;
  for (int i = 0; i < count; i++) {
    across[i] = tap_at(places[i] + mg_warp_offset(&plan, warp_x[i]), plan.tile->width);
    down[i] = tap_at(row_place + mg_warp_offset(&plan, warp_y[i]), plan.tile->height);
  }

  int32_t columns[BATCH][4], weights[BATCH][4];
  for (int i = 0; i < count; i++) {
    const int32_t *corner = run->levels + (size_t)(down[i] >> MG_PHASE_BITS) * stride + (across[i] >> MG_PHASE_BITS);
    blend_columns(columns[i], corner, stride, run->weights[down[i] & (PHASES - 1)]);
    memcpy(weights[i], run->weights[across[i] & (PHASES - 1)], sizeof weights[i]);
  }
  float *row = mg_grid_row(&run->result, y) + first;
  for (int i = 0; i < count; i++) row[i] = mg_level_value(blend(columns[i], 1, weights[i]));
}

INLINE void sample_warped(const MgUpscale *run, size_t y) {
  int x = 0, width = run->plan.width;
  for (; x + BATCH <= width; x += BATCH) sample_batch(run, y, x, BATCH);
  sample_batch(run, y, x, width - x);
}

INLINE void sample_rows(const MgUpscale *run, size_t first, size_t end) {
  for (size_t y = first; y < end; y++) {
    if (run->plan.warp_x) {
      sample_warped(run, y);
    } else {
      sample_straight(run, y);
    }
  }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void sample_rows_avx2(const MgUpscale *run, size_t first, size_t end) {
  sample_rows(run, first, end);
}
#endif

static void sample_stage(void *kernel, size_t first, size_t end) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    sample_rows_avx2(kernel, first, end);
    return;
  }
#endif
  sample_rows(kernel, first, end);
}

static bool prepare(MgUpscale *run, size_t padded_height) {
  run->levels = mg_alloc(run->heap, padded_width(run) * padded_height, sizeof *run->levels);
  run->places = mg_alloc(run->heap, (size_t)run->plan.width, sizeof *run->places);
  if (!run->levels || !run->places) return false;
  for (int x = 0; x < run->plan.width; x++) run->places[x] = place_of(x, run->plan.width);
  fill_weights(run);
  return mg_grid_reserve(&run->result, run->heap, run->plan.width, run->plan.height);
}

bool mg_upscale_next(void *kernel, MgStage *stage) {
  MgUpscale *run = kernel;
  size_t padded_height = (size_t)run->plan.tile->height + 2 * (size_t)BORDER;
  size_t row_cost = 2 * padded_width(run) + (run->plan.warp_x ? 12 : 3) * (size_t)run->plan.width;
  switch (run->stages_begun++) {
    case 0:
      *stage = (MgStage){pad_rows, padded_height, mg_grain_of(3 * padded_width(run)), false, 0.05F};
      return prepare(run, padded_height);
    case 1: *stage = (MgStage){sample_stage, (size_t)run->plan.height, mg_grain_of(row_cost), true, 1}; return true;
    default: return true;
  }
}

void mg_upscale_release(void *kernel) {
  MgUpscale *run = kernel;
  mg_free(run->levels);
  mg_free(run->places);
  mg_grid_release(&run->result);
}
