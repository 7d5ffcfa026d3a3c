/* A node's transform from its parent, and the operations on rotations that posing needs. */
#ifndef MG_TRANSFORM_H
#define MG_TRANSFORM_H

#include "core/base/vector.h"

typedef struct {
  vec3 translation;
  versor rotation;
  vec3 scale;
} MgTransform;

#define MG_NO_TRANSFORM ((MgTransform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

/* cglm's own function normalises the rotation first, which would take longer than all the rest. */
static inline void mg_turn_vector(versor rotation, vec3 vector, vec3 result) {
  vec3 once, twice;
  glm_vec3_cross(rotation, vector, once);
  glm_vec3_scale(once, 2, once);
  glm_vec3_cross(rotation, once, twice);
  glm_vec3_scale(once, rotation[3], once);
  glm_vec3_add(vector, once, once);
  glm_vec3_add(once, twice, result);
}

/* Places a child by its parent. It ignores the parent's scale, so it suits joints, which are hardly ever scaled. */
static inline MgTransform mg_follow(MgTransform parent, MgTransform child) {
  MgTransform followed = child;
  mg_turn_vector(parent.rotation, child.translation, followed.translation);
  glm_vec3_add(parent.translation, followed.translation, followed.translation);
  glm_quat_mul(parent.rotation, child.rotation, followed.rotation);
  return followed;
}

/* Where a rotation takes each of the three axes. */
static inline void mg_rotation_axes(const versor rotation, mat3 axes) {
  float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  glm_vec3_copy((vec3){1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)}, axes[0]);
  glm_vec3_copy((vec3){2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)}, axes[1]);
  glm_vec3_copy((vec3){2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}, axes[2]);
}

static inline void mg_transform_matrix(MgTransform *transform, mat4 matrix) {
  mat3 axes;
  mg_rotation_axes(transform->rotation, axes);
  for (int column = 0; column < 3; column++) {
    glm_vec3_scale(axes[column], transform->scale[column], matrix[column]);
    matrix[column][3] = 0;
  }
  glm_vec4(transform->translation, 1, matrix[3]);
}

/* Turns at an even pace, the short way round. `result` may be either of the other two. */
void mg_slerp(const float from[4], const float to[4], float amount, float result[4]);

/* Makes a unit quaternion. One with no length becomes the identity. */
void mg_normalize_rotation(versor rotation);

/* The shortest turn between two directions. Opposite ones, and vectors with none, get a half turn about x. */
void mg_turn_between(vec3 from, vec3 to, versor rotation);

/* The rotation about a vector, by as many radians as it is long. */
void mg_turn_by(vec3 vector, versor rotation);

/* Rolls about +Z, then pitches about +X, then yaws about +Y. The angles are in degrees. */
void mg_turn_of_angles(float pitch, float yaw, float roll, versor rotation);

/* Turns a vector by the inverse of a rotation. */
void mg_unturn(versor rotation, vec3 vector, vec3 result);

/* Changes `own` so that a joint whose rotation in the world is `world` turns further by `turn`, in the world's axes. */
void mg_turn_in_world(versor own, versor world, versor turn);

#endif
