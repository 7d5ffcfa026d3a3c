/* Tubes: a cross-section carried along a path of rings. */
#ifndef MG_SWEEP_H
#define MG_SWEEP_H

#include "core/mesh/mesh.h"

#define MG_MAX_SIDES 128

/* The tube runs along `face` x `side`, as +Y does when they are +Z and +X. */
typedef struct {
  float center[3];
  float side[3], face[3]; /* unit vectors at right angles */
  float width, depth;     /* the radii along them; a width of 0 closes the tube to a point */
  float along;            /* the second texture coordinate */
} MgRing;

typedef enum { MG_CAP_NONE, MG_CAP_FLAT, MG_CAP_ROUND } MgCap;

typedef struct {
  int sides; /* 3 to MG_MAX_SIDES */
  /* `sides` points as (side, face), from the back through -side to the front; NULL for a circle. The first texture
   * coordinate runs from 0 to 1 in the same order. */
  const float (*section)[2];
  MgCap start, end; /* a cap reaches beyond its ring, and keeps that ring's `along` */
} MgSweep;

void mg_circle_section(int sides, float (*section)[2]);

/* Appends a tube through at least two rings, with `sides` + 1 vertices for each. False when memory runs out. */
bool mg_sweep(MgMesh *mesh, const MgRing *rings, size_t count, const MgSweep *sweep);

#endif
