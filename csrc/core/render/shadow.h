/* How much of the key light and of the sky reach each visible surface. The key's shadow is percentage-closer soft
 * shadowing (Fernando, 2005), and occlusion is measured in the picture (McGuire and others, 2011). Neighbouring
 * cells take different taps in a 4 x 4 pattern, and a blur of just that size joins them, so no noise is left. */
#ifndef MG_RENDER_SHADOW_H
#define MG_RENDER_SHADOW_H

#include "core/render/raster.h"

#define MG_SHADOW_SIDE 192
#define MG_PATTERN_CELLS 16
#define MG_TAPS 12

/* Each from 0, fully hidden, to 1. */
typedef struct {
  float key, sky;
} MgExposure;

typedef struct {
  vec3s normal;
  MgExposure exposure, half_smoothed;
} MgProbe;

/* Where one cell of the pattern looks. Loops over these are kept simple enough to vectorise. */
typedef struct {
  float x[MG_TAPS], y[MG_TAPS]; /* a direction */
  float share[MG_TAPS];         /* from 0 to 1, evenly */
} MgTaps;

typedef struct {
  MgLens key_lens;
  float *key_nearness; /* MG_SHADOW_SIDE cells each way */
  MgLens lens;         /* the camera's, scaled to the probes */
  float density;       /* probes for each pixel, each way */
  int width, height;
  float *nearness; /* of each probe; 0 for one that lies on no surface, and holds nothing */
  MgProbe *probes;
  float floor;
  MgTaps pattern[MG_PATTERN_CELLS];
} MgShadows;

/* The size is the picture's, in pixels. */
bool mg_shadows_init(MgShadows *shadows, MgHeap *heap, int width, int height);
void mg_shadows_aim(MgShadows *shadows, MgLens camera, float floor);
void mg_shadows_release(MgShadows *shadows);

/* The steps, in order: tiles of the view through `key_lens`, tiles of that through `lens`, and then cells:
 * sampled, smoothed across and smoothed down. */
void mg_shadows_cast(MgShadows *shadows, const MgRaster *raster, size_t tile_index);
void mg_shadows_place(MgShadows *shadows, const MgRaster *raster, size_t tile_index);
void mg_shadows_sample(MgShadows *shadows, size_t first, size_t end);
void mg_shadows_smooth(MgShadows *shadows, size_t first, size_t end, bool down);

MgExposure mg_shadows_at(const MgShadows *shadows, vec3s position);

#endif
