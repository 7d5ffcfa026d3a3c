#include "core/render/floor.h"

static const float SPAN = 2.0F; /* of the view from below */

static const struct {
  float ceiling; /* what is higher than this casts nothing */
  int radius;    /* of the blur, in cells */
  int drift;     /* cells away from the key light */
  float strength;
} LAYERS[MG_FLOOR_LAYERS] = {{0.035F, 1, 0, 0.62F}, {0.14F, 2, 1, 0.62F}, {0.4F, 5, 2, 0.55F}, {1.6F, 9, 2, 0.26F}};

bool mg_floor_init(MgFloor *floor, MgHeap *heap) {
  float middle = MG_FLOOR_SIDE / 2.0F;
  floor->lens = (MgLens){v3(1, 0, 0), v3(0, 0, -1), v3(0, -1, 0), false, MG_FLOOR_SIDE / SPAN, middle, middle};
  floor->layers = mg_alloc_zeroed(heap, MG_FLOOR_LAYERS, sizeof *floor->layers);
  return floor->layers != NULL;
}

void mg_floor_release(MgFloor *floor) { mg_free(floor->layers); }

void mg_floor_cover(MgFloor *floor, const MgRaster *raster, size_t tile_index) {
  MgTile tile;
  if (!mg_raster_tile(raster, tile_index, &tile)) return;
  for (int y = 0; y < tile.height; y++) {
    for (int x = 0; x < tile.width; x++) {
      if (!tile.faces[y][x]) continue;
      float clearance = MG_CAMERA_DISTANCE - tile.nearness[y][x] - floor->height;
      for (int layer = 0; layer < MG_FLOOR_LAYERS; layer++) {
        floor->layers[layer][tile.top + y][tile.left + x] = mg_saturate(1 - clearance / LAYERS[layer].ceiling);
      }
    }
  }
}

static float value_at(const float *line, int place) { return place >= 0 && place < MG_FLOOR_SIDE ? line[place] : 0; }

static void box_blur(const float *from, float *to, int radius) {
  float sum = 0, share = 1 / (float)(2 * radius + 1);
  for (int i = 0; i < radius; i++) sum += from[i];
  for (int i = 0; i < MG_FLOOR_SIDE; i++) {
    sum += value_at(from, i + radius) - value_at(from, i - radius - 1);
    to[i] = sum * share;
  }
}

/* Three box blurs are as good as a Gaussian. */
static void blur_line(float *line, size_t stride, int radius, int drift) {
  float values[MG_FLOOR_SIDE], blurred[MG_FLOOR_SIDE], most = 0;
  for (size_t i = 0; i < MG_FLOOR_SIDE; i++) {
    values[i] = line[i * stride];
    most = mg_maxf(values[i], most);
  }
  if (most < 1e-4F) return;
  box_blur(values, blurred, radius);
  box_blur(blurred, values, radius);
  box_blur(values, blurred, radius);
  for (size_t i = 0; i < MG_FLOOR_SIDE; i++) line[i * stride] = value_at(blurred, (int)i - drift);
}

void mg_floor_blur(MgFloor *floor, size_t first_line, size_t end_line, bool columns) {
  for (size_t line = first_line; line < end_line; line++) {
    for (int layer = 0; layer < MG_FLOOR_LAYERS; layer++) {
      float *map = (float *)floor->layers[layer];
      if (columns) {
        blur_line(map + line, MG_FLOOR_SIDE, LAYERS[layer].radius, 0);
      } else {
        blur_line(map + line * MG_FLOOR_SIDE, 1, LAYERS[layer].radius, LAYERS[layer].drift);
      }
    }
  }
}

void mg_floor_merge(MgFloor *floor, size_t first_row, size_t end_row) {
  for (size_t y = first_row; y < end_row; y++) {
    for (size_t x = 0; x < MG_FLOOR_SIDE; x++) {
      float light = 1;
      for (int layer = 0; layer < MG_FLOOR_LAYERS; layer++) {
        light *= 1 - LAYERS[layer].strength * floor->layers[layer][y][x];
      }
      floor->layers[0][y][x] = 1 - light;
    }
  }
}

float mg_floor_shade(const MgFloor *floor, const MgLens *camera, float x, float y) {
  vec3s eye = v3_scale(camera->back, MG_CAMERA_DISTANCE);
  vec3s ray = v3_along(v3_scale(eye, -camera->scale), camera->right, x - camera->center_x);
  ray = v3_along(ray, camera->down, y - camera->center_y);
  if (ray.y >= 0 || eye.y <= floor->height) return 0;
  vec3s at = mg_lens_project(&floor->lens, v3_along(eye, ray, (floor->height - eye.y) / ray.y));
  float across = at.x - 0.5F, down = at.y - 0.5F;
  if (!(across >= 0 && down >= 0 && across < MG_FLOOR_SIDE - 1 && down < MG_FLOOR_SIDE - 1)) return 0;
  int left = (int)across, top = (int)down;
  const float *upper = &floor->layers[0][top][left], *lower = &floor->layers[0][top + 1][left];
  across -= (float)left;
  return mg_mixf(mg_mixf(upper[0], upper[1], across), mg_mixf(lower[0], lower[1], across), down - (float)top);
}
