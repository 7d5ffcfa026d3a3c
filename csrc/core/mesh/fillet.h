/* Blends one mesh into another, where it grows out of it. */
#ifndef MG_FILLET_H
#define MG_FILLET_H

#include "core/mesh/mesh.h"

#define MG_PATCH_VERTICES 64

/* The vertices of a mesh round one spot, which stand for its surface there. */
typedef struct {
  float center[3], reach;
  float up[3]; /* the normal nearest to the centre */
  size_t count;
  float positions[3][MG_PATCH_VERTICES], normals[3][MG_PATCH_VERTICES]; /* by axis */
} MgPatch;

void mg_patch_gather(MgPatch *patch, const MgMesh *mesh, const float center[3], float reach);

/* Flares a vertex that lies within `height` of the patch, and turns its normal to the patch's, to hide the seam. */
void mg_patch_fillet(const MgPatch *patch, float height, float position[3], float normal[3]);

#endif
