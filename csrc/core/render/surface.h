/* What a material and its maps make of one spot, and the studio light that falls on it. Colours are linear. */
#ifndef MG_RENDER_SURFACE_H
#define MG_RENDER_SURFACE_H

#include "core/render/shadow.h"

typedef struct {
  const MgMaterial *material;
  vec3s albedo, emission, sheen;
  vec3s normal, view; /* the second points to the camera */
  float metallic, roughness, iridescence, transmission, clearcoat;
  MgExposure exposure;
} MgSurface;

/* Leaves `view` and `exposure` for the caller, but for the share of the sky that an occlusion map lets through.
 * `cells` is how many cells of the raster the spot stands for. */
void mg_surface_at(const MgSet *set, const MgSpot *spot, float cells, MgSurface *surface);

/* The light that leaves towards the camera, toned to fit 0 to 1. */
vec3s mg_light_surface(const MgSurface *surface, vec3s backdrop);

#endif
