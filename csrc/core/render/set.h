/* The posed scene in set space, where the framed box is centred on the origin with a longest side of 1, and the
 * camera is on the +Z side. The model turns on the set, so the lights and every distance are constants. */
#ifndef MG_RENDER_SET_H
#define MG_RENDER_SET_H

#include "core/render/scene.h"

#define MG_CAMERA_DISTANCE 3.7F
#define MG_KEY_DIRECTION v3(-0.4954F, 0.6143F, 0.6143F) /* towards the main light */

typedef struct {
  const MgScene *scene;
  MgTexture *textures; /* one for each of the scene's images */
  size_t texture_count;
  vec3s *positions, *normals;
  MgFace *faces;
} MgSet;

/* Maps the set to a picture: x and y in cells, and z as a nearness that is above 0 and linear across the picture. */
typedef struct {
  vec3s right, down, back;
  bool perspective;
  float scale, center_x, center_y;
} MgLens;

static inline vec3s mg_lens_project(const MgLens *lens, vec3s point) {
  float ahead = v3_dot(point, lens->back);
  float nearness = lens->perspective ? MG_CAMERA_DISTANCE / (MG_CAMERA_DISTANCE - ahead) : MG_CAMERA_DISTANCE + ahead;
  float scale = lens->perspective ? lens->scale * nearness : lens->scale;
  return v3(lens->center_x + v3_dot(point, lens->right) * scale, lens->center_y + v3_dot(point, lens->down) * scale,
            nearness);
}

/* The same view with `factor` times as many cells each way. */
static inline MgLens mg_lens_scaled(MgLens lens, float factor) {
  lens.scale *= factor;
  lens.center_x *= factor;
  lens.center_y *= factor;
  return lens;
}

static inline const MgMaterial *mg_face_material(const MgSet *set, const MgFace *face) {
  return &set->scene->materials[set->scene->instances[face->instance].material];
}

/* NULL where the material has no such map. */
static inline const MgTexture *mg_material_map(const MgSet *set, const MgMaterial *material, int map) {
  return material->maps[map].image ? &set->textures[material->maps[map].image - 1] : NULL;
}

#endif
