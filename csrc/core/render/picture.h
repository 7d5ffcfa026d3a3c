/* The last step: tiles of cells become pixels. A surface is lit once in a pixel, and counts by the cells it covers. */
#ifndef MG_RENDER_PICTURE_H
#define MG_RENDER_PICTURE_H

#include "core/render/floor.h"
#include "core/render/halo.h"
#include "core/render/shadow.h"

#define MG_PIXEL_CELLS 4 /* each way */

typedef struct {
  MgImage image;
  MgLens camera;
  vec3s backdrop, shade; /* linear; the second is the floor in full shadow */
  bool transparent;
  MgShadows shadows;
  MgFloor floor;
  MgHalo halo;
} MgPicture;

void mg_picture_paint(MgPicture *picture, const MgRaster *raster, size_t tile_index);

#endif
