/* Finds where rays meet a mesh, and blends other meshes into it. */
#ifndef MG_SURFACE_H
#define MG_SURFACE_H

#include "core/mesh/mesh.h"

#define MG_PATCH_VERTICES 64

typedef struct {
  const MgMesh *mesh;
  size_t run_count;
  float (*runs)[2][3]; /* the box of each run of consecutive triangles */
} MgSurface;

typedef struct {
  float position[3], normal[3];
  float distance;  /* along the ray; negative behind its origin */
  uint32_t vertex; /* the nearest corner of the triangle */
} MgHit;

bool mg_surface_init(MgSurface *surface, const MgMesh *mesh);
void mg_surface_release(MgSurface *surface);

/* Where a line along a unit direction leaves the mesh, as near to its origin as can be, and at most `behind` behind. */
bool mg_surface_exit(const MgSurface *surface, const float origin[3], const float direction[3], float behind,
                     MgHit *hit);

/* A point of the mesh close to the nearest one. False only for a mesh with no vertices. */
bool mg_surface_nearest(const MgSurface *surface, const float point[3], MgHit *hit);

/* The vertices of a mesh round one spot, which stand for its surface there. */
typedef struct {
  float center[3], reach;
  float up[3]; /* the normal nearest to the centre */
  size_t count;
  float positions[3][MG_PATCH_VERTICES], normals[3][MG_PATCH_VERTICES]; /* by axis */
} MgPatch;

void mg_patch_gather(MgPatch *patch, const MgMesh *mesh, const float center[3], float reach);

/* Flares a vertex that lies within `height` of the patch, and turns its normal to the patch's, so that no seam shows.
 */
void mg_patch_fillet(const MgPatch *patch, float height, float position[3], float normal[3]);

#endif
