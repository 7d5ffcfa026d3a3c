#include "core/render/shadow.h"

#include <string.h>

/* Lengths are in set space, where the model is 1 long. */
static const float MOST_PROBES = 360 * 360;
static const float KEY_SPAN = 1.8F;    /* of the key's view, which holds the framed box however it is turned */
static const float KEY_SPREAD = 0.42F; /* a penumbra's half width for each unit between blocker and receiver */
static const float KEY_SHARPEST = 0.012F, KEY_SOFTEST = 0.09F;
static const float KEY_LIFT = 0.008F; /* off the surface, so that it does not shade itself */
static const float SKY_REACH = 0.15F, SKY_STRENGTH = 2.3F;

/* One golden-angle spiral, dealt out among the cells of the pattern. */
static void lay_out_disc(MgShadows *shadows) {
  static const uint8_t ORDER[MG_PATTERN_CELLS] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  for (int cell = 0; cell < MG_PATTERN_CELLS; cell++) {
    for (int tap = 0; tap < MG_TAPS; tap++) {
      double sine, cosine;
      mg_sincos_degrees(137.5078 * (tap + MG_TAPS * ORDER[cell]), &sine, &cosine);
      float *entry = shadows->disc[cell][tap];
      entry[0] = (float)cosine;
      entry[1] = (float)sine;
      entry[2] = ((float)(tap * MG_PATTERN_CELLS + ORDER[cell]) + 0.5F) / (MG_TAPS * MG_PATTERN_CELLS);
    }
  }
}

bool mg_shadows_init(MgShadows *shadows, MgHeap *heap, MgLens camera, int width, int height, float floor) {
  vec3s back = MG_KEY_DIRECTION, right = v3_unit(v3_cross(v3(0, 1, 0), back));
  float middle = MG_SHADOW_SIDE / 2.0F;
  shadows->key_lens = (MgLens){right, v3_cross(right, back), back, false, MG_SHADOW_SIDE / KEY_SPAN, middle, middle};
  float factor = mg_minf(1, sqrtf(MOST_PROBES / ((float)width * (float)height)));
  shadows->lens = mg_lens_scaled(camera, factor);
  shadows->width = (int)ceilf((float)width * factor);
  shadows->height = (int)ceilf((float)height * factor);
  shadows->floor = floor;
  lay_out_disc(shadows);

  size_t cells = (size_t)shadows->width * (size_t)shadows->height;
  shadows->key_nearness = mg_alloc_zeroed(heap, (size_t)MG_SHADOW_SIDE * MG_SHADOW_SIDE, sizeof(float));
  shadows->filled = mg_alloc_zeroed(heap, cells, 1);
  shadows->probes = mg_alloc(heap, cells, sizeof *shadows->probes);
  return shadows->key_nearness && shadows->filled && shadows->probes;
}

void mg_shadows_release(MgShadows *shadows) {
  mg_free(shadows->key_nearness);
  mg_free(shadows->filled);
  mg_free(shadows->probes);
}

void mg_shadows_cast(MgShadows *shadows, const MgRaster *raster, size_t tile_index) {
  MgTile tile;
  if (!mg_raster_tile(raster, tile_index, &tile)) return;
  for (int y = 0; y < tile.height; y++) {
    float *row = &shadows->key_nearness[(tile.top + y) * MG_SHADOW_SIDE + tile.left];
    memcpy(row, tile.nearness[y], (size_t)tile.width * sizeof *row);
  }
}

void mg_shadows_place(MgShadows *shadows, const MgRaster *raster, size_t tile_index) {
  MgTile tile;
  if (!mg_raster_tile(raster, tile_index, &tile)) return;
  for (int y = tile.top; y < tile.top + tile.height; y++) {
    for (int x = tile.left; x < tile.left + tile.width; x++) {
      uint32_t face = tile.faces[y - tile.top][x - tile.left];
      if (!face) continue;
      MgSpot spot = mg_raster_spot(raster, face - 1, (float)x + 0.5F, (float)y + 0.5F);
      shadows->filled[y * shadows->width + x] = 1;
      shadows->probes[y * shadows->width + x] = (MgProbe){.position = spot.position, .normal = spot.normal};
    }
  }
}

typedef struct {
  vec3s point;          /* in the key's view */
  float gain_x, gain_y; /* the nearness that its own plane gains across a cell */
} Receiver;

/* How far the surface that the key sees at an offset stands in front of the receiver's plane. */
static inline float blocker_height(const MgShadows *shadows, const Receiver *receiver, const float *tap, float radius) {
  float across = tap[0] * radius, down = tap[1] * radius;
  int x = (int)mg_clampf(receiver->point.x + across, 0, MG_SHADOW_SIDE - 1);
  int y = (int)mg_clampf(receiver->point.y + down, 0, MG_SHADOW_SIDE - 1);
  float plane = mg_maxf(across * receiver->gain_x + down * receiver->gain_y, 0);
  return shadows->key_nearness[y * MG_SHADOW_SIDE + x] - receiver->point.z - plane - KEY_LIFT;
}

static float sample_key(const MgShadows *shadows, const MgProbe *probe, const float (*taps)[3]) {
  const MgLens *lens = &shadows->key_lens;
  float facing = v3_dot(probe->normal, lens->back);
  float tilt = (facing < 0 ? 1.0F : -1.0F) / (mg_maxf(fabsf(facing), 0.3F) * lens->scale);
  Receiver receiver = {mg_lens_project(lens, v3_along(probe->position, probe->normal, KEY_LIFT * facing)),
                       v3_dot(probe->normal, lens->right) * tilt, v3_dot(probe->normal, lens->down) * tilt};
  float heights = 0, blockers = 0;
  for (int i = 0; i < MG_TAPS; i++) {
    float radius = KEY_SOFTEST * taps[i][2];
    float height = blocker_height(shadows, &receiver, taps[i], radius * lens->scale);
    float counts = height * KEY_SPREAD > radius - KEY_SHARPEST && height > 0 ? 1.0F : 0.0F;
    heights += counts * height;
    blockers += counts;
  }
  if (blockers == 0) return 1;

  float penumbra = mg_clampf(heights / blockers * KEY_SPREAD, KEY_SHARPEST, KEY_SOFTEST) * lens->scale;
  float hidden = 0;
  for (int i = 0; i < MG_TAPS; i++) {
    hidden += mg_saturate(blocker_height(shadows, &receiver, taps[i], penumbra * sqrtf(taps[i][2])) / 0.02F);
  }
  return 1 - hidden / MG_TAPS;
}

static float sample_sky(const MgShadows *shadows, int x, int y, const float (*taps)[3]) {
  const MgProbe *probe = &shadows->probes[y * shadows->width + x];
  float reach = mg_minf(SKY_REACH * shadows->lens.scale, 4096), hidden = 0;
  for (int i = 0; i < MG_TAPS; i++) {
    float radius = 1 + reach * taps[i][2] * (0.3F + 0.7F * taps[i][2]); /* crowded inwards, to find creases */
    int tap_x = (int)((float)x + 0.5F + taps[i][0] * radius), tap_y = (int)((float)y + 0.5F + taps[i][1] * radius);
    if (tap_x < 0 || tap_y < 0 || tap_x >= shadows->width || tap_y >= shadows->height) continue;
    if (!shadows->filled[tap_y * shadows->width + tap_x]) continue;
    vec3s towards = v3_sub(shadows->probes[tap_y * shadows->width + tap_x].position, probe->position);
    float distance = sqrtf(v3_dot(towards, towards)) + 1e-4F;
    float rise = (v3_dot(towards, probe->normal) - 0.001F) / distance - 0.1F;
    hidden += mg_saturate(rise) * mg_saturate(1.25F - distance * (1 / SKY_REACH));
  }
  float by_floor = mg_saturate(1 - (probe->position.y - shadows->floor) / SKY_REACH);
  float floor_share = by_floor * by_floor * (0.3F - 0.3F * probe->normal.y);
  return 1 - hidden * (SKY_STRENGTH / MG_TAPS) - floor_share;
}

void mg_shadows_sample(MgShadows *shadows, size_t first, size_t end) {
  for (int cell = (int)first; cell < (int)end; cell++) {
    if (!shadows->filled[cell]) continue;
    int x = cell % shadows->width, y = cell / shadows->width;
    const float(*taps)[3] = ((const MgShadows *)shadows)->disc[y % 4 * 4 + x % 4];
    MgProbe *probe = &shadows->probes[cell];
    probe->sampled = (MgExposure){sample_key(shadows, probe, taps), sample_sky(shadows, x, y, taps)};
  }
}

/* Near 1 for a probe on the same surface, and near 0 for one in front or behind. */
static inline float kinship(const MgShadows *shadows, const MgProbe *probe, vec3s position, vec3s normal) {
  vec3s apart = v3_sub(probe->position, position);
  float cells = shadows->lens.scale / 8;
  return mg_saturate(1.2F - v3_dot(apart, apart) * cells * cells) *
         mg_saturate(v3_dot(probe->normal, normal) * 2 - 0.6F);
}

void mg_shadows_smooth(MgShadows *shadows, size_t first, size_t end) {
  /* The two ends fall on the same place in the pattern, so together they count once. */
  static const float WINDOW[5] = {0.5F, 1, 1, 1, 0.5F};
  for (int cell = (int)first; cell < (int)end; cell++) {
    if (!shadows->filled[cell]) continue;
    MgProbe *probe = &shadows->probes[cell];
    int left = cell % shadows->width - 2, top = cell / shadows->width - 2;
    float key = 0, sky = 0, total = 1e-6F;
    for (int y = top < 0 ? 0 : top; y < top + 5 && y < shadows->height; y++) {
      for (int x = left < 0 ? 0 : left; x < left + 5 && x < shadows->width; x++) {
        if (!shadows->filled[y * shadows->width + x]) continue;
        const MgProbe *other = &shadows->probes[y * shadows->width + x];
        float weight = WINDOW[x - left] * WINDOW[y - top] * kinship(shadows, other, probe->position, probe->normal);
        key += weight * other->sampled.key;
        sky += weight * other->sampled.sky;
        total += weight;
      }
    }
    probe->smooth = (MgExposure){mg_saturate(key / total), mg_saturate(sky / total)};
  }
}

MgExposure mg_shadows_at(const MgShadows *shadows, const MgSpot *spot) {
  vec3s point = mg_lens_project(&shadows->lens, spot->position);
  float x = mg_clampf(point.x - 0.5F, 0, (float)(shadows->width - 1));
  float y = mg_clampf(point.y - 0.5F, 0, (float)(shadows->height - 1));
  /* A sliver that lies between the probes takes this middling light. */
  float total = 1e-4F, key = 0.7F * total, sky = 0.8F * total;
  for (int row = (int)y; row <= (int)y + 1 && row < shadows->height; row++) {
    for (int column = (int)x; column <= (int)x + 1 && column < shadows->width; column++) {
      if (!shadows->filled[row * shadows->width + column]) continue;
      const MgProbe *probe = &shadows->probes[row * shadows->width + column];
      float weight = (1.01F - fabsf((float)column - x)) * (1.01F - fabsf((float)row - y));
      weight *= kinship(shadows, probe, spot->position, spot->normal) + 0.002F;
      key += weight * probe->smooth.key;
      sky += weight * probe->smooth.sky;
      total += weight;
    }
  }
  return (MgExposure){key / total, sky / total};
}
