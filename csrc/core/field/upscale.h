/* Catmull-Rom resampling of a tile, with a warp. It is all integers, so that the GPU gives the same bits. */
#ifndef MG_UPSCALE_H
#define MG_UPSCALE_H

#include "core/base/task.h"
#include "core/field/fixed.h"

#define MG_MAX_TILE_SIDE 1024
#define MG_LEVEL_ONE 32768               /* a value of 1 */
#define MG_MOST_LEVEL (8 * MG_LEVEL_ONE) /* values are held within 8 of zero, so that no sum passes 31 bits */
#define MG_PLACE_BITS 18                 /* of a place across the tile */
#define MG_PHASE_BITS 10                 /* of a place between two cells */
#define MG_WEIGHT_BITS 12

static inline int32_t mg_level(float value) { return mg_to_fixed(value, MG_LEVEL_ONE, -MG_MOST_LEVEL, MG_MOST_LEVEL); }

static inline float mg_level_value(int32_t level) { return (float)level / MG_LEVEL_ONE; }

typedef struct {
  const MgGrid *tile;
  int width, height;             /* of the result */
  const MgGrid *warp_x, *warp_y; /* how far each sample moves; the size of the result, or both NULL */
  float warp_scale;              /* tiles for each unit of warp */
} MgResampling;

static inline int32_t mg_warp_offset(const MgResampling *plan, float warp) {
  int32_t tile = 1 << MG_PLACE_BITS;
  return mg_to_fixed(warp, plan->warp_scale * (float)tile, -tile, tile);
}

typedef struct {
  MgHeap *heap;
  MgResampling plan;
  MgGrid result;

  int stages_begun;
  int32_t *levels; /* the tile, with a border of two cells from the opposite sides */
  int32_t *places; /* of each column of the result */
  int32_t weights[1 << MG_PHASE_BITS][4];
} MgUpscale;

bool mg_upscale_next(void *kernel, MgStage *stage);
void mg_upscale_release(void *kernel);

#endif
