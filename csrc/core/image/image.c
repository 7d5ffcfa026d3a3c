#include "core/image/image.h"

bool mg_image_init(MgImage *image, MgHeap *heap, int width, int height) {
  uint8_t *pixels = mg_alloc_zeroed(heap, (size_t)width * (size_t)height, 4);
  if (!pixels) return false;
  *image = (MgImage){width, height, pixels};
  return true;
}

bool mg_grid_init(MgGrid *grid, MgHeap *heap, int width, int height) {
  float *values = mg_alloc_zeroed(heap, (size_t)width * (size_t)height, sizeof *values);
  if (!values) return false;
  *grid = (MgGrid){width, height, values};
  return true;
}

void mg_image_release(MgImage *image) {
  mg_free(image->pixels);
  *image = (MgImage){0};
}

void mg_grid_release(MgGrid *grid) {
  mg_free(grid->values);
  *grid = (MgGrid){0};
}
