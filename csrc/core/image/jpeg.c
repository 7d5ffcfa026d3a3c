/* JPEG out, by stb_image_write, which takes no memory for it. */
#include <string.h>

#include "core/image/codec.h"

#define STBIW_ASSERT(condition) ((void)0)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"

/* Its bit buffer is a signed integer, and is shifted past the sign. */
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("shift"))), apply_to = function)
#include <stb/stb_image_write.h>
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC optimize("wrapv")
#include <stb/stb_image_write.h>
#pragma GCC pop_options
#endif

typedef struct {
  uint8_t *bytes;
  size_t room, size;
} Sink;

static void take_bytes(void *context, void *bytes, int count) {
  Sink *sink = context;
  if (sink->size + (size_t)count <= sink->room) memcpy(sink->bytes + sink->size, bytes, (size_t)count);
  sink->size += (size_t)count;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the sink */
size_t mg_jpeg_encode(const MgImage *image, int quality, uint8_t *file, size_t room) {
  Sink sink = {file, room, 0};
  stbi_write_jpg_to_func(take_bytes, &sink, image->width, image->height, 4, image->pixels, quality);
  return sink.size;
}
