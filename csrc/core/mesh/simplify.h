/* Takes triangles away from a mesh by moving vertices onto their neighbours, cheapest first. The cost is the quadric
 * error of Garland and Heckbert, "Surface simplification using quadric error metrics" (1997).
 *
 * Any mesh reaches any budget: harm to a seam, a skin or a decal is dear, but never forbidden. */
#ifndef MG_SIMPLIFY_H
#define MG_SIMPLIFY_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

typedef struct MgSimplifiedPoint MgSimplifiedPoint;
typedef struct MgSimplifiedCorner MgSimplifiedCorner;
typedef struct MgCollapse MgCollapse;

typedef struct {
  /* Given */
  const MgMesh *mesh;
  size_t budget; /* triangles */
  /* The triangles from this one on lie just above the others. They, and what is under them, go last. */
  size_t first_decal;
  /* Made */
  MgMesh simple;  /* its targets have no normals */
  uint32_t *kept; /* for each of its triangles, the one that it was; they keep their order */
  /* Private */
  int stage;
  size_t remaining, table_size, queue_length;
  float decal_reach;
  MgSimplifiedPoint *points;   /* one for each vertex, though only the first of those at one place is used */
  MgSimplifiedCorner *corners; /* three for each triangle */
  uint32_t *welded;            /* for each vertex, its point */
  uint32_t *table;             /* open addressing; points from 1 */
  MgCollapse *queue;           /* a binary heap, with the cheapest first */
} MgSimplifier;

bool mg_simplify_next(void *simplifier, MgStage *stage);
void mg_simplify_release(void *simplifier);

#endif
