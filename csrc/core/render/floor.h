/* The contact shadow. The model is seen from below, and what hangs higher casts a wider and fainter shade. */
#ifndef MG_RENDER_FLOOR_H
#define MG_RENDER_FLOOR_H

#include "core/render/raster.h"

#define MG_FLOOR_SIDE 128
#define MG_FLOOR_LAYERS 4

typedef float MgFloorMap[MG_FLOOR_SIDE][MG_FLOOR_SIDE];

typedef struct {
  MgLens lens;
  float height;       /* set before the first step */
  MgFloorMap *layers; /* the first ends up holding the shade */
} MgFloor;

bool mg_floor_init(MgFloor *floor, MgHeap *heap);
void mg_floor_release(MgFloor *floor);

/* The steps, in order: tiles of the view through `lens`, blurred rows, blurred columns, and merged rows. */
void mg_floor_cover(MgFloor *floor, const MgRaster *raster, size_t tile_index);
void mg_floor_blur(MgFloor *floor, size_t first_line, size_t end_line, bool columns);
void mg_floor_merge(MgFloor *floor, size_t first_row, size_t end_row);

/* From 0 to 1, where the camera sees the floor at this place in its picture. */
float mg_floor_shade(const MgFloor *floor, const MgLens *camera, float x, float y);

#endif
