#include "core/render/texture.h"

#include "core/base/maths.h"

static size_t image_bytes(const MgImage *image) { return (size_t)image->width * (size_t)image->height * 4; }

static uint8_t *texel_at(const MgImage *image, int x, int y) {
  return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

bool mg_texture_init(MgTexture *texture, MgHeap *heap, const MgImage *image) {
  *texture = (MgTexture){.levels = {*image}, .level_count = 1};
  size_t bytes = 0;
  for (MgImage *level = texture->levels; level->width > 1 || level->height > 1; level++) {
    level[1] = (MgImage){(level->width + 1) / 2, (level->height + 1) / 2, NULL};
    bytes += image_bytes(level + 1);
    texture->level_count++;
  }
  uint8_t *block = mg_alloc(heap, bytes, 1);
  if (!block) return false;
  texture->levels[1].pixels = block;
  for (int i = 2; i < texture->level_count; i++) {
    texture->levels[i].pixels = texture->levels[i - 1].pixels + image_bytes(&texture->levels[i - 1]);
  }
  return true;
}

void mg_texture_release(MgTexture *texture) {
  mg_free(texture->levels[1].pixels);
  *texture = (MgTexture){0};
}

/* Colours count by their alpha, so that what a mask cuts away does not stain its edge. */
static void average(const uint8_t *const texels[4], uint8_t *mean) {
  int alpha = texels[0][3] + texels[1][3] + texels[2][3] + texels[3][3];
  bool even = alpha == 0 || alpha == 4 * 255;
  for (int channel = 0; channel < 3; channel++) {
    if (even) {
      mean[channel] =
          (uint8_t)((texels[0][channel] + texels[1][channel] + texels[2][channel] + texels[3][channel] + 2) / 4);
      continue;
    }
    int sum = alpha / 2;
    for (int i = 0; i < 4; i++) sum += texels[i][channel] * texels[i][3];
    mean[channel] = (uint8_t)(sum / alpha);
  }
  mean[3] = (uint8_t)((alpha + 2) / 4);
}

void mg_texture_shrink(MgTexture *texture, int level, size_t first_row, size_t end_row) {
  const MgImage *large = &texture->levels[level - 1], *small = &texture->levels[level];
  for (int y = (int)first_row; y < (int)end_row; y++) {
    int top = 2 * y, bottom = top + 1 < large->height ? top + 1 : top;
    for (int x = 0; x < small->width; x++) {
      int left = 2 * x, right = left + 1 < large->width ? left + 1 : left;
      const uint8_t *const texels[4] = {texel_at(large, left, top), texel_at(large, right, top),
                                        texel_at(large, left, bottom), texel_at(large, right, bottom)};
      average(texels, texel_at(small, x, y));
    }
  }
}

/* Filtering always stops at the border, so the edges of an atlas never bleed into one another. */
static inline float wrap(float coordinate, MgWrap mode) {
  if ((coordinate >= -0.001F && coordinate <= 1.001F) || mode == MG_WRAP_CLAMP) return coordinate;
  if (mode == MG_WRAP_REPEAT) return coordinate - floorf(coordinate);
  return fabsf(coordinate - 2 * floorf(coordinate / 2 + 0.5F));
}

typedef struct {
  const uint8_t *texels[4];
  float weights[4];
} Taps;

static inline Taps bilinear_taps(const MgImage *image, const float uv[2]) {
  float x = mg_clampf(uv[0] * (float)image->width - 0.5F, 0, (float)(image->width - 1));
  float y = mg_clampf(uv[1] * (float)image->height - 0.5F, 0, (float)(image->height - 1));
  int left = (int)x, top = (int)y;
  float across = x - (float)left, down = y - (float)top;
  size_t right = left + 1 < image->width ? 4 : 0, below = top + 1 < image->height ? (size_t)image->width * 4 : 0;
  const uint8_t *texel = texel_at(image, left, top);
  return (Taps){{texel, texel + right, texel + below, texel + below + right},
                {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down}};
}

static inline void add_level(const MgImage *image, const float uv[2], float share, float *restrict rgba) {
  Taps taps = bilinear_taps(image, uv);
  for (int i = 0; i < 4; i++) {
    float weight = taps.weights[i] * (share * (1.0F / 255));
    for (int channel = 0; channel < 4; channel++) rgba[channel] += weight * (float)taps.texels[i][channel];
  }
}

void mg_texture_sample(const MgTexture *texture, const MgWrap wraps[2], const float uv[2], float footprint,
                       float rgba[4]) {
  float texels = footprint * (float)texture->levels[0].width * (float)texture->levels[0].height;
  int level = 0;
  while (texels >= 4 && level + 1 < texture->level_count) {
    texels /= 4;
    level++;
  }
  float coarser = level + 1 < texture->level_count ? mg_clampf((texels - 2) / 2, 0, 1) : 0;
  const float inside[2] = {wrap(uv[0], wraps[0]), wrap(uv[1], wraps[1])};
  float sum[4] = {0};
  add_level(&texture->levels[level], inside, 1 - coarser, sum);
  if (coarser > 0) add_level(&texture->levels[level + 1], inside, coarser, sum);
  for (int channel = 0; channel < 4; channel++) rgba[channel] = sum[channel];
}

float mg_texture_alpha(const MgTexture *texture, const MgWrap wraps[2], const float uv[2]) {
  const float inside[2] = {wrap(uv[0], wraps[0]), wrap(uv[1], wraps[1])};
  Taps taps = bilinear_taps(&texture->levels[0], inside);
  float alpha = 0;
  for (int i = 0; i < 4; i++) alpha += taps.weights[i] * (float)taps.texels[i][3];
  return alpha * (1.0F / 255);
}
