/* cglm, made to give the same bits everywhere. Include this, never cglm itself.
 *
 * Its SIMD paths sum in a different order on each processor and it has no switch for them, so the macros that it
 * looks for are hidden while it is read. What calls libm stays off limits: glm_rotate*, glm_vec3_rotate,
 * glm_vec3_angle, glm_quatv, glm_quat_angle, glm_quat_slerp, glm_euler* and glm_perspective*. */
#ifndef MG_VECTOR_H
#define MG_VECTOR_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/maths.h"

#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP

/* Lua aligns userdata to 8 bytes only. */
#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

/* The rotation by `degrees` about a unit axis, counter-clockwise as seen from its tip. */
static inline void mg_quat_about(const float axis[3], float degrees, versor rotation) {
  double sine, cosine;
  mg_sincos_degrees(degrees / 2, &sine, &cosine);
  for (int i = 0; i < 3; i++) rotation[i] = axis[i] * (float)sine;
  rotation[3] = (float)cosine;
}

#endif
