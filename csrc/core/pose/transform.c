#include "core/pose/transform.h"

#define SHORTEST 1e-12F

/* sin(t a) / sin(a) is a power series in cos(a) - 1, so no trigonometry is needed (Eberly, "A Fast and Accurate
 * Algorithm for Computing SLERP", 2011). Three terms do for neighbouring keys, and a half turn needs about twenty. */
static inline float slerp_weight(float t, float gap, int terms) {
  float sum = 1;
#pragma GCC unroll 3
  for (int term = terms; term > 0; term--) {
    float i = (float)term;
    sum = 1 + sum * (t * t - i * i) * (1 / (i * (2 * i + 1))) * gap;
  }
  return t * sum;
}

void mg_slerp(const float from[4], const float to[4], float amount, float result[4]) {
  float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
  float gap = mg_minf(fabsf(cosine), 1) - 1, of_from, of_to;
  if (gap > -0.06F) {
    of_from = slerp_weight(1 - amount, gap, 3);
    of_to = slerp_weight(amount, gap, 3);
  } else {
    int terms = gap > -0.3F ? 7 : 20;
    of_from = slerp_weight(1 - amount, gap, terms);
    of_to = slerp_weight(amount, gap, terms);
  }
  if (cosine < 0) of_to = -of_to;
  for (int i = 0; i < 4; i++) result[i] = from[i] * of_from + to[i] * of_to;
}

void mg_normalize_rotation(versor rotation) {
  float length = glm_vec4_norm(rotation);
  if (length > SHORTEST && length <= FLT_MAX) {
    glm_vec4_divs(rotation, length, rotation);
  } else {
    glm_quat_identity(rotation);
  }
}

void mg_turn_between(vec3 from, vec3 to, versor rotation) {
  glm_vec3_cross(from, to, rotation);
  rotation[3] = glm_vec3_norm(from) * glm_vec3_norm(to) + glm_vec3_dot(from, to);
  if (glm_vec4_norm(rotation) <= SHORTEST) glm_quat_init(rotation, 1, 0, 0, 0);
  mg_normalize_rotation(rotation);
}

void mg_turn_by(vec3 vector, versor rotation) {
  float radians = glm_vec3_norm(vector);
  vec3 axis;
  glm_vec3_divs(vector, mg_maxf(radians, SHORTEST), axis);
  mg_quat_about(axis, radians / (float)MG_RADIANS, rotation);
}

void mg_turn_of_angles(float pitch, float yaw, float roll, versor rotation) {
  const float angles[3] = {yaw, pitch, roll};
  const vec3 axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
  glm_quat_identity(rotation);
  for (int i = 0; i < 3; i++) {
    if (angles[i] == 0) continue;
    versor so_far, turn;
    glm_quat_copy(rotation, so_far);
    mg_quat_about(axes[i], angles[i], turn);
    glm_quat_mul(so_far, turn, rotation);
  }
}

void mg_unturn(versor rotation, vec3 vector, vec3 result) {
  versor inverse;
  glm_quat_conjugate(rotation, inverse);
  mg_turn_vector(inverse, vector, result);
}

void mg_turn_in_world(versor own, versor world, versor turn) {
  versor before, local = {0, 0, 0, turn[3]};
  mg_unturn(world, turn, local);
  glm_quat_copy(own, before);
  glm_quat_mul(before, local, own);
}
