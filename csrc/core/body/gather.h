/* Lists the texels of some of a mesh's triangles, and interpolates columns of vertex values for them, so that a
 * texture can be painted by what lies under each texel. */
#ifndef MG_GATHER_H
#define MG_GATHER_H

#include "core/base/task.h"
#include "core/body/plane.h"
#include "core/image/image.h"

#define MG_MAX_TEXEL_COLUMNS 32

/* Up to MG_TEXEL_LANES neighbours in a row that share a triangle. It ends where the next one starts. */
typedef struct {
  uint16_t x, y;
  uint32_t triangle;
  uint32_t start; /* in the list of texels */
} MgTexelRun;

typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh;
  const MgGrid *owners; /* from cover.h */
  const float *marks;   /* by vertex; a triangle is marked if any of its corners is above 0 */
  bool marked;          /* which of the two kinds to take */
  size_t column_count;
  const float *by_vertex[MG_MAX_TEXEL_COLUMNS];

  size_t count;
  MgGrid targets; /* each texel's place in the texture */
  MgGrid by_texel[MG_MAX_TEXEL_COLUMNS];

  int stage;
  bool *is_taken;  /* by owner, with one more for any that the mesh lacks */
  MgPlane *planes; /* by triangle */
  size_t run_count;
  MgTexelRun *runs;
} MgGather;

bool mg_gather_next(void *kernel, MgStage *stage);
void mg_gather_release(void *kernel);

#endif
