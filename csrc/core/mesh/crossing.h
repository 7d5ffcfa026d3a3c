/* Where surfaces pass through one another. Triangles that only touch, or lie in one plane, do not cross. */
#ifndef MG_CROSSING_H
#define MG_CROSSING_H

#include "core/base/maths.h"
#include "core/base/task.h"
#include "core/mesh/mesh.h"

#define MG_MAX_CROSSING_MESHES 2048

typedef struct {
  float low[3], high[3];
} MgBox;

/* Without branches, which would be guessed wrong half the time. */
static inline bool mg_boxes_meet(const MgBox *a, const MgBox *b) {
  return ((a->low[0] <= b->high[0]) & (b->low[0] <= a->high[0]) & (a->low[1] <= b->high[1]) &
          (b->low[1] <= a->high[1]) & (a->low[2] <= b->high[2]) & (b->low[2] <= a->high[2])) != 0;
}

static inline MgBox mg_empty_box(void) {
  return (MgBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void mg_box_include(MgBox *box, const float point[3]) {
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = mg_minf(point[axis], box->low[axis]);
    box->high[axis] = mg_maxf(point[axis], box->high[axis]);
  }
}

bool mg_triangles_cross(const float *const a[3], const float *const b[3]);

/* Counts the pairs of crossing triangles between each two of several meshes. */
typedef struct {
  MgHeap *heap;
  const MgMesh **meshes; /* owned, though the meshes are not */
  size_t mesh_count;
  float center[3], radius; /* triangles with a corner inside this ball are left out */
  uint32_t *counts;        /* the result, at [i * mesh_count + j] for i < j */

  /* Triangles that are near in a mesh's list are near in space, so runs of them make a tree of boxes for free. */
  size_t *first_group; /* for each mesh, and one past the last */
  struct MgCrossingGroup *groups;
  MgBox *mesh_boxes;
  int stage;
} MgCrossings;

bool mg_crossings_next(void *kernel, MgStage *stage);
void mg_crossings_release(void *kernel);

#endif
