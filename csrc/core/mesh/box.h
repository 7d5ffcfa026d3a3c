/* Boxes that are square to the axes. */
#ifndef MG_BOX_H
#define MG_BOX_H

#include <stdbool.h>

#include "core/base/maths.h"

typedef struct {
  float low[3], high[3];
} MgBox;

static inline MgBox mg_empty_box(void) {
  return (MgBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void mg_box_include(MgBox *box, const float point[3]) {
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = mg_minf(point[axis], box->low[axis]);
    box->high[axis] = mg_maxf(point[axis], box->high[axis]);
  }
}

static inline void mg_box_join(MgBox *box, const MgBox *other) {
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = mg_minf(other->low[axis], box->low[axis]);
    box->high[axis] = mg_maxf(other->high[axis], box->high[axis]);
  }
}

static inline MgBox mg_triangle_box(const float a[3], const float b[3], const float c[3]) {
  MgBox box;
  for (int axis = 0; axis < 3; axis++) {
    box.low[axis] = mg_minf(mg_minf(a[axis], b[axis]), c[axis]);
    box.high[axis] = mg_maxf(mg_maxf(a[axis], b[axis]), c[axis]);
  }
  return box;
}

/* Without branches, which would be guessed wrong half the time. */
static inline bool mg_boxes_meet(const MgBox *a, const MgBox *b) {
  return ((a->low[0] <= b->high[0]) & (b->low[0] <= a->high[0]) & (a->low[1] <= b->high[1]) &
          (b->low[1] <= a->high[1]) & (a->low[2] <= b->high[2]) & (b->low[2] <= a->high[2])) != 0;
}

#endif
