#include "core/render/picture.h"

#include <string.h>

#include "core/render/srgb.h"
#include "core/render/surface.h"

enum { CELLS = MG_PIXEL_CELLS * MG_PIXEL_CELLS, TILE_PIXELS = MG_TILE / MG_PIXEL_CELLS, BATCH = 32 };

/* The cells of one pixel that a face and its neighbours cover. */
typedef struct {
  uint32_t face; /* the one among them that lies most in the middle */
  int pixel;     /* along the tile's row */
  int cells, x_sum, y_sum;
} Fragment;

/* Faces that share a vertex share its normal and its place in the texture, so one can stand for both. */
static bool are_neighbours(const MgSet *set, uint32_t one, uint32_t other) {
  const uint32_t *a = set->faces[one - 1].corners, *b = set->faces[other - 1].corners;
  bool shared = false;
  for (int i = 0; i < 3; i++) shared |= (a[i] == b[0]) | (a[i] == b[1]) | (a[i] == b[2]);
  return shared;
}

/* Adding these up over some cells gives their set, their count, and the sums of their columns and rows, all at once.
 * The bits of the set run from the middle of the pixel outwards. */
#define TALLY(rank, x, y) (1U << (rank) | 1U << 16U | (x) << 21U | (y) << 26U)

static const uint32_t TALLIES[CELLS] = {
    TALLY(12U, 0U, 0U), TALLY(4U, 1U, 0U),  TALLY(5U, 2U, 0U),  TALLY(13U, 3U, 0U),
    TALLY(6U, 0U, 1U),  TALLY(0U, 1U, 1U),  TALLY(1U, 2U, 1U),  TALLY(7U, 3U, 1U),
    TALLY(8U, 0U, 2U),  TALLY(2U, 1U, 2U),  TALLY(3U, 2U, 2U),  TALLY(9U, 3U, 2U),
    TALLY(14U, 0U, 3U), TALLY(10U, 1U, 3U), TALLY(11U, 2U, 3U), TALLY(15U, 3U, 3U),
};
static const uint8_t CELL_OF_RANK[CELLS] = {5, 6, 9, 10, 1, 2, 4, 7, 8, 11, 13, 14, 0, 3, 12, 15};

static int gather_fragments(const MgSet *set, const MgTile *tile, int left, int top, Fragment fragments[CELLS]) {
  uint32_t faces[CELLS];
  for (size_t y = 0; y < MG_PIXEL_CELLS; y++) {
    memcpy(&faces[y * MG_PIXEL_CELLS], &tile->faces[top + (int)y][left], MG_PIXEL_CELLS * sizeof *faces);
  }
  int count = 0;
  for (uint32_t unseen = (1U << (unsigned)CELLS) - 1; unseen;) {
    uint32_t face = faces[CELL_OF_RANK[__builtin_ctz(unseen)]], tally = 0;
    for (int i = 0; i < CELLS; i++) tally += TALLIES[i] & (0U - (faces[i] == face));
    unseen &= ~tally;
    if (!face) continue;
    Fragment *fragment = fragments;
    while (fragment < fragments + count && !are_neighbours(set, fragment->face, face)) fragment++;
    if (fragment == fragments + count) fragments[count++] = (Fragment){.face = face, .pixel = left / MG_PIXEL_CELLS};
    fragment->cells += (int)(tally >> 16U & 31U);
    fragment->x_sum += (int)(tally >> 21U & 31U);
    fragment->y_sum += (int)(tally >> 26U);
  }
  return count;
}

/* A colour that is already multiplied by its cover. */
typedef struct {
  vec3s color;
  float cover;
} Layer;

/* Each step runs over the whole batch, so the processor can overlap one fragment's long sums with the next one's. */
static void light_batch(const MgPicture *picture, const MgRaster *raster, vec3s corner, const Fragment *fragments,
                        int count, Layer row[TILE_PIXELS]) {
  MgSpot spots[BATCH];
  MgSurface surfaces[BATCH];
  for (int i = 0; i < count; i++) {
    float share = 1 / (float)fragments[i].cells;
    float x = corner.x + (float)(fragments[i].pixel * MG_PIXEL_CELLS) + (float)fragments[i].x_sum * share;
    mg_raster_spot(raster, fragments[i].face - 1, x, corner.y + (float)fragments[i].y_sum * share, &spots[i]);
  }
  for (int i = 0; i < count; i++) mg_surface_at(raster->set, &spots[i], (float)fragments[i].cells, &surfaces[i]);
  for (int i = 0; i < count; i++) {
    MgExposure exposure = mg_shadows_at(&picture->shadows, spots[i].position);
    surfaces[i].exposure = (MgExposure){exposure.key, exposure.sky * surfaces[i].exposure.sky};
    surfaces[i].view = v3_unit(v3_sub(v3_scale(picture->camera.back, MG_CAMERA_DISTANCE), spots[i].position));
  }
  for (int i = 0; i < count; i++) {
    vec3s color = mg_light_surface(&surfaces[i], picture->backdrop);
    Layer *pixel = &row[fragments[i].pixel];
    float cover = (float)fragments[i].cells / CELLS;
    pixel->color =
        v3_along(pixel->color, v3(mg_saturatef(color.x), mg_saturatef(color.y), mg_saturatef(color.z)), cover);
    pixel->cover += cover;
  }
}

static void light_row(const MgPicture *picture, const MgRaster *raster, const MgTile *tile, int top,
                      Layer row[TILE_PIXELS]) {
  Fragment fragments[TILE_PIXELS * CELLS];
  int count = 0;
  for (int left = 0; left < tile->width; left += MG_PIXEL_CELLS) {
    count += gather_fragments(raster->set, tile, left, top, fragments + count);
  }
  vec3s corner = v3((float)tile->left + 0.5F, (float)(tile->top + top) + 0.5F, 0);
  for (int first = 0; first < count; first += BATCH) {
    light_batch(picture, raster, corner, fragments + first, count - first < BATCH ? count - first : BATCH, row);
  }
}

static Layer over(Layer front, vec3s color, float cover) {
  float seen = cover * (1 - front.cover);
  return (Layer){v3_along(front.color, color, seen), front.cover + seen};
}

/* What surrounds the model fades out at the picture's border, so pictures can stand side by side. */
static float border_fade(const MgPicture *picture, float x, float y) {
  float width = (float)picture->image.width, height = (float)picture->image.height;
  float sides = mg_smoothstepf(0, 0.1F * width, mg_minf(x, width - x));
  return sides * mg_smoothstepf(0, 0.07F * height, mg_minf(y, height - y));
}

static Layer over_surroundings(const MgPicture *picture, Layer model, float x, float y) {
  vec3s haze_color = v3_all(0);
  float haze = picture->halo.shines ? mg_halo_at(&picture->halo, x, y, &haze_color) : 0;
  float shade = mg_floor_shade(&picture->floor, &picture->camera, x, y);
  if (haze + shade < 0.002F) return model;
  float fade = border_fade(picture, x, y);
  Layer hazy = over(model, haze_color, haze * fade);
  /* Viewers blend encoded colours, which darkens more, and the page behind may be dark itself. */
  if (picture->transparent) return over(hazy, v3_scale(picture->shade, 0.25F), 0.5F * shade * fade);
  return over(hazy, picture->shade, shade * fade);
}

static void encode_row(const MgPicture *picture, const Layer row[TILE_PIXELS], uint8_t pixels[TILE_PIXELS * 4]) {
  float channels[TILE_PIXELS * 4];
  for (size_t i = 0; i < TILE_PIXELS; i++) {
    vec3s color = picture->transparent ? v3_scale(row[i].color, 1 / (row[i].cover + 1e-9F))
                                       : over(row[i], picture->backdrop, 1).color;
    memcpy(&channels[4 * i], color.raw, sizeof color.raw);
    channels[4 * i + 3] = 1;
  }
  for (int i = 0; i < TILE_PIXELS * 4; i++) pixels[i] = mg_to_byte(mg_srgb_encode(channels[i]));
  for (int i = 0; picture->transparent && i < TILE_PIXELS; i++) pixels[4 * i + 3] = mg_to_byte(row[i].cover);
}

void mg_picture_paint(MgPicture *picture, const MgRaster *raster, size_t tile_index) {
  MgTile tile;
  bool has_faces = mg_raster_tile(raster, tile_index, &tile), was_bare = false;
  int left = tile.left / MG_PIXEL_CELLS, width = tile.width / MG_PIXEL_CELLS;
  uint8_t pixels[TILE_PIXELS * 4];
  for (int top = 0; top < tile.height; top += MG_PIXEL_CELLS) {
    int y = (tile.top + top) / MG_PIXEL_CELLS;
    Layer row[TILE_PIXELS] = {0};
    if (has_faces) light_row(picture, raster, &tile, top, row);
    bool is_bare = true;
    for (int x = 0; x < width; x++) {
      if (row[x].cover < 1) row[x] = over_surroundings(picture, row[x], (float)(left + x) + 0.5F, (float)y + 0.5F);
      is_bare &= row[x].cover == 0;
    }
    if (!is_bare || !was_bare) encode_row(picture, row, pixels);
    was_bare = is_bare;
    memcpy(mg_pixel_at(&picture->image, left, y), pixels, (size_t)width * 4);
  }
}
