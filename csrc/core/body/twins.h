/* Finds the vertices that lie at one place, or at its mirror image in x, so that work on them is done once. */
#ifndef MG_TWINS_H
#define MG_TWINS_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

typedef struct {
  /* The caller sets these. */
  const MgMesh *mesh;
  float tolerance; /* twins nearly this far apart may be missed, which only costs time */
  float *leaders;  /* receives for each vertex the first of its twins, which may be itself */

  size_t capacity;
  uint32_t *table; /* open addressing; vertices from 1 */
} MgTwins;

bool mg_twins_next(void *kernel, MgStage *stage);
void mg_twins_release(void *kernel);

#endif
