/* How deep in a crease each vertex of a mesh lies, from 0 to 1. Triangles shade it as small discs would: Michael
 * Bunnell, "Dynamic Ambient Occlusion and Indirect Lighting", GPU Gems 2, 2005. */
#ifndef MG_OCCLUSION_H
#define MG_OCCLUSION_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

/* The surface is gathered into the cells of a grid this many across, so the cost is bounded for any mesh. */
#define MG_OCCLUSION_SIDE 32

typedef struct {
  float center[3]; /* times the area */
  float facing[3]; /* the normal times the area */
  float area;
} MgDisc;

typedef struct {
  /* Given */
  const MgMesh *mesh;
  float reach;   /* nothing farther away shades */
  float *values; /* receives one for each vertex */
  /* Private */
  int stages;
  float low[3], cell;
  MgDisc *discs;
} MgOcclusion;

bool mg_occlusion_next(void *occlusion, MgStage *stage);
void mg_occlusion_release(void *occlusion);

#endif
