/* Colours a picture from grids of its own size. Each stop lays its colour where its grid exceeds its level, with an
 * edge one pixel wide whatever the slope. It is all integers, so that the GPU gives the same bits. */
#ifndef MG_RAMP_H
#define MG_RAMP_H

#include "core/field/upscale.h"

#define MG_MAX_STOPS 32

typedef struct {
  const MgGrid *grid;
  int32_t level;
  int32_t softness; /* the least width of the edge, as a difference of levels */
  uint8_t color[4];
} MgStop;

typedef struct {
  int width, height;
  uint8_t ground[4];
  size_t stop_count;
  MgStop stops[MG_MAX_STOPS];
} MgColoring;

typedef struct {
  MgHeap *heap;
  MgColoring plan;
  MgImage result;
} MgRamp;

bool mg_ramp_next(void *kernel, MgStage *stage);
void mg_ramp_release(void *kernel);

/* How a tile lies about one level. */
typedef struct {
  const MgGrid *grid;
  float level;
  bool begun;
  size_t above, crossings; /* cells over the level, and cells that its contour passes */
  double slopes;           /* summed over the crossings, for each cell of distance */
  double total;            /* of all values */
  float lowest, highest;
} MgSurvey;

bool mg_survey_next(void *kernel, MgStage *stage);

#endif
