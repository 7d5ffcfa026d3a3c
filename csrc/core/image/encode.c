/* A PNG's pixel stream: every row under the Paeth filter (PNG specification, section 9), then libdeflate. */
#include <libdeflate.h>
#include <string.h>

#include "core/image/codec.h"

enum {
  LEVEL = 1,
  PAETH = 4,
  BLOCK = 16, /* bytes filtered at once; a fixed count lets the compiler vectorise */
};

static const uint8_t *pixel_at(const MgImage *image, int x, int y) {
  return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

bool mg_image_is_opaque(const MgImage *image) {
  for (int y = 0; y < image->height; y++) {
    const uint8_t *row = pixel_at(image, 0, y);
    unsigned alpha = 255;
    for (int x = 0; x < image->width; x++) alpha &= row[x * 4 + 3];
    if (alpha != 255) return false;
  }
  return true;
}

MgRegion mg_image_changes(const MgImage *before, const MgImage *after) {
  int left = after->width, right = 0, top = after->height, bottom = 0;
  for (int y = 0; y < after->height; y++) {
    for (int x = 0; x < after->width; x++) {
      if (memcmp(pixel_at(before, x, y), pixel_at(after, x, y), 4) == 0) continue;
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

/* May write one byte past the row. */
static void copy_row(uint8_t *restrict row, const uint8_t *restrict pixels, size_t width, int channels) {
  if (channels == 4) {
    memcpy(row, pixels, width * 4);
    return;
  }
  for (size_t x = 0; x < width; x++) memcpy(row + x * 3, pixels + x * 4, 4);
}

static inline int16_t magnitude(int16_t value) {
  int16_t negated = (int16_t)-value;
  return value > negated ? value : negated;
}

/* `row` and `above` have a pixel of zeros before them, and all three have a block to spare after. */
static void filter_row(uint8_t *restrict filtered, const uint8_t *row, const uint8_t *above, size_t size,
                       int channels) {
  const uint8_t *left = row - channels, *corner = above - channels;
  for (size_t start = 0; start < size; start += BLOCK) {
    for (size_t offset = 0; offset < BLOCK; offset++) {
      size_t i = start + offset;
      int16_t a = left[i], b = above[i], c = corner[i];
      int16_t off_a = magnitude((int16_t)(b - c)), off_b = magnitude((int16_t)(a - c));
      int16_t off_c = magnitude((int16_t)(a + b - c - c));
      int16_t runner_up = off_b <= off_c ? b : c, off_runner_up = off_b <= off_c ? off_b : off_c;
      filtered[i] = (uint8_t)(row[i] - (off_a <= off_runner_up ? a : runner_up));
    }
  }
}

static bool filter_region(MgHeap *heap, const MgImage *image, MgRegion region, int channels, uint8_t *filtered) {
  size_t size = (size_t)region.width * (size_t)channels, stride = size + 2 * BLOCK;
  uint8_t *rows = mg_alloc_zeroed(heap, 2, stride);
  if (!rows) return false;
  for (int y = 0; y < region.height; y++) {
    uint8_t *row = rows + BLOCK + (size_t)(y % 2) * stride;
    const uint8_t *above = rows + BLOCK + (size_t)(1 - y % 2) * stride;
    copy_row(row, pixel_at(image, region.x, region.y + y), (size_t)region.width, channels);
    *filtered++ = PAETH;
    filter_row(filtered, row, above, size, channels);
    filtered += size;
  }
  mg_free(rows);
  return true;
}

size_t mg_png_compress(MgHeap *heap, const MgImage *image, MgRegion region, int channels, uint8_t *stream) {
  size_t size = filtered_size(region, channels), written = 0;
  uint8_t *filtered = mg_alloc(heap, size + BLOCK, 1);
  /* libdeflate's allocator can only be replaced for the whole process, so its tables come from malloc. */
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
  if (filtered && compressor && filter_region(heap, image, region, channels, filtered)) {
    written = libdeflate_zlib_compress(compressor, filtered, size, stream, mg_png_bound(region, channels));
  }
  libdeflate_free_compressor(compressor);
  mg_free(filtered);
  return written;
}
