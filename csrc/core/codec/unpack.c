#include "core/codec/unpack.h"

#include <string.h>

#include "core/base/maths.h"

/* Far beyond real use, yet a product of two still fits a float. */
#define LARGEST 1e15F

static const struct {
  size_t size;
  float full; /* the value that stands for 1 when normalised */
} COMPONENTS[] = {
    [MG_INT8] = {1, 127},     [MG_UINT8] = {1, 255},           [MG_INT16] = {2, 32767},
    [MG_UINT16] = {2, 65535}, [MG_UINT32] = {4, 4294967296.F}, [MG_FLOAT32] = {4, 1},
};

size_t mg_component_size(MgComponent component) { return COMPONENTS[component].size; }

static float read_component(const uint8_t *bytes, MgComponent component) {
  union {
    int8_t int8;
    int16_t int16;
    uint16_t uint16;
    uint32_t uint32;
    float float32;
  } stored = {0};
  memcpy(&stored, bytes, COMPONENTS[component].size);
  switch (component) {
    case MG_INT8: return stored.int8;
    case MG_UINT8: return *bytes;
    case MG_INT16: return stored.int16;
    case MG_UINT16: return stored.uint16;
    case MG_UINT32: return (float)stored.uint32;
    default: return stored.float32;
  }
}

static void unpack_elements(void *kernel, size_t first, size_t end) {
  MgUnpacker *unpacker = kernel;
  MgComponent component = unpacker->component;
  for (size_t i = first; i < end; i++) {
    if (unpacker->places && !(unpacker->places[i] >= 0 && unpacker->places[i] < (float)unpacker->capacity)) {
      unpacker->has_bad_place = true;
      continue;
    }
    float *element = unpacker->values + (unpacker->places ? (size_t)unpacker->places[i] : i) * unpacker->width;
    for (size_t part = 0; part < unpacker->width; part++) {
      float value =
          read_component(unpacker->bytes + i * unpacker->stride + part * COMPONENTS[component].size, component);
      if (unpacker->normalized) value = mg_maxf(value / COMPONENTS[component].full, -1);
      bool is_stray = !(fabsf(value) <= LARGEST);
      unpacker->has_strays |= is_stray;
      element[part] = is_stray ? 0 : value;
      unpacker->low = mg_minf(element[part], unpacker->low);
      unpacker->high = mg_maxf(element[part], unpacker->high);
    }
  }
}

bool mg_unpack_next(void *kernel, MgStage *stage) {
  MgUnpacker *unpacker = kernel;
  if (unpacker->started) return true;
  unpacker->started = true;
  unpacker->low = INFINITY;
  unpacker->high = -INFINITY;
  *stage = (MgStage){unpack_elements, unpacker->count, 4096 / unpacker->width, false, 1};
  return true;
}
