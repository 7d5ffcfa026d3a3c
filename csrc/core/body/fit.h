/* Kernels over a mesh that lies on a solid. A vertex's result depends only on its own position and normal, so
 * vertices that a seam has doubled stay together. */
#ifndef MG_FIT_H
#define MG_FIT_H

#include "core/base/task.h"
#include "core/body/solid.h"
#include "core/mesh/mesh.h"

/* Gives each vertex the joints of the shapes near it, and measures how enclosed it is. */
typedef struct {
  MgSolid solid;
  float reach;      /* a shape that is this much farther than the nearest has no say */
  MgMesh *mesh;     /* with MG_MESH_SKIN */
  float *occlusion; /* for each vertex: 0 in the open, and 1 deep in a crease */
  bool started;
} MgWeigh;

bool mg_weigh_next(void *kernel, MgStage *stage);

/* Carries a mesh from one solid to another, whose shapes are the same but for their places and sizes. */
typedef struct {
  MgSolid from, to;
  float reach;
  const MgMesh *source;
  const float *leaders; /* from twins.h; with NULL every vertex leads itself, and is put on the surface afresh */
  MgMesh *mesh;         /* empty, with the attributes of `source` */

  int stage;
  size_t moving_count;
  uint32_t *moving; /* the leaders that are near a shape that differs */
} MgRefit;

bool mg_refit_next(void *kernel, MgStage *stage);
void mg_refit_release(void *kernel);

#endif
