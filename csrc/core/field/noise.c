#include "core/field/noise.h"

#include "core/base/random.h"

static void draw_cells(void *kernel, size_t first, size_t end) {
  MgNoise *run = kernel;
  for (size_t i = first; i < end; i++) {
    run->result.values[i] = (float)(2 * mg_next_unit(&run->stream) - 1);
    run->total += run->result.values[i];
  }
}

static void centre_cells(void *kernel, size_t first, size_t end) {
  const MgNoise *run = kernel;
  float mean = (float)(run->total / (double)mg_grid_cells(&run->result));
  for (size_t i = first; i < end; i++) run->result.values[i] -= mean;
}

bool mg_noise_next(void *kernel, MgStage *stage) {
  MgNoise *run = kernel;
  size_t cells = (size_t)run->width * (size_t)run->height;
  switch (run->stages_begun++) {
    case 0:
      *stage = (MgStage){draw_cells, cells, mg_grain_of(3), false, 0.8F};
      return mg_grid_reserve(&run->result, run->heap, run->width, run->height);
    case 1: *stage = (MgStage){centre_cells, cells, mg_grain_of(1), false, 1}; return true;
    default: return true;
  }
}

void mg_noise_release(void *kernel) { mg_grid_release(&((MgNoise *)kernel)->result); }
