#include "core/field/ramp.h"

#include <stdlib.h>
#include <string.h>

/* The length of a vector to within 4%, with no square root. */
static int32_t rough_length(int32_t x, int32_t y) {
  int32_t longer = abs(x) > abs(y) ? abs(x) : abs(y), shorter = abs(x) + abs(y) - longer;
  return (123 * longer + 51 * shorter) >> 7;
}

static void lay_stop(const MgStop *stop, int y, uint8_t *pixels) {
  const MgGrid *grid = stop->grid;
  const float *north = mg_grid_row(grid, (size_t)mg_wrap(y - 1, grid->height));
  const float *south = mg_grid_row(grid, (size_t)mg_wrap(y + 1, grid->height));
  const float *row = mg_grid_row(grid, (size_t)y);
  int32_t west = mg_level(row[grid->width - 1]), centre = mg_level(row[0]);
  for (int x = 0; x < grid->width; x++, pixels += 4) {
    int32_t east = mg_level(row[x + 1 == grid->width ? 0 : x + 1]);
    /* The differences span two pixels, so five eighths of them make an edge of a pixel and a quarter. */
    int32_t edge = 1 + stop->softness + ((5 * rough_length(east - west, mg_level(south[x]) - mg_level(north[x]))) >> 3);
    int32_t depth = centre - stop->level + (edge >> 1);
    if (depth >= edge) {
      memcpy(pixels, stop->color, 4);
    } else if (depth > 0) {
      int32_t cover = 256 * depth / edge;
      for (int i = 0; i < 4; i++)
        pixels[i] = (uint8_t)((pixels[i] * (256 - cover) + stop->color[i] * cover + 128) >> 8);
    }
    west = centre;
    centre = east;
  }
}

static void color_rows(void *kernel, size_t first, size_t end) {
  const MgRamp *run = kernel;
  size_t width = (size_t)run->plan.width;
  for (size_t y = first; y < end; y++) {
    uint8_t *pixels = run->result.pixels + 4 * y * width;
    for (size_t x = 0; x < width; x++) memcpy(pixels + 4 * x, run->plan.ground, 4);
    for (size_t i = 0; i < run->plan.stop_count; i++) lay_stop(&run->plan.stops[i], (int)y, pixels);
  }
}

bool mg_ramp_next(void *kernel, MgStage *stage) {
  MgRamp *run = kernel;
  if (run->result.pixels) return true;
  size_t width = (size_t)run->plan.width, height = (size_t)run->plan.height;
  run->result = (MgImage){run->plan.width, run->plan.height, mg_alloc(run->heap, width * height, 4)};
  *stage = (MgStage){color_rows, height, mg_grain_of(width * (2 + 6 * run->plan.stop_count)), true, 1};
  return run->result.pixels != NULL;
}

void mg_ramp_release(void *kernel) { mg_image_release(&((MgRamp *)kernel)->result); }

static void survey_rows(void *kernel, size_t first, size_t end) {
  MgSurvey *shared = kernel;
  MgSurvey run = *shared; /* a copy, which stays in registers */
  const MgGrid *grid = run.grid;
  for (size_t y = first; y < end; y++) {
    const float *row = mg_grid_row(grid, y), *south = mg_grid_row(grid, (y + 1) % (size_t)grid->height);
    for (int x = 0; x < grid->width; x++) {
      float value = row[x], east = row[x + 1 == grid->width ? 0 : x + 1];
      bool above = value > run.level;
      run.above += above;
      run.total += value;
      run.lowest = mg_minf(value, run.lowest);
      run.highest = mg_maxf(value, run.highest);
      if (above == (east > run.level) && above == (south[x] > run.level)) continue;
      run.crossings++;
      run.slopes += sqrtf((east - value) * (east - value) + (south[x] - value) * (south[x] - value));
    }
  }
  *shared = run;
}

bool mg_survey_next(void *kernel, MgStage *stage) {
  MgSurvey *run = kernel;
  if (run->begun) return true;
  run->begun = true;
  run->lowest = INFINITY;
  run->highest = -INFINITY;
  *stage = (MgStage){survey_rows, (size_t)run->grid->height, mg_grain_of(3 * (size_t)run->grid->width), false, 1};
  return true;
}
