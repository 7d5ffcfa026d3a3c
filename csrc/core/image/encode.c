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

static inline uint8_t gap(uint8_t a, uint8_t b) { return (uint8_t)((a > b ? a : b) - (a < b ? a : b)); }

/* Worked in bytes: where both neighbours differ from the corner the same way, the corner is never the nearest. */
static inline uint8_t predict(uint8_t left, uint8_t above, uint8_t corner) {
  uint8_t off_left = gap(above, corner), off_above = gap(left, corner);
  uint8_t off_corner = (above > corner) == (left > corner) ? 255 : gap(off_left, off_above);
  uint8_t other = off_above <= off_corner ? above : corner, off_other = off_above < off_corner ? off_above : off_corner;
  return off_left <= off_other ? left : other;
}

/* `row` and `above` have a pixel of zeros before them, and all three have a block to spare after. */
static void filter_row(uint8_t *restrict filtered, const uint8_t *row, const uint8_t *above, size_t size,
                       int channels) {
  const uint8_t *left = row - channels, *corner = above - channels;
  for (size_t start = 0; start < size; start += BLOCK) {
    for (size_t offset = 0; offset < BLOCK; offset++) {
      size_t i = start + offset;
      filtered[i] = (uint8_t)(row[i] - predict(left[i], above[i], corner[i]));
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
