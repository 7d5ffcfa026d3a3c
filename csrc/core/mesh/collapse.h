/* The simplifier's own view of a mesh: points, each with a list of the corners that meet there, and the collapse of an
 * edge between two of them. */
#ifndef MG_COLLAPSE_H
#define MG_COLLAPSE_H

#include "core/mesh/simplify.h"

#define MG_NO_INDEX UINT32_MAX
#define MG_DECAL_IMPORTANCE 1e15F

enum { MG_MOST_EDGE_FACES = 4 };

/* The upper triangle of a symmetric 4 x 4 matrix, row by row. */
typedef double MgQuadric[10];

/* A place, shared by all the vertices that differ only in their normals, UVs or colours. */
struct MgSimplifiedPoint {
  MgQuadric quadric;
  double area;
  float importance;
  uint32_t first_corner;
};

struct MgSimplifiedCorner {
  uint32_t point;  /* MG_NO_INDEX once its triangle is gone */
  uint32_t vertex; /* whose normal, UV and colour it shows */
  uint32_t next;   /* of the same point */
  uint32_t output; /* its vertex in the result, from 1 */
};

/* The corner that is `steps` further round its triangle. */
static inline MgSimplifiedCorner *mg_round_from(const MgSimplifier *simplifier, uint32_t corner, uint32_t steps) {
  return &simplifier->corners[corner - corner % 3 + (corner + steps) % 3];
}

/* The corner of the same triangle that is at `point`, if there is one. */
static inline const MgSimplifiedCorner *mg_fellow_at(const MgSimplifier *simplifier, uint32_t corner, uint32_t point) {
  const MgSimplifiedCorner *ahead = mg_round_from(simplifier, corner, 1),
                           *behind = mg_round_from(simplifier, corner, 2);
  if (ahead->point == point) return ahead;
  return behind->point == point ? behind : NULL;
}

/* These three build the points and corners, in this order. The last two are stages. */
void mg_mark_decals(MgSimplifier *simplifier);
void mg_weld_points(void *kernel, size_t first, size_t end);
void mg_link_corners(void *kernel, size_t first, size_t end);

/* What becomes of a point's vertices when it moves along an edge. The faces of that edge say. */
typedef struct {
  int count;
  uint32_t before[MG_MOST_EDGE_FACES], after[MG_MOST_EDGE_FACES];
} MgSuccessors;

MgSuccessors mg_find_successors(const MgSimplifier *simplifier, uint32_t from, uint32_t to);
/* A vertex beyond a seam has no successor, and drags its texture along. */
uint32_t mg_successor(const MgSuccessors *successors, uint32_t vertex);

/* Moves the point `from` onto `to`. The corners of the faces that vanish stay in their points' lists. */
void mg_collapse(MgSimplifier *simplifier, uint32_t from, uint32_t to);
/* Takes those corners out of one point's list. */
void mg_forget_lost_corners(MgSimplifier *simplifier, uint32_t point);

#endif
