/* Discs on a torus: packing them, and drawing them or a shape in their place. Lengths are in cells. */
#ifndef MG_FIELD_SCATTER_H
#define MG_FIELD_SCATTER_H

#include "core/base/task.h"
#include "core/field/fixed.h"

#define MG_MAX_DISCS 4096

typedef struct {
  float x, y, radius;
} MgDisc;

/* Throws discs, from the largest radius down to the smallest, and keeps each that lands clear of the rest. */
typedef struct {
  MgHeap *heap;
  float size, largest, smallest, gap;
  size_t tries;
  uint64_t stream;
  MgDisc *discs;
  size_t count;
} MgPacking;

bool mg_packing_next(void *kernel, MgStage *stage);
void mg_packing_release(void *kernel);

/* Draws the distance inside the nearest outline, negative outside, down to `-reach`. */
typedef struct {
  MgHeap *heap;
  const MgGrid *discs; /* a row of x, y, radius for each */
  /* The distance inside a shape, in its own cells, whose square is fitted round each disc. NULL draws the discs. */
  const MgGrid *shape;
  float size, reach;
  int samples;        /* along each side of the result */
  float turn, spread; /* each shape turns by `turn` degrees, give or take up to `spread` */
  uint64_t key;
  MgGrid distance;
  MgGrid to_centre_x, to_centre_y; /* the way to the centre of the disc that gave the distance */
  MgGrid owner;                    /* that disc's number, from 1; 0 where none is in reach */

  int stages_begun;
  struct MgPlacedDisc *placed;
} MgStamping;

bool mg_stamping_next(void *kernel, MgStage *stage);
void mg_stamping_release(void *kernel);

#endif
