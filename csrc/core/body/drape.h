/* Lays flat patches over a mesh. A relief records the mesh's surface under a square window, and a patch's vertices
 * are (across, up, lift) in that window's frame. */
#ifndef MG_DRAPE_H
#define MG_DRAPE_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

#define MG_RELIEF_SIDE 36

/* What a relief keeps of the surface under each point of its grid. The normal is in the world. */
enum { MG_RELIEF_HEIGHT, MG_RELIEF_UV, MG_RELIEF_NORMAL = MG_RELIEF_UV + 2, MG_RELIEF_CHANNELS = MG_RELIEF_NORMAL + 3 };

typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh; /* needed only until the task ends */
  float origin[3];
  float axes[3][3]; /* across, up and outward: orthonormal, and perhaps left-handed for a mirror image */
  float scale;      /* the metres in one unit of a patch */
  float radius;     /* half the window's side, and how far behind it the mesh is sought, in those units */
  float wrap;       /* if above 0, the window is bent round an upright axis that lies this far behind its origin */
  float
      wrap_foot; /* the height at which that axis ends; below it, the window curls under as the end of a capsule does */
  bool smooth;   /* the heights pass smoothly over ridges and creases, which a coarse patch would cut through */
  bool only_middle; /* only rigid patches will be laid, so the rest of the grid is left empty */
  bool with_skin;   /* some patch is of the skin, so the UVs and normals are recorded too */

  int stage;
  float low[3], high[3]; /* a box round the window, in the world */
  float uv_step;         /* how far the UVs move from one point of the grid to the next, at its middle */
  uint8_t *sides;        /* for each vertex, a bit for each side of that box which it lies beyond */
  float (*grid)[MG_RELIEF_SIDE][MG_RELIEF_CHANNELS];
} MgRelief;

bool mg_relief_next(void *kernel, MgStage *stage);
void mg_relief_release(void *relief);

/* One morph target of the draped patch: its movement from one of the patch's poses to another. Pose 0 is the patch at
 * rest, and the others are its targets, which hold whole positions and not offsets. */
typedef struct {
  size_t slot; /* the mesh's target, which must exist */
  size_t from, to;
} MgMorph;

/* How a patch is laid: first scaled along each axis, which may mirror it, and then sheared upward across. */
typedef struct {
  float scale[3];
  float shear;
  float uv_mirror; /* if above 0, the patch's texture is flipped about this u */
  bool rigid;      /* it ignores the surface, but for the height at the middle of the window */
  bool of_skin;    /* its UVs are places in the patch's plane, at which it takes the surface's own UVs and normals */
  size_t morph_count;
  MgMorph morphs[MG_MAX_TARGETS];
  uint16_t joint;
} MgLaying;

/* Appends the patch to a skinned mesh, bound to one joint. False when memory runs out. */
bool mg_drape(MgMesh *mesh, const MgRelief *relief, const MgMesh *patch, const MgLaying *laying);

#endif
