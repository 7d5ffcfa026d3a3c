#include "core/render/texture.h"

#include "core/base/maths.h"

static size_t image_bytes(const MgImage *image) { return (size_t)image->width * (size_t)image->height * 4; }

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

/* A texel with 16 bits for each channel, so that one product weighs all four. */
typedef uint64_t Wide;

static const unsigned SHIFTS[4] = {0, 32, 16, 48};

static inline Wide widen(const uint8_t *texel) {
  Wide packed = texel[0] | (uint32_t)texel[1] << 8U | (uint32_t)texel[2] << 16U | (uint32_t)texel[3] << 24U;
  return (packed | packed << 24U) & UINT64_C(0x00ff00ff00ff00ff);
}

static inline int channel_of(Wide wide, int channel) { return (int)(wide >> SHIFTS[channel] & 0xffffU); }

/* Colours count by their alpha, so that what a mask cuts away does not stain its edge. */
static void average(const uint8_t *const texels[4], uint8_t *mean) {
  Wide sum = widen(texels[0]) + widen(texels[1]) + widen(texels[2]) + widen(texels[3]);
  int alpha = channel_of(sum, 3);
  mean[0] = (uint8_t)((channel_of(sum, 0) + 2) / 4);
  mean[1] = (uint8_t)((channel_of(sum, 1) + 2) / 4);
  mean[2] = (uint8_t)((channel_of(sum, 2) + 2) / 4);
  mean[3] = (uint8_t)((alpha + 2) / 4);
  if (alpha == 0 || alpha == 4 * 255) return;
  for (int channel = 0; channel < 3; channel++) {
    int weighted = alpha / 2;
    for (int i = 0; i < 4; i++) weighted += texels[i][channel] * texels[i][3];
    mean[channel] = (uint8_t)(weighted / alpha);
  }
}

void mg_texture_shrink(MgTexture *texture, int level, size_t first_row, size_t end_row) {
  const MgImage *large = &texture->levels[level - 1], *small = &texture->levels[level];
  for (int y = (int)first_row; y < (int)end_row; y++) {
    int top = 2 * y, bottom = top + 1 < large->height ? top + 1 : top;
    for (int x = 0; x < small->width; x++) {
      int left = 2 * x, right = left + 1 < large->width ? left + 1 : left;
      const uint8_t *const texels[4] = {mg_pixel_at(large, left, top), mg_pixel_at(large, right, top),
                                        mg_pixel_at(large, left, bottom), mg_pixel_at(large, right, bottom)};
      average(texels, mg_pixel_at(small, x, y));
    }
  }
}

/* Filtering always stops at the border, so the edges of an atlas never bleed into one another. */
static inline float wrap(float coordinate, MgWrap mode) {
  if ((coordinate >= -0.001F && coordinate <= 1.001F) || mode == MG_WRAP_CLAMP) return coordinate;
  if (mode == MG_WRAP_REPEAT) return coordinate - floorf(coordinate);
  return fabsf(coordinate - 2 * floorf(coordinate / 2 + 0.5F));
}

/* The weights of the four texels add up to `total`, which is at most 256. */
static inline __attribute__((always_inline)) Wide bilinear(const MgImage *image, float u, float v, unsigned total) {
  unsigned x = (unsigned)(int)(256 * mg_clampf(u * (float)image->width - 0.5F, 0, (float)(image->width - 1)));
  unsigned y = (unsigned)(int)(256 * mg_clampf(v * (float)image->height - 0.5F, 0, (float)(image->height - 1)));
  unsigned across = x % 256 * total / 256, down = y % 256 * total / 256, both = across * (y % 256) / 256;
  size_t right = across > 0 ? 4 : 0, below = down > 0 ? (size_t)image->width * 4 : 0;
  const uint8_t *texel = mg_pixel_at(image, (int)(x / 256), (int)(y / 256));
  return widen(texel) * (total + both - across - down) + widen(texel + right) * (across - both) +
         widen(texel + below) * (down - both) + widen(texel + below + right) * both;
}

static inline Wide finest(const MgTexture *texture, MgSampler sampler, float u, float v) {
  const MgImage *image = &texture->levels[0];
  if (!sampler.nearest) return bilinear(image, u, v, 256);
  int x = (int)mg_clampf(u * (float)image->width, 0, (float)(image->width - 1));
  int y = (int)mg_clampf(v * (float)image->height, 0, (float)(image->height - 1));
  return widen(mg_pixel_at(image, x, y)) * 256;
}

static const float WIDE_UNIT = 1.0F / (255 * 256);

void mg_texture_sample(const MgTexture *texture, MgSampler sampler, const float uv[2], float footprint, float rgba[4]) {
  float texels = footprint * (float)texture->levels[0].width * (float)texture->levels[0].height;
  int level = 0;
  while (texels >= 4 && level + 1 < texture->level_count) {
    texels /= 4;
    level++;
  }
  unsigned coarser = level + 1 < texture->level_count ? (unsigned)(int)mg_clampf((texels - 2) * 128, 0, 256) : 0;
  float u = wrap(uv[0], sampler.wraps[0]), v = wrap(uv[1], sampler.wraps[1]);
  bool is_magnified = level == 0 && coarser == 0;
  Wide sum = is_magnified ? finest(texture, sampler, u, v) : bilinear(&texture->levels[level], u, v, 256 - coarser);
  if (coarser > 0) sum += bilinear(&texture->levels[level + 1], u, v, coarser);
  const int channels[4] = {channel_of(sum, 0), channel_of(sum, 1), channel_of(sum, 2), channel_of(sum, 3)};
  for (int i = 0; i < 4; i++) rgba[i] = (float)channels[i] * WIDE_UNIT;
}

float mg_texture_alpha(const MgTexture *texture, MgSampler sampler, const float uv[2]) {
  Wide sum = finest(texture, sampler, wrap(uv[0], sampler.wraps[0]), wrap(uv[1], sampler.wraps[1]));
  return (float)channel_of(sum, 3) * WIDE_UNIT;
}
