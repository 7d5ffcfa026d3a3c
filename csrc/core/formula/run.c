/* Drives a formula over the cells of a grid, a rectangle of pixels, or scattered pixels. */
#include <float.h>
#include <string.h>

#include "core/base/maths.h"
#include "core/formula/formula.h"

enum { BATCH = MG_FORMULA_BATCH };

static size_t cell_count(const MgFormulaRun *run) { return (size_t)run->width * (size_t)run->height; }

static inline void move_pixels(uint8_t *in_image, uint32_t *in_batch, size_t count, bool to_image) {
  if (to_image) {
    memcpy(in_image, in_batch, count * 4);
  } else {
    memcpy(in_batch, in_image, count * 4);
  }
}

enum { STRETCH = 8 };

static inline bool are_consecutive(const float *targets) {
  if (targets[STRETCH - 1] != targets[0] + (STRETCH - 1)) return false;
  int all = 1;
  for (int i = 0; i < STRETCH; i++) all &= targets[i] == targets[0] + (float)i;
  return all != 0;
}

/* Most targets come in short stretches along a row, which move at once. */
static inline void move_scattered(const MgFormulaRun *run, MgBatch *batch, bool to_image) {
  const float *targets = run->targets->values + batch->first;
  float end = (float)run->image->width * (float)run->image->height;
  for (size_t i = 0, count = batch->count; i < count; i++) {
    if (!(targets[i] >= 0 && targets[i] < end)) continue;
    uint8_t *pixel = run->image->pixels + (size_t)(int32_t)targets[i] * 4;
    if (i + STRETCH <= count && targets[i] <= end - STRETCH && are_consecutive(targets + i)) {
      move_pixels(pixel, batch->pixels + i, STRETCH, to_image);
      i += STRETCH - 1;
    } else {
      move_pixels(pixel, batch->pixels + i, 1, to_image);
    }
  }
}

static void move_rows(const MgFormulaRun *run, MgBatch *batch, bool to_image) {
  size_t width = (size_t)run->width, column = batch->first % width, row = batch->first / width;
  for (size_t done = 0; done < batch->count; column = 0, row++) {
    size_t length = width - column < batch->count - done ? width - column : batch->count - done;
    size_t start = ((size_t)run->top + row) * (size_t)run->image->width + (size_t)run->left + column;
    move_pixels(run->image->pixels + start * 4, batch->pixels + done, length, to_image);
    done += length;
  }
}

static inline void move_batch(const MgFormulaRun *run, MgBatch *batch, bool to_image) {
  if (run->targets) {
    move_scattered(run, batch, to_image);
  } else {
    move_rows(run, batch, to_image);
  }
}

/* The bits of a NaN differ between processors, so none is stored where they could be seen. */
static void store_values(const MgFormulaRun *run, MgBatch *batch) {
  float *values = batch->channels[0];
  if (!run->is_raw) {
    for (int i = 0; i < BATCH; i++) values[i] = fabsf(values[i]) <= FLT_MAX ? values[i] : 0;
  }
  memcpy(run->grid->values + batch->first, values, batch->count * sizeof *values);
}

static void run_batches(void *kernel, size_t first, size_t end) {
  const MgFormulaRun *run = kernel;
  MgBatch batch;
  mg_formula_start_batches(&batch);
  batch.width = run->width;
  batch.height = run->height;
  batch.paints = !run->grid;
  batch.keeps = run->keep;
  memset(batch.pixels, 0, sizeof batch.pixels);
  for (size_t index = first; index < end; index++) {
    batch.first = index * BATCH;
    size_t left = cell_count(run) - batch.first;
    batch.count = left < BATCH ? left : BATCH;
    if (run->grid) {
      mg_formula_run_batch(&run->formula, &batch);
      store_values(run, &batch);
    } else {
      if (run->keep) move_batch(run, &batch, false);
      mg_formula_run_batch(&run->formula, &batch);
      move_batch(run, &batch, true);
    }
  }
}

bool mg_formula_next(void *kernel, MgStage *stage) {
  MgFormulaRun *run = kernel;
  if (run->started) return true;
  run->started = true;
  MgBatch batch;
  mg_formula_start_batches(&batch);
  mg_formula_run_prologue(&run->formula, &batch);
  size_t instructions = run->formula.length - run->formula.prologue;
  *stage = (MgStage){
      .work = run_batches,
      .count = (cell_count(run) + BATCH - 1) / BATCH,
      .grain = 600 / (instructions + 10),
      .parallel = true,
      .progress = 1,
  };
  return true;
}

void mg_formula_release(void *kernel) {
  MgFormulaRun *run = kernel;
  mg_free(run->formula.code);
  mg_free(run->formula.uniforms);
}
