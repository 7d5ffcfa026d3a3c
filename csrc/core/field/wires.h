/* Reads a field as a square lattice of nodes and links, and draws it again in straight strokes. */
#ifndef MG_WIRES_H
#define MG_WIRES_H

#include "core/base/task.h"
#include "core/field/fixed.h"

typedef struct {
  MgHeap *heap;
  const MgGrid *source; /* square, and a whole number of pitches across */
  int pitch;            /* cells from one node to the next; even */
  int detail;           /* samples of the result for each pitch */
  float level;          /* above which a node, or the cell midway between two, is on */
  float width, pad;     /* half a stroke, and the radius of the ring at a loose end or 0; in pitches */
  MgGrid result;        /* the distance inside the strokes, in cells */
} MgWires;

bool mg_wires_next(void *kernel, MgStage *stage);
void mg_wires_release(void *kernel);

#endif
