/* A grid of independent random values, uniform from -1 to 1, less their mean. */
#ifndef MG_FIELD_NOISE_H
#define MG_FIELD_NOISE_H

#include "core/base/task.h"
#include "core/field/fixed.h"

typedef struct {
  MgHeap *heap;
  int width, height;
  uint64_t stream;
  MgGrid result;
  int stages_begun;
  double total;
} MgNoise;

bool mg_noise_next(void *kernel, MgStage *stage);
void mg_noise_release(void *kernel);

#endif
