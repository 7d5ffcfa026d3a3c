/* A PNG's pixel stream: filtered rows (PNG specification, section 9), then libdeflate. Shaded pictures take the Up
 * filter, which packs them as tightly as Paeth's for less work. Flat colours go unfiltered: they pack tighter so, and
 * libdeflate passes through a repeated colour twice as fast as through zeros. */
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "core/image/codec.h"

enum {
  LEVEL = 1,
  FILTER_NONE = 0,
  FILTER_UP = 2,
  BLOCK = 16, /* bytes handled at once; a fixed count lets the compiler vectorise */
  BLOCK_PIXELS = BLOCK / 4,
  SAMPLE_SPACING = 16, /* rows */
  GENTLE_STEP = 8,     /* levels, over the four channels */
};

bool mg_image_is_opaque(const MgImage *image) {
  size_t size = (size_t)image->width * (size_t)image->height * 4, done = 0;
  uint8_t common[BLOCK];
  memset(common, 255, sizeof common);
  for (; done + BLOCK <= size; done += BLOCK) {
    for (size_t i = 0; i < BLOCK; i++) common[i] &= image->pixels[done + i];
  }
  for (size_t i = 0; done + i < size; i++) common[i] &= image->pixels[done + i];
  return (common[3] & common[7] & common[11] & common[15]) == 255;
}

MgRegion mg_image_changes(const MgImage *before, const MgImage *after) {
  int left = after->width, right = 0, top = after->height, bottom = 0;
  for (int y = 0; y < after->height; y++) {
    for (int x = 0; x < after->width; x++) {
      if (memcmp(mg_pixel_at(before, x, y), mg_pixel_at(after, x, y), 4) == 0) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      bottom = y;
    }
  }
  if (top == after->height) return (MgRegion){0, 0, 1, 1};
  return (MgRegion){left, top, right - left + 1, bottom - top + 1};
}

static size_t filtered_size(MgRegion region, int channels) {
  return ((size_t)region.width * (size_t)channels + 1) * (size_t)region.height;
}

size_t mg_png_bound(MgRegion region, int channels) {
  return libdeflate_zlib_compress_bound(NULL, filtered_size(region, channels));
}

/* Writes up to a block of pixels less those above them. With three channels it spills one byte past their end. */
static inline void subtract(uint8_t *restrict filtered, const uint8_t *row, const uint8_t *above, size_t pixels,
                            size_t channels) {
  uint8_t steps[BLOCK];
  for (size_t i = 0; i < 4 * pixels; i++) steps[i] = (uint8_t)(row[i] - above[i]);
  for (size_t x = 0; x < pixels; x++) memcpy(filtered + x * channels, steps + 4 * x, 4);
}

static void filter_row(uint8_t *filtered, const uint8_t *row, const uint8_t *above, size_t width, size_t channels) {
  size_t x = 0;
  for (; x + BLOCK_PIXELS <= width; x += BLOCK_PIXELS) {
    subtract(filtered + x * channels, row + 4 * x, above + 4 * x, BLOCK_PIXELS, channels);
  }
  for (; x < width; x++) subtract(filtered + x * channels, row + 4 * x, above + 4 * x, 1, channels);
}

/* With three channels it spills one byte past the row's end. */
static void copy_row(uint8_t *filtered, const uint8_t *row, size_t width, size_t channels) {
  for (size_t x = 0; x < width; x++) memcpy(filtered + x * channels, row + 4 * x, 4);
}

/* Whether many changes from one row to the next are gentle, as in shading, and not the edges of flat colours. */
static bool is_shaded(const MgImage *image, MgRegion region) {
  size_t gentle = 0, changes = 0;
  for (int y = region.y + 1; y < region.y + region.height; y += SAMPLE_SPACING) {
    for (int x = region.x; x < region.x + region.width; x++) {
      const uint8_t *pixel = mg_pixel_at(image, x, y), *above = mg_pixel_at(image, x, y - 1);
      if (memcmp(pixel, above, 4) == 0) continue;
      int step = 0;
      for (int channel = 0; channel < 4; channel++) step += abs(pixel[channel] - above[channel]);
      gentle += step <= GENTLE_STEP;
      changes++;
    }
  }
  return 3 * gentle > changes;
}

static void filter_region(const MgImage *image, MgRegion region, size_t channels, uint8_t *filtered) {
  size_t width = (size_t)region.width;
  bool shaded = is_shaded(image, region);
  for (int y = region.y; y < region.y + region.height; y++, filtered += width * channels) {
    if (shaded && y > region.y) {
      *filtered++ = FILTER_UP;
      filter_row(filtered, mg_pixel_at(image, region.x, y), mg_pixel_at(image, region.x, y - 1), width, channels);
    } else {
      *filtered++ = FILTER_NONE;
      copy_row(filtered, mg_pixel_at(image, region.x, y), width, channels);
    }
  }
}

size_t mg_png_compress(MgHeap *heap, const MgImage *image, MgRegion region, int channels, uint8_t *stream) {
  size_t size = filtered_size(region, channels), written = 0;
  uint8_t *filtered = mg_alloc(heap, size + 1, 1);
  /* libdeflate's allocator can only be replaced for the whole process, so its tables come from malloc. */
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
  if (filtered && compressor) {
    filter_region(image, region, (size_t)channels, filtered);
    written = libdeflate_zlib_compress(compressor, filtered, size, stream, mg_png_bound(region, channels));
  }
  libdeflate_free_compressor(compressor);
  mg_free(filtered);
  return written;
}
