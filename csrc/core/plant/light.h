/* How much of the sky reaches each place in and round a plant. Light from nine directions is swept down through a grid
 * of foliage, and rays towards the same directions find the shadows of obstacles exactly. */
#ifndef MG_PLANT_LIGHT_H
#define MG_PLANT_LIGHT_H

#include "core/plant/surroundings.h"

#define MG_SKY_DIRECTIONS 9

typedef struct {
  float position[3];
  float area; /* square metres of shade */
} MgCaster;

/* All that casts shade in one plant. */
typedef struct {
  size_t count;
  MgCaster *casters;
  MgBox bounds;
  float spacing; /* the mean length of the plant's limbs */
} MgCanopy;

typedef struct {
  const MgCanopy *canopy;
  float offset[3]; /* from the plant that the light is for */
} MgNeighbor;

typedef struct {
  /* Given */
  MgHeap *heap;
  const MgCanopy *own;
  bool shades_itself;
  size_t neighbor_count;
  MgNeighbor *neighbors; /* owned; their order makes no difference */
  MgSurroundings surroundings;
  float source[2]; /* the X and Z of the unit vector towards the brightest part of the sky */

  /* Made */
  float cell; /* metres */
  int first[3], size[3];
  uint32_t (*opacity)[2];             /* of all plants and of the neighbours alone, in fixed point */
  float (*passed)[MG_SKY_DIRECTIONS]; /* what leaves each cell */
  float weights[MG_SKY_DIRECTIONS];
  bool is_done;

  /* Private */
  size_t phase;
} MgLight;

typedef struct {
  float sun;        /* 1 under an open sky */
  float sunward[3]; /* a unit vector towards where it comes from */
  float crowding;   /* from 0 to 1: how thickly other plants fill the place */
} MgLightSample;

/* The kernel is a pointer to the MgLight, which outlives its task. */
bool mg_light_next(void *kernel, MgStage *stage);
void mg_light_release(MgLight *light);

MgLightSample mg_light_at(const MgLight *light, const float point[3]);

#endif
