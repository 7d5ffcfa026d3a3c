/* Finds the triangle under each texel of a square texture. A gutter round each chart takes the nearest triangle, so
 * that no seam shows. */
#ifndef MG_COVER_H
#define MG_COVER_H

#include "core/base/task.h"
#include "core/body/plane.h"
#include "core/image/image.h"

typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh;
  MgGrid *owners; /* zeroed, with a side of whole MG_TEXEL_LANES; receives each texel's triangle, from 1, or 0 */
  int gutter;     /* in texels */

  size_t triangle; /* where the rasteriser goes on */
  int row;         /* within that triangle */
  uint8_t *rings;  /* by texel: 0 if unowned, 1 inside a triangle, and one more for each step into the gutter */
  int ring;        /* the one that is spreading */
} MgCover;

bool mg_cover_next(void *kernel, MgStage *stage);
void mg_cover_release(void *kernel);

#endif
