/* Lays flat patches over a mesh. A relief records the mesh's height under a square window, and a patch's vertices
 * are (across, up, lift) in that window's frame. */
#ifndef MG_DRAPE_H
#define MG_DRAPE_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

#define MG_RELIEF_SIDE 28

typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh; /* needed only until the task ends */
  float origin[3];
  float axes[3][3]; /* across, up and outward: orthonormal, and perhaps left-handed for a mirror image */
  float scale;      /* the metres in one unit of a patch */
  float radius;     /* half the window's side, and how far behind it the mesh is sought, in those units */

  bool started;
  float low[3], high[3]; /* a box round the window, in the world */
  float heights[MG_RELIEF_SIDE][MG_RELIEF_SIDE];
} MgRelief;

bool mg_relief_next(void *kernel, MgStage *stage);

/* How a patch is laid: first scaled along each axis, which may mirror it, and then sheared upward across. */
typedef struct {
  float scale[3];
  float shear;
  float uv_mirror; /* if above 0, the patch's texture is flipped about this u */
  size_t slots[MG_MAX_TARGETS];
  uint16_t joint;
} MgLaying;

/* Appends the patch to a skinned mesh, bound to one joint. A target of the patch holds whole positions, and becomes
 * offsets in the mesh's target `slots[i]`, which must exist. False when memory runs out. */
bool mg_drape(MgMesh *mesh, const MgRelief *relief, const MgMesh *patch, const MgLaying *laying);

#endif
