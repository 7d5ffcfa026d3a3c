/* Reads a glTF accessor's numbers as floats. Indices are exact up to MG_MAX_VERTICES, and stay too large above it. */
#ifndef MG_UNPACK_H
#define MG_UNPACK_H

#include <stdint.h>

#include "core/base/task.h"

typedef enum { MG_INT8, MG_UINT8, MG_INT16, MG_UINT16, MG_UINT32, MG_FLOAT32 } MgComponent;

typedef struct {
  /* Given */
  const uint8_t *bytes; /* of the first element; all must lie inside the buffer */
  size_t stride, count, width;
  MgComponent component;
  bool normalized;
  const float *places; /* of a sparse accessor: where each element goes; or NULL */
  float *values;
  size_t capacity; /* of `values`, in elements */
  /* Made */
  bool has_strays;    /* a number was NaN or huge, and 0 was stored */
  bool has_bad_place; /* an element was dropped */
  float low, high;    /* of all the numbers */
  /* Private */
  bool started;
} MgUnpacker;

size_t mg_component_size(MgComponent component);

bool mg_unpack_next(void *unpacker, MgStage *stage);

#endif
