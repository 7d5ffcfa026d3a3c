#include "core/render/blur.h"

#include "core/base/maths.h"

static float value_at(const float *line, int count, int place) { return place >= 0 && place < count ? line[place] : 0; }

static void box_blur(const float *from, float *to, int count, int radius) {
  float sum = 0, share = 1 / (float)(2 * radius + 1);
  for (int i = 0; i < radius; i++) sum += value_at(from, count, i);
  for (int i = 0; i < count; i++) {
    sum += value_at(from, count, i + radius) - value_at(from, count, i - radius - 1);
    to[i] = sum * share;
  }
}

/* Three box blurs are as good as a Gaussian. */
void mg_blur_line(float *line, size_t stride, int count, int radius, int drift) {
  float values[MG_MAX_BLURRED], blurred[MG_MAX_BLURRED], most = 0;
  for (int i = 0; i < count; i++) {
    values[i] = line[(size_t)i * stride];
    most = mg_maxf(values[i], most);
  }
  if (most < 1e-4F) return;
  box_blur(values, blurred, count, radius);
  box_blur(blurred, values, count, radius);
  box_blur(values, blurred, count, radius);
  for (int i = 0; i < count; i++) line[(size_t)i * stride] = value_at(blurred, count, i - drift);
}

float mg_blur_sample(const float *map, int side, float x, float y) {
  float across = x - 0.5F, down = y - 0.5F, last = (float)(side - 1);
  if (!(across >= 0 && down >= 0 && across < last && down < last)) return 0;
  int left = (int)across, top = (int)down;
  const float *upper = &map[top * side + left], *lower = upper + side;
  across -= (float)left;
  return mg_mixf(mg_mixf(upper[0], upper[1], across), mg_mixf(lower[0], lower[1], across), down - (float)top);
}
