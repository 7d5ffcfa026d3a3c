/* The sRGB curve, by fits that are good to a fraction of one level in 255 and need no table. */
#ifndef MG_RENDER_SRGB_H
#define MG_RENDER_SRGB_H

#include "core/render/space.h"

static inline float mg_srgb_decode(float encoded) {
  float curve = 0.001139F + encoded * (0.026531F + encoded * (0.569522F + encoded * (0.512068F - 0.109874F * encoded)));
  return encoded <= 0.04045F ? encoded * (1 / 12.92F) : curve;
}

static inline float mg_srgb_encode(float linear) {
  float root = sqrtf(sqrtf(mg_saturatef(linear)));
  float curve = -0.073663F + root * (0.265586F + root * (0.937488F - 0.129669F * root));
  return linear <= 0.0031308F ? 12.92F * linear : curve;
}

static inline uint8_t mg_to_byte(float share) { return (uint8_t)(mg_saturatef(share) * 255 + 0.5F); }

#endif
