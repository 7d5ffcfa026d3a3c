/* The haze round whatever gives off more light than a screen can show. It is found in a view of one tile. */
#ifndef MG_RENDER_HALO_H
#define MG_RENDER_HALO_H

#include "core/render/raster.h"

#define MG_HALO_SIDE MG_TILE

typedef struct {
  bool shines;
  MgLens lens;
  float density;                              /* cells for each pixel, each way */
  float maps[4][MG_HALO_SIDE * MG_HALO_SIDE]; /* the colour, multiplied by the last, which is its cover */
} MgHalo;

/* The size is the picture's, in pixels. */
void mg_halo_aim(MgHalo *halo, const MgScene *scene, MgLens camera, int width, int height);
/* From the view through `lens`. */
void mg_halo_gather(MgHalo *halo, const MgRaster *raster);
/* Returns the cover at a place in the picture. */
float mg_halo_at(const MgHalo *halo, float x, float y, vec3s *color);

#endif
