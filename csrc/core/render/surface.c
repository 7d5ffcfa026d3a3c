#include "core/render/surface.h"

#include <string.h>

#include "core/render/srgb.h"

/* Where a spot lies in one set of UVs. */
typedef struct {
  float uv[2];
  float edges[2][2]; /* of the face */
  float footprint;
} Place;

typedef struct {
  const MgSet *set;
  const MgSpot *spot;
  const MgInstance *instance;
  const MgMaterial *material;
  float cells;
  const Place *place; /* in the mesh's own UVs */
} Lookup;

static float edge_determinant(const Place *place) {
  return place->edges[0][0] * place->edges[1][1] - place->edges[1][0] * place->edges[0][1];
}

/* `uvs` is two floats for each vertex of the mesh. */
static inline void find_place(const Lookup *lookup, const char *uvs, Place *place) {
  const MgSpot *spot = lookup->spot;
  float corners[3][2];
  for (int i = 0; i < 3; i++) {
    size_t vertex = spot->face->corners[i] - lookup->instance->first_vertex;
    memcpy(corners[i], uvs + vertex * sizeof corners[i], sizeof corners[i]);
  }
  for (int axis = 0; axis < 2; axis++) {
    float first = corners[1][axis] - corners[0][axis], second = corners[2][axis] - corners[0][axis];
    place->edges[0][axis] = first;
    place->edges[1][axis] = second;
    place->uv[axis] = corners[0][axis] + first * spot->weights[1] + second * spot->weights[2];
  }
  place->footprint = fabsf(edge_determinant(place) / spot->area) * lookup->cells;
}

/* `spare` holds the answer for a map with UVs of its own. */
static inline const Place *place_of(const Lookup *lookup, int map, Place *spare) {
  if (!lookup->instance->uvs[map]) return lookup->place;
  find_place(lookup, lookup->instance->uvs[map], spare);
  return spare;
}

/* Leaves `rgba` alone where there is no such map. */
static inline bool sample_map(const Lookup *lookup, int map, float rgba[4]) {
  const MgTexture *texture = mg_material_map(lookup->set, lookup->material, map);
  if (!texture) return false;
  Place spare;
  const Place *place = place_of(lookup, map, &spare);
  mg_texture_sample(texture, lookup->material->maps[map].sampler, place->uv, place->footprint, rgba);
  return true;
}

static inline vec3s sample_color(const Lookup *lookup, int map) {
  float rgba[4];
  if (!sample_map(lookup, map, rgba)) return v3_all(1);
  for (int i = 0; i < 4; i++) rgba[i] = mg_srgb_decode(rgba[i]);
  return v3_of(rgba);
}

/* What the red channel of a map leaves of an amount. */
static inline float sample_share(const Lookup *lookup, int map, float amount) {
  float rgba[4];
  return amount > 0 && sample_map(lookup, map, rgba) ? amount * rgba[0] : amount;
}

/* The tangents come from the face, so a mesh needs none of its own. A map's +Y is up the image. */
static vec3s bend_normal(const Lookup *lookup, const float texel[4]) {
  const MgSpot *spot = lookup->spot;
  const vec3s *positions = lookup->set->positions;
  const uint32_t *corners = spot->face->corners;
  Place spare;
  const Place *place = place_of(lookup, MG_MAP_NORMAL, &spare);
  float sign = edge_determinant(place) * spot->area < 0 ? -1 : 1;
  vec3s first = v3_scale(v3_sub(positions[corners[1]], positions[corners[0]]), sign);
  vec3s second = v3_scale(v3_sub(positions[corners[2]], positions[corners[0]]), sign);
  vec3s across = v3_unit(v3_along(v3_scale(first, place->edges[1][1]), second, -place->edges[0][1]));
  vec3s up = v3_unit(v3_along(v3_scale(first, place->edges[1][0]), second, -place->edges[0][0]));
  float scale = lookup->material->maps[MG_MAP_NORMAL].amount;
  vec3s bent = v3_along(v3_scale(spot->normal, 2 * texel[2] - 1), across, (2 * texel[0] - 1) * scale);
  return v3_unit(v3_along(bent, up, (2 * texel[1] - 1) * scale));
}

static vec3s vertex_tint(const MgInstance *instance, const MgSpot *spot) {
  if (!instance->mesh->colors) return v3_all(1);
  vec3s tint = v3_all(0);
  for (int i = 0; i < 3; i++) {
    size_t vertex = spot->face->corners[i] - instance->first_vertex;
    tint = v3_along(tint, v3_of(instance->mesh->colors[vertex]), spot->weights[i]);
  }
  return tint;
}

/* It saves a lookup for the soft materials, which all do. */
static bool glows_as_painted(const MgMaterial *material) {
  const MgMap *glow = &material->maps[MG_MAP_EMISSIVE];
  return glow->image == material->maps[MG_MAP_COLOR].image && glow->uv_set == 0;
}

void mg_surface_at(const MgSet *set, const MgSpot *spot, float cells, MgSurface *surface) {
  const MgInstance *instance = &set->scene->instances[spot->face->instance];
  const MgMaterial *material = mg_face_material(set, spot->face);
  Place place;
  const Lookup lookup = {set, spot, instance, material, cells, &place};
  find_place(&lookup, (const char *)instance->mesh->uvs, &place);

  vec3s color = sample_color(&lookup, MG_MAP_COLOR);
  vec3s glow = glows_as_painted(material) ? color : sample_color(&lookup, MG_MAP_EMISSIVE);
  float metal_rough[4] = {1, 1, 1, 1}, bump[4];
  sample_map(&lookup, MG_MAP_METAL_ROUGH, metal_rough);
  float occlusion = material->maps[MG_MAP_OCCLUSION].amount;
  surface->material = material;
  surface->albedo = v3_mul(v3_mul(v3_of(material->color), vertex_tint(instance, spot)), color);
  surface->emission = v3_mul(material->emissive, glow);
  surface->sheen = v3_mul(material->sheen, sample_color(&lookup, MG_MAP_SHEEN));
  surface->normal = sample_map(&lookup, MG_MAP_NORMAL, bump) ? bend_normal(&lookup, bump) : spot->normal;
  surface->metallic = material->metallic * metal_rough[2];
  surface->roughness = material->roughness * metal_rough[1];
  surface->iridescence = sample_share(&lookup, MG_MAP_IRIDESCENCE, material->iridescence);
  surface->transmission = sample_share(&lookup, MG_MAP_TRANSMISSION, material->transmission);
  surface->clearcoat = sample_share(&lookup, MG_MAP_CLEARCOAT, material->clearcoat);
  surface->exposure = (MgExposure){1, 1 - occlusion + sample_share(&lookup, MG_MAP_OCCLUSION, occlusion)};
}
