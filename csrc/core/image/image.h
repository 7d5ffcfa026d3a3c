/* Pictures and grids of numbers: what the kernels pass to one another. Rows run from the top down. */
#ifndef MG_IMAGE_H
#define MG_IMAGE_H

#include <stdint.h>

#include "core/base/heap.h"

#define MG_MAX_IMAGE_SIDE 16384
#define MG_MAX_CELLS (1 << 26) /* of one image or grid */

typedef struct {
  int width, height;
  uint8_t *pixels; /* RGBA, with straight alpha */
} MgImage;

/* One float for each cell: a pattern's tile, a mask, or with a height of 1 a plain column of numbers. */
typedef struct {
  int width, height;
  float *values;
} MgGrid;

static inline uint8_t *mg_pixel_at(const MgImage *image, int x, int y) {
  return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

/* Both start as zeros. */
bool mg_image_init(MgImage *image, MgHeap *heap, int width, int height);
bool mg_grid_init(MgGrid *grid, MgHeap *heap, int width, int height);

void mg_image_release(MgImage *image);
void mg_grid_release(MgGrid *grid);

#endif
