/* Finds where rays meet a mesh, and what of it is nearest to a point. */
#ifndef MG_SURFACE_H
#define MG_SURFACE_H

#include "core/mesh/box.h"
#include "core/mesh/mesh.h"

/* The boxes of runs of consecutive things. What is near in a mesh's lists is near in space. */
typedef struct {
  size_t count;
  MgBox *boxes;
} MgRuns;

typedef struct {
  const MgMesh *mesh;
  MgRuns vertices, triangles;
  MgRuns groups; /* of the runs of triangles */
} MgSurface;

typedef struct {
  float position[3], normal[3];
  float distance;  /* along the ray; negative behind its origin */
  uint32_t vertex; /* the nearest corner of the triangle */
} MgHit;

bool mg_surface_init(MgSurface *surface, const MgMesh *mesh);
void mg_surface_release(MgSurface *surface);

/* Where a ray along a unit direction first leaves the mesh. */
bool mg_surface_exit(const MgSurface *surface, const float origin[3], const float direction[3], MgHit *hit);

/* A point of the mesh close to the nearest one. False only for a mesh with no vertices. */
bool mg_surface_nearest(const MgSurface *surface, const float point[3], MgHit *hit);

#endif
