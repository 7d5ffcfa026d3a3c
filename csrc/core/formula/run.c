/* Drives a formula over the cells of a grid, a rectangle of pixels, or scattered pixels. */
#include <float.h>
#include <string.h>

#include "core/base/maths.h"
#include "core/formula/formula.h"

enum { BATCH = MG_FORMULA_BATCH, NO_PIXEL = -1 };

static size_t cell_count(const MgFormulaRun *run) { return (size_t)run->width * (size_t)run->height; }

static void find_pixels(const MgFormulaRun *run, const MgBatch *batch, int32_t pixels[BATCH]) {
  int image_width = run->image->width;
  if (run->targets) {
    const float *targets = run->targets->values + batch->first;
    float end = (float)image_width * (float)run->image->height;
    for (size_t i = 0; i < batch->count; i++) {
      pixels[i] = targets[i] >= 0 && targets[i] < end ? (int32_t)targets[i] : NO_PIXEL;
    }
    return;
  }
  int column = (int)(batch->first % (size_t)run->width), row = (int)(batch->first / (size_t)run->width);
  for (size_t i = 0; i < batch->count; i++) {
    pixels[i] = (run->top + row) * image_width + run->left + column;
    if (++column == run->width) {
      column = 0;
      row++;
    }
  }
}

static void load_pixels(const MgFormulaRun *run, MgBatch *batch, const int32_t pixels[BATCH]) {
  memset(batch->channels, 0, sizeof batch->channels);
  for (int i = 0; i < BATCH; i++) batch->channels[3][i] = 1;
  for (size_t i = 0; run->keep && i < batch->count; i++) {
    if (pixels[i] == NO_PIXEL) continue;
    const uint8_t *pixel = run->image->pixels + (size_t)pixels[i] * 4;
    for (int channel = 0; channel < 4; channel++) batch->channels[channel][i] = (float)pixel[channel] * (1.0F / 255);
  }
}

static inline uint32_t to_byte(float value) { return (uint32_t)(int32_t)(mg_clampf(value, 0, 1) * 255 + 0.5F); }

static void store_pixels(const MgFormulaRun *run, const MgBatch *batch, const int32_t pixels[BATCH]) {
  uint32_t packed[BATCH];
  for (int i = 0; i < BATCH; i++) {
    packed[i] = to_byte(batch->channels[0][i]) | to_byte(batch->channels[1][i]) << 8U |
                to_byte(batch->channels[2][i]) << 16U | to_byte(batch->channels[3][i]) << 24U;
  }
  uint8_t *image = run->image->pixels;
  for (size_t i = 0; i < batch->count; i++) {
    if (pixels[i] != NO_PIXEL) memcpy(image + (size_t)pixels[i] * 4, &packed[i], 4);
  }
}

/* The bits of a NaN differ between processors, so none is stored. */
static void store_values(const MgFormulaRun *run, const MgBatch *batch) {
  float *values = run->grid->values + batch->first;
  for (size_t i = 0; i < batch->count; i++) {
    float value = batch->channels[0][i];
    values[i] = fabsf(value) <= FLT_MAX ? value : 0;
  }
}

static void run_batches(void *kernel, size_t first, size_t end) {
  const MgFormulaRun *run = kernel;
  MgBatch batch;
  batch.width = run->width;
  batch.height = run->height;
  for (size_t index = first; index < end; index++) {
    batch.first = index * BATCH;
    size_t left = cell_count(run) - batch.first;
    batch.count = left < BATCH ? left : BATCH;
    if (run->grid) {
      mg_formula_run_batch(&run->formula, &batch);
      store_values(run, &batch);
    } else {
      int32_t pixels[BATCH] = {0};
      find_pixels(run, &batch, pixels);
      load_pixels(run, &batch, pixels);
      mg_formula_run_batch(&run->formula, &batch);
      store_pixels(run, &batch, pixels);
    }
  }
}

bool mg_formula_next(void *kernel, MgStage *stage) {
  MgFormulaRun *run = kernel;
  if (run->started) return true;
  run->started = true;
  MgBatch batch;
  mg_formula_run_prologue(&run->formula, &batch);
  size_t instructions = run->formula.length - run->formula.prologue;
  *stage = (MgStage){
      .work = run_batches,
      .count = (cell_count(run) + BATCH - 1) / BATCH,
      .grain = 1000 / (instructions + 10),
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
