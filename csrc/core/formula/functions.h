/* The functions of a formula, in single precision and without branches, so that loops over them vectorise.
 * They are good to about six digits, and use exact operations alone, so their bits are the same everywhere. */
#ifndef MG_FORMULA_FUNCTIONS_H
#define MG_FORMULA_FUNCTIONS_H

#include <stdint.h>
#include <string.h>

#include "core/base/maths.h"
#include "core/base/simd.h"
#include "core/image/image.h"

MG_INLINE float ease(float x) {
  float t = mg_saturatef(x);
  return t * t * (3 - 2 * t);
}

MG_INLINE float sine_of_degrees(float degrees) {
  float within = degrees - 360 * floorf(degrees / 360 + 0.5F);
  float folded = mg_maxf(mg_minf(within, 180 - within), -180 - within);
  float x = folded * (float)MG_RADIANS;
  float square = x * x;
  float series = 1.0F / 362880 - square * (1.0F / 39916800);
  series = -1.0F / 5040 + square * series;
  series = 1.0F / 120 + square * series;
  series = -1.0F / 6 + square * series;
  return x + x * square * series;
}

MG_INLINE float angle_in_degrees(float y, float x) {
  float rise = fabsf(y), run = fabsf(x);
  float slope = mg_minf(rise, run) / mg_maxf(mg_maxf(rise, run), 1e-30F);
  float half = slope / (1 + sqrtf(1 + slope * slope));
  float square = half * half;
  float series = 1.0F / 9 + square * (-1.0F / 11 + square * (1.0F / 15));
  series = 1 + square * (-1.0F / 3 + square * (1.0F / 5 + square * (-1.0F / 7 + square * series)));
  float angle = half * series * (float)(2 / MG_RADIANS);
  angle = rise > run ? 90 - angle : angle;
  angle = x < 0 ? 180 - angle : angle;
  return y < 0 ? -angle : angle;
}

/* Gives 0 below 2^-126. */
MG_INLINE float power_of_two(float exponent) {
  float bounded = mg_clampf(exponent, -127, 127);
  float whole = floorf(bounded + 0.5F);
  float x = (bounded - whole) * 0.69314718F;
  float series = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720));
  series = 1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * series)));
  uint32_t bits = (uint32_t)((int32_t)whole + 127) << 23U;
  float scale;
  memcpy(&scale, &bits, sizeof scale);
  return series * scale;
}

/* Gives a huge negative number for 0 and below, so that powers of them are 0. */
MG_INLINE float logarithm_base_two(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  bits += 0x3f800000U - 0x3f3504f3U; /* so the fraction lies between the roots of a half and of two */
  float whole = (float)((int32_t)(bits >> 23U) - 127);
  bits = (bits & 0x007fffffU) + 0x3f3504f3U;
  float fraction;
  memcpy(&fraction, &bits, sizeof fraction);
  float z = (fraction - 1) / (fraction + 1);
  float square = z * z;
  float series = 1 + square * (1.0F / 3 + square * (1.0F / 5 + square * (1.0F / 7)));
  float logarithm = whole + z * series * 2.88539008F;
  return x > 0 ? logarithm : -1e30F;
}

MG_INLINE uint32_t lattice_index(float whole) { return (uint32_t)(int32_t)mg_clampf(whole, -1e9F, 1e9F); }

MG_INLINE float lattice_value(uint32_t x, uint32_t y, uint32_t seed) {
  uint32_t bits = x * 0x9e3779b1U + y * 0x85ebca77U + seed * 0xc2b2ae3dU;
  bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
  bits = (bits ^ (bits >> 12U)) * 0x297a2d39U;
  return (float)(int32_t)(bits >> 8U) * 0x1p-23F - 1;
}

/* Smooth, from -1 to 1, with one feature in each unit square. */
MG_INLINE float value_noise(float x, float y, float seed) {
  float left = floorf(x), top = floorf(y);
  uint32_t column = lattice_index(left), row = lattice_index(top), key = lattice_index(seed);
  float across = ease(x - left);
  float upper = mg_mixf(lattice_value(column, row, key), lattice_value(column + 1, row, key), across);
  float lower = mg_mixf(lattice_value(column, row + 1, key), lattice_value(column + 1, row + 1, key), across);
  return mg_mixf(upper, lower, ease(y - top));
}

/* Where a coordinate that wraps at 1 falls between the centres of `size` cells. */
MG_INLINE float locate(float coordinate, int size, int *before, int *after) {
  float place = mg_saturatef(coordinate - floorf(coordinate)) * (float)size - 0.5F;
  float whole = floorf(place);
  int cell = (int)whole;
  *before = cell < 0 || cell >= size ? size - 1 : cell;
  *after = cell + 1 < size ? cell + 1 : 0;
  return place - whole;
}

#endif
