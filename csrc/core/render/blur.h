#ifndef MG_RENDER_BLUR_H
#define MG_RENDER_BLUR_H

#include <stddef.h>

#define MG_MAX_BLURRED 128

/* Blurs `count` values that lie `stride` apart, and moves them `drift` places on. Beyond the ends all is 0. */
void mg_blur_line(float *line, size_t stride, int count, int radius, int drift);

/* Bilinear, in a square map whose first cell's centre is at (0.5, 0.5). Outside it all is 0. */
float mg_blur_sample(const float *map, int side, float x, float y);

#endif
