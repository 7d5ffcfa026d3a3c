/* A few vertices of a skinned model that stand in for its surface: the outermost of those that each joint carries,
 * and some taken at random, since the middle of a wing can meet a round flank that its rim clears. */
#ifndef MG_HULL_H
#define MG_HULL_H

#include "core/mesh/mesh.h"
#include "core/pose/pose.h"

#define MG_HULL_AXES 25
#define MG_HULL_DIRECTIONS 52 /* both ways along each axis, in whole vectors */
#define MG_HULL_SAMPLES 20
#define MG_HULL_COLUMN ((MG_HULL_SAMPLES + 2 * MG_HULL_AXES + 7) / 8 * 8) /* all the points, in whole vectors */

typedef struct {
  vec3 position; /* at rest */
  uint16_t joints[4];
  float weights[4];
} MgHullPoint;

typedef struct {
  vec3 origin; /* the joint at rest */
  size_t count;
  MgHullPoint points[MG_HULL_SAMPLES + 2 * MG_HULL_AXES];
  size_t seen; /* vertices */
  /* Until the hull is finished: how far the outermost point lies in each direction, and which vertex it is if it is one
   * of those being added. */
  float extents[MG_HULL_DIRECTIONS];
  int32_t outermost[MG_HULL_DIRECTIONS];
  vec3 center; /* these two make a ball round the points, once it is finished */
  float radius;
  size_t last_joint;                /* the latest in the skeleton that moves any of the points */
  float columns[3][MG_HULL_COLUMN]; /* the finished points by axis, for loops that vectorise */
} MgJointHull;

typedef struct {
  const MgSkeleton *skeleton; /* none of its joints is turned or scaled at rest */
  MgJointHull *joints;
  bool is_finished;
} MgHull;

bool mg_hull_init(MgHull *hull, MgHeap *heap, const MgSkeleton *skeleton);
void mg_hull_release(MgHull *hull);

/* Takes in a range of a skinned mesh's vertices. */
void mg_hull_add(MgHull *hull, const MgMesh *mesh, size_t first, size_t end);
/* Drops repeated points and finds the balls. Nothing may be added after. */
void mg_hull_finish(MgHull *hull);

/* The matrix that skins what a joint carries, given the joint's transform in the world. */
static inline void mg_hull_matrix(const MgHull *hull, size_t joint, MgTransform world, mat4 matrix) {
  mat3 axes;
  mg_rotation_axes(world.rotation, axes);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    glm_vec3_muladds(axes[axis], -hull->joints[joint].origin[axis], world.translation);
    glm_vec4(axes[axis], 0, matrix[axis]);
  }
  glm_vec4(world.translation, 1, matrix[3]);
}

#endif
