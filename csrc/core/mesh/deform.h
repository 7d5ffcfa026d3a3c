/* Mixes a mesh's blend shapes, and may then curve it along a path and shade it afresh. */
#ifndef MG_DEFORM_H
#define MG_DEFORM_H

#include "core/base/task.h"
#include "core/mesh/sweep.h"

typedef struct {
  const MgMesh *source;
  float weights[MG_MAX_TARGETS];
  const MgRing *rings; /* evenly spaced along the path; or NULL to stay straight, and keep the normals */
  size_t ring_count;
  float length; /* the stretch of +Y that the path stands for */

  MgMesh result; /* starts empty, and gets no targets */
  int stages;
  uint32_t *twins; /* for each vertex, the first with the same position and normal in the source */
  uint32_t *slots; /* the hash table that finds them */
  size_t slot_count;
} MgDeform;

bool mg_deform_next(void *deform, MgStage *stage);
void mg_deform_release(MgDeform *deform);

#endif
