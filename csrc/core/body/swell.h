/* Raises swellings on a mesh. Each vertex that lies in one of some shapes, or in the fillet between a shape and the
 * surface, moves straight away from a focus until it is outside. The triangles stay as they are. */
#ifndef MG_SWELL_H
#define MG_SWELL_H

#include "core/base/task.h"
#include "core/body/solid.h"
#include "core/mesh/mesh.h"

#define MG_MOST_SPARED 2

/* A round patch of the surface that stays where it is: what faces along a unit axis, and lies within a radius of it. */
typedef struct {
  float origin[3], axis[3];
  float radius;
} MgSpared;

typedef struct {
  /* The caller sets these. */
  MgMesh *mesh;  /* changed in place */
  MgSolid solid; /* only its shapes and its detail count, so it is neither mirrored nor cut at the floor */
  float focus[3];
  MgSpared spared[MG_MOST_SPARED];
  size_t spared_count;

  bool started;
  float farthest; /* no swelling reaches beyond this distance from the focus */
} MgSwell;

bool mg_swell_next(void *kernel, MgStage *stage);

#endif
