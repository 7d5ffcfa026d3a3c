#include "core/render/surface.h"

#include "core/render/srgb.h"

typedef struct {
  const MgSet *set;
  const MgMaterial *material;
  float uv[2];
  float edges[2][2]; /* of the face, in UV */
  float footprint;
} Lookup;

/* Leaves `rgba` alone where there is no such map. */
static bool sample_map(const Lookup *lookup, int map, float rgba[4]) {
  const MgTexture *texture = mg_material_map(lookup->set, lookup->material, map);
  if (texture) mg_texture_sample(texture, lookup->material->maps[map].wraps, lookup->uv, lookup->footprint, rgba);
  return texture != NULL;
}

static inline vec3s sample_color(const Lookup *lookup, int map) {
  float rgba[4];
  if (!sample_map(lookup, map, rgba)) return v3_all(1);
  for (int i = 0; i < 4; i++) rgba[i] = mg_srgb_decode(rgba[i]);
  return v3_of(rgba);
}

/* What the red channel of a map leaves of an amount. */
static float sample_share(const Lookup *lookup, int map, float amount) {
  float rgba[4];
  return amount > 0 && sample_map(lookup, map, rgba) ? amount * rgba[0] : amount;
}

static float edge_determinant(const Lookup *lookup) {
  return lookup->edges[0][0] * lookup->edges[1][1] - lookup->edges[1][0] * lookup->edges[0][1];
}

/* The tangents come from the face, so a mesh needs none of its own. A map's +Y is up the image. */
static vec3s bend_normal(const Lookup *lookup, const MgSpot *spot, const float texel[4]) {
  const vec3s *positions = lookup->set->positions;
  const uint32_t *corners = spot->face->corners;
  float sign = edge_determinant(lookup) * spot->area < 0 ? -1 : 1;
  vec3s first = v3_scale(v3_sub(positions[corners[1]], positions[corners[0]]), sign);
  vec3s second = v3_scale(v3_sub(positions[corners[2]], positions[corners[0]]), sign);
  vec3s across = v3_unit(v3_along(v3_scale(first, lookup->edges[1][1]), second, -lookup->edges[0][1]));
  vec3s up = v3_unit(v3_along(v3_scale(first, lookup->edges[1][0]), second, -lookup->edges[0][0]));
  vec3s bent = v3_along(v3_scale(spot->normal, 2 * texel[2] - 1), across, 2 * texel[0] - 1);
  return v3_unit(v3_along(bent, up, 2 * texel[1] - 1));
}

void mg_surface_at(const MgSet *set, const MgSpot *spot, float cells, MgSurface *surface) {
  const MgInstance *instance = &set->scene->instances[spot->face->instance];
  const MgMaterial *material = mg_face_material(set, spot->face);
  const MgMesh *mesh = instance->mesh;
  Lookup lookup = {.set = set, .material = material};
  vec3s tint = v3_all(mesh->colors ? 0 : 1);
  const float *uvs[3];
  for (int i = 0; i < 3; i++) {
    size_t vertex = spot->face->corners[i] - instance->first_vertex;
    uvs[i] = mesh->uvs[vertex];
    if (mesh->colors) tint = v3_along(tint, v3_of(mesh->colors[vertex]), spot->weights[i]);
  }
  for (int axis = 0; axis < 2; axis++) {
    lookup.edges[0][axis] = uvs[1][axis] - uvs[0][axis];
    lookup.edges[1][axis] = uvs[2][axis] - uvs[0][axis];
    lookup.uv[axis] =
        uvs[0][axis] + lookup.edges[0][axis] * spot->weights[1] + lookup.edges[1][axis] * spot->weights[2];
  }
  lookup.footprint = fabsf(edge_determinant(&lookup) / spot->area) * cells;

  vec3s color = sample_color(&lookup, MG_MAP_COLOR);
  bool glows_as_painted = material->maps[MG_MAP_EMISSIVE].image == material->maps[MG_MAP_COLOR].image;
  float metal_rough[4] = {1, 1, 1, 1}, bump[4];
  sample_map(&lookup, MG_MAP_METAL_ROUGH, metal_rough);
  surface->material = material;
  surface->albedo = v3_mul(v3_mul(v3_of(material->color), tint), color);
  surface->emission = v3_mul(material->emissive, glows_as_painted ? color : sample_color(&lookup, MG_MAP_EMISSIVE));
  surface->normal = sample_map(&lookup, MG_MAP_NORMAL, bump) ? bend_normal(&lookup, spot, bump) : spot->normal;
  surface->metallic = material->metallic * metal_rough[2];
  surface->roughness = material->roughness * metal_rough[1];
  surface->iridescence = sample_share(&lookup, MG_MAP_IRIDESCENCE, material->iridescence);
  surface->transmission = sample_share(&lookup, MG_MAP_TRANSMISSION, material->transmission);
  surface->exposure = (MgExposure){1, sample_share(&lookup, MG_MAP_OCCLUSION, 1)};
}
