/* Images with their mipmaps, sampled as they are encoded. */
#ifndef MG_RENDER_TEXTURE_H
#define MG_RENDER_TEXTURE_H

#include "core/image/image.h"

#define MG_MAX_LEVELS 15

typedef enum { MG_WRAP_REPEAT, MG_WRAP_CLAMP, MG_WRAP_MIRROR } MgWrap;

typedef struct {
  MgWrap wraps[2];
  bool nearest; /* texels that are magnified stay square */
} MgSampler;

typedef struct {
  MgImage levels[MG_MAX_LEVELS]; /* the first is borrowed, and the others share one block */
  int level_count;
} MgTexture;

/* Lays the levels out. They are filled by mg_texture_shrink, from the second on. */
bool mg_texture_init(MgTexture *texture, MgHeap *heap, const MgImage *image);
void mg_texture_shrink(MgTexture *texture, int level, size_t first_row, size_t end_row);
void mg_texture_release(MgTexture *texture);

/* Channels run from 0 to 1. `footprint` is the share of the texture's area that the sample stands for. */
void mg_texture_sample(const MgTexture *texture, MgSampler sampler, const float uv[2], float footprint, float rgba[4]);
float mg_texture_alpha(const MgTexture *texture, MgSampler sampler, const float uv[2]);

#endif
