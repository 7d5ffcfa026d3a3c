#include "core/render/picture.h"

#include <string.h>

#include "core/render/srgb.h"
#include "core/render/surface.h"

enum { CELLS = MG_PIXEL_CELLS * MG_PIXEL_CELLS };

/* The cells of one pixel that a face and its neighbours cover. */
typedef struct {
  uint32_t face; /* the one among them that lies most in the middle */
  int cells, x_sum, y_sum;
} Fragment;

/* Faces that share a vertex share its normal and its place in the texture, so one can stand for both. */
static bool are_neighbours(const MgSet *set, uint32_t one, uint32_t other) {
  const uint32_t *a = set->faces[one - 1].corners, *b = set->faces[other - 1].corners;
  bool shared = false;
  for (int i = 0; i < 3; i++) shared |= (a[i] == b[0]) | (a[i] == b[1]) | (a[i] == b[2]);
  return shared;
}

static int gather_fragments(const MgSet *set, const MgTile *tile, int left, int top, Fragment fragments[CELLS]) {
  /* From the middle outwards, and with each cell next to the last where it can be. */
  static const uint8_t SPIRAL[CELLS] = {5, 6, 10, 9, 8, 4, 0, 1, 2, 3, 7, 11, 15, 14, 13, 12};
  uint32_t first = tile->faces[top][left], differences = 0;
  for (int y = 0; y < MG_PIXEL_CELLS; y++) {
    for (int x = 0; x < MG_PIXEL_CELLS; x++) differences |= tile->faces[top + y][left + x] ^ first;
  }
  if (differences == 0) {
    int middle_sum = CELLS * (MG_PIXEL_CELLS - 1) / 2;
    fragments[0] = (Fragment){first, CELLS, middle_sum, middle_sum};
    return first ? 1 : 0;
  }

  int count = 0, place = 0;
  uint32_t last = 0;
  for (int i = 0; i < CELLS; i++) {
    int x = SPIRAL[i] % MG_PIXEL_CELLS, y = SPIRAL[i] / MG_PIXEL_CELLS;
    uint32_t face = tile->faces[top + y][left + x];
    if (!face) continue;
    if (face != last) {
      for (place = 0; place < count && !are_neighbours(set, fragments[place].face, face);) place++;
      if (place == count) fragments[count++] = (Fragment){.face = face};
      last = face;
    }
    fragments[place].cells++;
    fragments[place].x_sum += x;
    fragments[place].y_sum += y;
  }
  return count;
}

static vec3s light_fragment(const MgPicture *picture, const MgRaster *raster, int left, int top, Fragment fragment) {
  float cells = (float)fragment.cells;
  float x = (float)left + 0.5F + (float)fragment.x_sum / cells, y = (float)top + 0.5F + (float)fragment.y_sum / cells;
  MgSpot spot = mg_raster_spot(raster, fragment.face - 1, x, y);
  MgSurface surface = mg_surface_at(raster->set, &spot, cells);
  MgExposure exposure = mg_shadows_at(&picture->shadows, &spot);
  surface.exposure = (MgExposure){exposure.key, exposure.sky * surface.exposure.sky};
  surface.view = v3_unit(v3_sub(v3_scale(picture->camera.back, MG_CAMERA_DISTANCE), spot.position));
  vec3s color = mg_light_surface(&surface, picture->backdrop);
  return v3(mg_saturate(color.x), mg_saturate(color.y), mg_saturate(color.z));
}

/* A colour that is already multiplied by its cover. */
typedef struct {
  vec3s color;
  float cover;
} Layer;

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

static void encode(vec3s color, float alpha, uint8_t pixel[4]) {
  float channels[4] = {color.x, color.y, color.z, 0};
  int levels[4];
  for (int i = 0; i < 4; i++) levels[i] = mg_to_byte(mg_srgb_encode(channels[i]));
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)levels[i];
  pixel[3] = mg_to_byte(alpha);
}

static void finish_pixel(const MgPicture *picture, Layer layer, uint8_t pixel[4]) {
  if (picture->transparent) {
    encode(v3_scale(layer.color, 1 / (layer.cover + 1e-9F)), layer.cover, pixel);
  } else {
    encode(over(layer, picture->backdrop, 1).color, 1, pixel);
  }
}

static Layer light_pixel(const MgPicture *picture, const MgRaster *raster, const MgTile *tile, int left, int top) {
  Fragment fragments[CELLS];
  int count = gather_fragments(raster->set, tile, left, top, fragments);
  Layer layer = {0};
  for (int i = 0; i < count; i++) {
    vec3s color = light_fragment(picture, raster, tile->left + left, tile->top + top, fragments[i]);
    layer.color = v3_along(layer.color, color, (float)fragments[i].cells / CELLS);
    layer.cover += (float)fragments[i].cells / CELLS;
  }
  return layer;
}

void mg_picture_paint(MgPicture *picture, const MgRaster *raster, size_t tile_index) {
  MgTile tile;
  bool has_faces = mg_raster_tile(raster, tile_index, &tile);
  uint8_t bare[4];
  finish_pixel(picture, (Layer){0}, bare);
  for (int top = 0; top < tile.height; top += MG_PIXEL_CELLS) {
    for (int left = 0; left < tile.width; left += MG_PIXEL_CELLS) {
      int x = (tile.left + left) / MG_PIXEL_CELLS, y = (tile.top + top) / MG_PIXEL_CELLS;
      Layer layer = has_faces ? light_pixel(picture, raster, &tile, left, top) : (Layer){0};
      if (layer.cover < 1) layer = over_surroundings(picture, layer, (float)x + 0.5F, (float)y + 0.5F);
      uint8_t *pixel = picture->image.pixels + ((size_t)y * (size_t)picture->image.width + (size_t)x) * 4;
      if (layer.cover == 0) {
        memcpy(pixel, bare, sizeof bare);
      } else {
        finish_pixel(picture, layer, pixel);
      }
    }
  }
}
