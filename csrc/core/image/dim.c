#include "core/image/dim.h"

#include "core/base/maths.h"

/* What each level of a channel becomes. The sRGB curve is that of IEC 61966-2-1. */
static uint8_t dimmed(int level, double factor) {
  double encoded = level / 255.0;
  double light = factor * (encoded <= 0.04045 ? encoded / 12.92 : mg_pow((encoded + 0.055) / 1.055, 2.4));
  encoded = light <= 0.0031308 ? 12.92 * light : 1.055 * mg_pow(light, 1 / 2.4) - 0.055;
  return (uint8_t)(mg_clampf((float)encoded, 0, 1) * 255 + 0.5F);
}

static void fill_tables(void *kernel, size_t first, size_t end) {
  MgDimming *dimming = kernel;
  for (size_t channel = first; channel < end; channel++) {
    for (int level = 0; level < 256; level++)
      dimming->tables[channel][level] = dimmed(level, dimming->factors[channel]);
  }
}

static void dim_rows(void *kernel, size_t first, size_t end) {
  const MgDimming *dimming = kernel;
  int width = dimming->image->width, step = dimming->source->width / width;
  /* Each pixel is the mean of four, which at full size are all the same one. */
  size_t right = 4 * (size_t)(step - 1);
  for (int y = (int)first; y < (int)end; y++) {
    const uint8_t *above = mg_pixel_at(dimming->source, 0, y * step);
    const uint8_t *below = mg_pixel_at(dimming->source, 0, y * step + step - 1);
    uint8_t *to = mg_pixel_at(dimming->image, 0, y);
    for (int x = 0; x < width; x++, to += 4, above += right + 4, below += right + 4) {
      for (size_t channel = 0; channel < 3; channel++) {
        unsigned sum = (unsigned)above[channel] + above[right + channel] + below[channel] + below[right + channel];
        to[channel] = dimming->tables[channel][(sum + 2) / 4];
      }
      to[3] = 255;
    }
  }
}

bool mg_dimming_next(void *kernel, MgStage *stage) {
  MgDimming *dimming = kernel;
  switch (dimming->stages++) {
    case 0: *stage = (MgStage){fill_tables, 3, 1, false, 0.1F}; break;
    case 1: *stage = (MgStage){dim_rows, (size_t)dimming->image->height, 4, true, 1}; break;
    default: break;
  }
  return true;
}
