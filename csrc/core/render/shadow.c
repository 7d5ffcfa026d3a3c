#include "core/render/shadow.h"

#include <string.h>

/* Lengths are in set space, where the model is 1 long. */
static const float MOST_PROBES = 256 * 256;
static const float KEY_SCALE = MG_SHADOW_SIDE / 1.8F; /* holds the framed box however it is turned */
static const float KEY_SPREAD = 0.42F; /* a penumbra's half width for each unit between blocker and receiver */
static const float KEY_SHARPEST = 0.012F, KEY_SOFTEST = 0.09F;
static const float KEY_LIFT = 0.008F; /* off the surface, so that it does not shade itself */
static const float KEY_FADE = 0.02F;  /* a lower blocker hides only part of the light */
static const float SKY_REACH = 0.15F, SKY_STRENGTH = 2.9F;

/* One golden-angle spiral, dealt out among the cells of the pattern. */
static void lay_out_pattern(MgShadows *shadows) {
  for (int cell = 0; cell < MG_PATTERN_CELLS; cell++) {
    int turn = MG_SPREAD_ORDER[cell / 4][cell % 4];
    for (int tap = 0; tap < MG_TAPS; tap++) {
      double sine, cosine;
      mg_sincos_degrees(137.5078 * (tap + MG_TAPS * turn), &sine, &cosine);
      MgTaps *taps = &shadows->pattern[cell];
      taps->x[tap] = (float)cosine;
      taps->y[tap] = (float)sine;
      taps->share[tap] = ((float)(tap * MG_PATTERN_CELLS + turn) + 0.5F) / (MG_TAPS * MG_PATTERN_CELLS);
    }
  }
}

void mg_shadows_aim(MgShadows *shadows, MgLens camera, float floor) {
  vec3s back = MG_KEY_DIRECTION, right = v3_unit(v3_cross(v3(0, 1, 0), back));
  float middle = MG_SHADOW_SIDE / 2.0F;
  shadows->key_lens = (MgLens){right, v3_cross(right, back), back, false, KEY_SCALE, middle, middle};
  shadows->lens = mg_lens_scaled(camera, shadows->density);
  shadows->floor = floor;
  lay_out_pattern(shadows);
}

bool mg_shadows_init(MgShadows *shadows, MgHeap *heap, int width, int height) {
  shadows->density = mg_minf(1, sqrtf(MOST_PROBES / ((float)width * (float)height)));
  shadows->width = (int)ceilf((float)width * shadows->density);
  shadows->height = (int)ceilf((float)height * shadows->density);
  size_t cells = (size_t)shadows->width * (size_t)shadows->height;
  shadows->key_nearness = mg_alloc_zeroed(heap, (size_t)MG_SHADOW_SIDE * MG_SHADOW_SIDE, sizeof(float));
  shadows->nearness = mg_alloc_zeroed(heap, cells, sizeof(float));
  shadows->probes = mg_alloc(heap, cells, sizeof *shadows->probes);
  return shadows->key_nearness && shadows->nearness && shadows->probes;
}

void mg_shadows_release(MgShadows *shadows) {
  mg_free(shadows->key_nearness);
  mg_free(shadows->nearness);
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
      MgSpot spot;
      mg_raster_spot(raster, face - 1, (float)x + 0.5F, (float)y + 0.5F, &spot);
      shadows->nearness[y * shadows->width + x] = tile.nearness[y - tile.top][x - tile.left];
      shadows->probes[y * shadows->width + x] = (MgProbe){.normal = spot.normal};
    }
  }
}

typedef struct {
  vec3s point;          /* in the key's view */
  float gain_x, gain_y; /* the nearness that its own plane gains across a cell */
} Receiver;

static inline float sum_taps(const float values[MG_TAPS]) {
  float lanes[4];
  for (int i = 0; i < 4; i++) lanes[i] = values[i] + values[i + 4] + values[i + 8];
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/* Four at a time, so that the sums are stored as they will be loaded. */
static inline void add_lookups(const float *map, const int cells[MG_TAPS], float *restrict sums) {
  for (int i = 0; i < MG_TAPS; i += 4) {
    float seen[4] = {map[cells[i]], map[cells[i + 1]], map[cells[i + 2]], map[cells[i + 3]]};
    for (int lane = 0; lane < 4; lane++) sums[i + lane] += seen[lane];
  }
}

/* How far the surface that the key sees at each tap stands in front of the receiver's plane. */
static inline void find_blockers(const MgShadows *shadows, Receiver receiver, const MgTaps *restrict taps,
                                 const float *restrict radii, float *restrict heights) {
  int cells[MG_TAPS];
  for (int i = 0; i < MG_TAPS; i++) {
    float across = taps->x[i] * radii[i] * KEY_SCALE, down = taps->y[i] * radii[i] * KEY_SCALE;
    int x = (int)mg_clampf(receiver.point.x + across, 0, MG_SHADOW_SIDE - 1);
    int y = (int)mg_clampf(receiver.point.y + down, 0, MG_SHADOW_SIDE - 1);
    cells[i] = y * MG_SHADOW_SIDE + x;
    heights[i] = -receiver.point.z - KEY_LIFT - mg_maxf(across * receiver.gain_x + down * receiver.gain_y, 0);
  }
  add_lookups(shadows->key_nearness, cells, heights);
}

static float sample_key(const MgShadows *shadows, vec3s position, vec3s normal, const MgTaps *taps) {
  const MgLens *lens = &shadows->key_lens;
  float facing = v3_dot(normal, lens->back);
  float tilt = (facing < 0 ? 1.0F : -1.0F) / (mg_maxf(fabsf(facing), 0.3F) * KEY_SCALE);
  Receiver receiver = {mg_lens_project(lens, v3_along(position, normal, KEY_LIFT * facing)),
                       v3_dot(normal, lens->right) * tilt, v3_dot(normal, lens->down) * tilt};
  float radii[MG_TAPS], heights[MG_TAPS], blocks[MG_TAPS];
  for (int i = 0; i < MG_TAPS; i++) radii[i] = KEY_SOFTEST * taps->share[i];
  find_blockers(shadows, receiver, taps, radii, heights);
  for (int i = 0; i < MG_TAPS; i++) {
    blocks[i] = heights[i] * KEY_SPREAD > mg_maxf(radii[i] - KEY_SHARPEST, 0) ? 1.0F : 0.0F;
    heights[i] *= blocks[i];
  }
  float blockers = sum_taps(blocks);
  if (blockers == 0) return 1;

  float penumbra = mg_clampf(sum_taps(heights) / blockers * KEY_SPREAD, KEY_SHARPEST, KEY_SOFTEST);
  for (int i = 0; i < MG_TAPS; i++) radii[i] = penumbra * sqrtf(taps->share[i]);
  find_blockers(shadows, receiver, taps, radii, heights);
  for (int i = 0; i < MG_TAPS; i++) blocks[i] = mg_saturatef(heights[i] * (1 / KEY_FADE));
  return 1 - sum_taps(blocks) / MG_TAPS;
}

/* Where a probe lies along the camera's axes, from its cell's centre. An empty one lies far behind everything. */
static inline vec3s unproject(const MgLens *lens, float x, float y, float nearness) {
  float distance = 1 / (nearness + 1e-6F), size = distance * (1 / lens->scale);
  return v3((x - lens->center_x) * size, (y - lens->center_y) * size, MG_CAMERA_DISTANCE * (1 - distance));
}

/* `seen` and `normal` are along the camera's axes. */
static float hidden_sky(const MgShadows *shadows, vec3s cell, vec3s seen, vec3s normal, const MgTaps *taps) {
  const MgLens lens = shadows->lens;
  const float width = (float)shadows->width, height = (float)shadows->height, reach = SKY_REACH * lens.scale;
  float columns[MG_TAPS], rows[MG_TAPS], nearness[MG_TAPS] = {0}, hidden[MG_TAPS];
  int cells[MG_TAPS];
  for (int i = 0; i < MG_TAPS; i++) {
    float radius = 1 + reach * taps->share[i] * (0.3F + 0.7F * taps->share[i]); /* crowded inwards, to find creases */
    columns[i] = (float)(int)mg_clampf(cell.x + taps->x[i] * radius, 0, width - 1);
    rows[i] = (float)(int)mg_clampf(cell.y + taps->y[i] * radius, 0, height - 1);
    cells[i] = (int)(rows[i] * width + columns[i]);
  }
  add_lookups(shadows->nearness, cells, nearness);
  for (int i = 0; i < MG_TAPS; i++) {
    vec3s other = unproject(&lens, columns[i] + 0.5F, rows[i] + 0.5F, nearness[i]);
    float dx = other.x - seen.x, dy = other.y - seen.y, dz = other.z - seen.z;
    float distance = sqrtf(dx * dx + dy * dy + dz * dz) + 1e-4F;
    float rise = (dx * normal.x + dy * normal.y + dz * normal.z - 0.001F) / distance - 0.06F;
    hidden[i] = mg_saturatef(rise) * mg_saturatef(1.25F - distance * (1 / SKY_REACH));
  }
  return sum_taps(hidden) * (SKY_STRENGTH / MG_TAPS);
}

void mg_shadows_sample(MgShadows *shadows, size_t first, size_t end) {
  const MgLens *lens = &shadows->lens;
  for (int cell = (int)first; cell < (int)end; cell++) {
    if (shadows->nearness[cell] == 0) continue;
    int x = cell % shadows->width, y = cell / shadows->width;
    const MgTaps *taps = &shadows->pattern[y % 4 * 4 + x % 4];
    vec3s centre = v3((float)x + 0.5F, (float)y + 0.5F, 0), normal = shadows->probes[cell].normal;
    vec3s seen = unproject(lens, centre.x, centre.y, shadows->nearness[cell]);
    vec3s position = v3_along(v3_along(v3_scale(lens->right, seen.x), lens->down, seen.y), lens->back, seen.z);
    vec3s seen_normal = v3(v3_dot(normal, lens->right), v3_dot(normal, lens->down), v3_dot(normal, lens->back));
    float by_floor = mg_saturatef(1 - (position.y - shadows->floor) / SKY_REACH);
    float hidden = hidden_sky(shadows, centre, seen, seen_normal, taps) + by_floor * by_floor * 0.3F * (1 - normal.y);
    shadows->probes[cell].exposure = (MgExposure){sample_key(shadows, position, normal, taps), 1 - hidden};
  }
}

/* 1 for probes on one surface, and 0 where one stands some cells in front of the other. */
static inline float kinship(const MgShadows *shadows, float nearness, float other) {
  return mg_saturatef(1.5F - fabsf(nearness - other) * (shadows->lens.scale * (MG_CAMERA_DISTANCE / 6)));
}

void mg_shadows_smooth(MgShadows *shadows, size_t first, size_t end, bool down) {
  /* The two ends fall on the same place in the pattern, so together they count once. */
  static const float WINDOW[5] = {0.5F, 1, 1, 1, 0.5F};
  const int stride = down ? shadows->width : 1, length = down ? shadows->height : shadows->width;
  for (int cell = (int)first; cell < (int)end; cell++) {
    if (shadows->nearness[cell] == 0) continue;
    MgProbe *probe = &shadows->probes[cell];
    int place = down ? cell / shadows->width : cell % shadows->width;
    float key = 0, sky = 0, total = 1e-6F;
    for (int offset = mg_max_int(-2, -place); offset <= 2 && place + offset < length; offset++) {
      int at = cell + offset * stride;
      if (shadows->nearness[at] == 0) continue;
      const MgProbe *other = &shadows->probes[at];
      MgExposure exposure = down ? other->half_smoothed : other->exposure;
      float alike = mg_saturatef(v3_dot(probe->normal, other->normal) * 2 - 0.6F);
      float weight = WINDOW[offset + 2] * alike * kinship(shadows, shadows->nearness[cell], shadows->nearness[at]);
      key += weight * exposure.key;
      sky += weight * exposure.sky;
      total += weight;
    }
    *(down ? &probe->exposure : &probe->half_smoothed) = (MgExposure){key / total, sky / total};
  }
}

MgExposure mg_shadows_at(const MgShadows *shadows, vec3s position) {
  vec3s point = mg_lens_project(&shadows->lens, position);
  float x = mg_clampf(point.x - 0.5F, 0, (float)(shadows->width - 1));
  float y = mg_clampf(point.y - 0.5F, 0, (float)(shadows->height - 1));
  int left = (int)x, top = (int)y, corner = top * shadows->width + left;
  int right = left + 1 < shadows->width ? 1 : 0, below = top + 1 < shadows->height ? shadows->width : 0;
  float across = x - (float)left, down = y - (float)top;
  const int cells[4] = {corner, corner + right, corner + below, corner + below + right};
  const float shares[4] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down};
  /* A sliver that lies between the probes takes this middling light. */
  float total = 1e-4F, key = 0.7F * total, sky = 0.8F * total;
  for (int i = 0; i < 4; i++) {
    float nearness = shadows->nearness[cells[i]];
    if (nearness == 0) continue;
    float weight = (shares[i] + 0.01F) * (kinship(shadows, nearness, point.z) + 0.002F);
    key += weight * shadows->probes[cells[i]].exposure.key;
    sky += weight * shadows->probes[cells[i]].exposure.sky;
    total += weight;
  }
  return (MgExposure){mg_saturatef(key / total), mg_saturatef(sky / total)};
}
