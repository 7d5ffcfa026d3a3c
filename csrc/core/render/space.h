/* Vectors by value, so that lighting reads as its formulas do. */
#ifndef MG_RENDER_SPACE_H
#define MG_RENDER_SPACE_H

#include "core/base/vector.h"

/* After vector.h, which sets cglm up. */
#include <cglm/struct/vec3.h>

static inline vec3s v3(float x, float y, float z) { return (vec3s){{x, y, z}}; }
static inline vec3s v3_all(float value) { return v3(value, value, value); }
static inline vec3s v3_of(const float values[3]) { return v3(values[0], values[1], values[2]); }
static inline vec3s v3_add(vec3s a, vec3s b) { return glms_vec3_add(a, b); }
static inline vec3s v3_sub(vec3s a, vec3s b) { return glms_vec3_sub(a, b); }
static inline vec3s v3_mul(vec3s a, vec3s b) { return glms_vec3_mul(a, b); }
static inline vec3s v3_scale(vec3s a, float factor) { return glms_vec3_scale(a, factor); }
static inline float v3_dot(vec3s a, vec3s b) { return glms_vec3_dot(a, b); }
static inline vec3s v3_cross(vec3s a, vec3s b) { return glms_vec3_cross(a, b); }

static inline vec3s v3_along(vec3s start, vec3s direction, float distance) {
  return v3_add(start, v3_scale(direction, distance));
}

static inline vec3s v3_mix(vec3s from, vec3s to, float amount) { return v3_along(from, v3_sub(to, from), amount); }

/* A vector with no direction stays zero. */
static inline vec3s v3_unit(vec3s a) { return v3_scale(a, 1 / sqrtf(v3_dot(a, a) + 1e-30F)); }

#endif
