/* Where the texels of a square texture lie in one of a mesh's triangles. */
#ifndef MG_PLANE_H
#define MG_PLANE_H

#include "core/base/maths.h"
#include "core/mesh/mesh.h"

/* Neighbours in a row are taken this many at a time, in loops of a fixed length that the compiler vectorises. */
#define MG_TEXEL_LANES 4

/* The weights of a triangle's second and third corners, as linear functions of a texel's column and row. */
typedef struct {
  float x, y; /* of the first corner */
  float per_x[2], per_y[2];
} MgPlane;

/* A triangle with no area in the texture gives all its weight to the first corner. */
static inline MgPlane mg_plane_of(const MgMesh *mesh, size_t triangle, int side) {
  const uint32_t *corners = mesh->triangles[triangle];
  const float *a = mesh->uvs[corners[0]], *b = mesh->uvs[corners[1]], *c = mesh->uvs[corners[2]];
  float bx = b[0] - a[0], by = b[1] - a[1], cx = c[0] - a[0], cy = c[1] - a[1];
  float area = (bx * cy - by * cx) * (float)side;
  float per_area = fabsf(area) > 1e-12F ? 1 / area : 0;
  return (MgPlane){
      .x = a[0] * (float)side - 0.5F,
      .y = a[1] * (float)side - 0.5F,
      .per_x = {cy * per_area, -by * per_area},
      .per_y = {-cx * per_area, bx * per_area},
  };
}

/* Of the second corner for 0, and of the third for 1. */
static inline float mg_plane_weight(const MgPlane *plane, int corner, int x, int y) {
  return ((float)x - plane->x) * plane->per_x[corner] + ((float)y - plane->y) * plane->per_y[corner];
}

#endif
