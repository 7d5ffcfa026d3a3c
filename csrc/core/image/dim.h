/* Multiplies the light of an sRGB image by a colour, and may shrink it on the way. */
#ifndef MG_DIM_H
#define MG_DIM_H

#include "core/base/task.h"
#include "core/image/image.h"

typedef struct {
  const MgImage *source;
  MgImage *image;   /* the source's size, or half of it; it comes out opaque */
  float factors[3]; /* linear */
  uint8_t tables[3][256];
  int stages;
} MgDimming;

bool mg_dimming_next(void *dimming, MgStage *stage);

#endif
