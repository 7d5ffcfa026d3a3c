#include "core/render/halo.h"

#include "core/render/blur.h"
#include "core/render/surface.h"

enum { RADIUS = 3 };

void mg_halo_aim(MgHalo *halo, const MgScene *scene, MgLens camera, int width, int height) {
  for (size_t i = 0; i < scene->material_count; i++) halo->shines |= scene->materials[i].halo > 0;
  halo->density = MG_HALO_SIDE / (float)(width > height ? width : height);
  halo->lens = mg_lens_scaled(camera, halo->density);
}

static void gather_cell(MgHalo *halo, const MgRaster *raster, uint32_t face, int x, int y) {
  MgSpot spot;
  mg_raster_spot(raster, face, (float)x + 0.5F, (float)y + 0.5F, &spot);
  MgSurface surface;
  mg_surface_at(raster->set, &spot, 1, &surface);
  float peak = glms_vec3_max(surface.emission), cover = mg_saturatef(3 * peak) * surface.material->halo;
  int cell = y * MG_HALO_SIDE + x;
  for (int i = 0; i < 3; i++) halo->maps[i][cell] = surface.emission.raw[i] / (peak + 1e-6F) * cover;
  halo->maps[3][cell] = cover;
}

static void blur(float *map) {
  for (size_t y = 0; y < MG_HALO_SIDE; y++) mg_blur_line(map + y * MG_HALO_SIDE, 1, MG_HALO_SIDE, RADIUS, 0);
  for (size_t x = 0; x < MG_HALO_SIDE; x++) mg_blur_line(map + x, MG_HALO_SIDE, MG_HALO_SIDE, RADIUS, 0);
}

void mg_halo_gather(MgHalo *halo, const MgRaster *raster) {
  MgTile tile;
  if (!mg_raster_tile(raster, 0, &tile)) return;
  for (int y = 0; y < MG_HALO_SIDE; y++) {
    for (int x = 0; x < MG_HALO_SIDE; x++) {
      if (tile.faces[y][x]) gather_cell(halo, raster, tile.faces[y][x] - 1, x, y);
    }
  }
  for (int i = 0; i < 4; i++) blur(halo->maps[i]);
}

float mg_halo_at(const MgHalo *halo, float x, float y, vec3s *color) {
  float values[4], across = x * halo->density, down = y * halo->density;
  for (int i = 0; i < 4; i++) values[i] = mg_blur_sample(halo->maps[i], MG_HALO_SIDE, across, down);
  if (!(values[3] > 1e-4F)) return 0;
  *color = v3_scale(v3_of(values), 1 / values[3]);
  return mg_saturatef(values[3] * (0.35F + 0.6F * values[3]));
}
