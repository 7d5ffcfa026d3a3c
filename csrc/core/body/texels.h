/* Ties the texels of a square texture to a mesh's triangles, so that it can be painted by what lies under each. */
#ifndef MG_TEXELS_H
#define MG_TEXELS_H

#include "core/base/task.h"
#include "core/image/image.h"
#include "core/mesh/mesh.h"

#define MG_MAX_TEXEL_COLUMNS 32

/* Finds the triangle under each texel. A gutter round each chart takes the nearest, so that no seam shows. */
typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh;
  MgGrid *owners; /* zeroed; receives each texel's triangle, from 1, or 0 */
  int gutter;     /* in texels */

  int stage;
  uint8_t *rings; /* by texel: 0 if unowned, 1 inside a triangle, and one more for each step into the gutter */
  size_t triangle;
  int row; /* where the rasteriser goes on, within that triangle */
} MgCover;

bool mg_cover_next(void *kernel, MgStage *stage);
void mg_cover_release(void *kernel);

/* Lists the texels of some of the triangles, and interpolates columns of vertex values for them. */
typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh;
  const MgGrid *owners;
  const float *marks; /* by vertex; a triangle is marked if any of its corners is above 0 */
  bool marked;        /* which of the two kinds to take */
  size_t column_count;
  const float *by_vertex[MG_MAX_TEXEL_COLUMNS];

  size_t count;
  MgGrid targets; /* each texel's place in the texture */
  MgGrid by_texel[MG_MAX_TEXEL_COLUMNS];

  int stage;
  uint32_t *chosen;
} MgGather;

bool mg_gather_next(void *kernel, MgStage *stage);
void mg_gather_release(void *kernel);

#endif
