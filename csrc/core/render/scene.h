/* What the renderer draws: meshes, each with a material and the matrices that place it. */
#ifndef MG_RENDER_SCENE_H
#define MG_RENDER_SCENE_H

#include "core/image/image.h"
#include "core/mesh/mesh.h"
#include "core/render/space.h"
#include "core/render/texture.h"

#define MG_FARTHEST 1e15F /* beyond this, squares would overflow */

typedef enum { MG_ALPHA_OPAQUE, MG_ALPHA_MASK, MG_ALPHA_BLEND } MgAlphaMode;

enum {
  MG_MAP_COLOR,
  MG_MAP_EMISSIVE,
  MG_MAP_METAL_ROUGH,
  MG_MAP_NORMAL,
  MG_MAP_OCCLUSION,
  MG_MAP_IRIDESCENCE,
  MG_MAP_TRANSMISSION,
  MG_MAP_CLEARCOAT,
  MG_MAP_SHEEN,
  MG_MAP_COUNT
};

typedef struct {
  int image;  /* a place in the scene's images from 1, or 0 for none */
  int uv_set; /* 0 for the mesh's own, which the colour always takes */
  MgSampler sampler;
  float amount; /* a normal map's scale, or the strength of occlusion */
} MgMap;

/* glTF's material, with linear colours, and three terms that only the preview has. */
typedef struct {
  float color[4];
  vec3s emissive, sheen, attenuation;
  MgMap maps[MG_MAP_COUNT];
  MgAlphaMode alpha;
  float alpha_cutoff;
  bool double_sided, unlit;
  float metallic, roughness, specular, anisotropy;
  float clearcoat, clearcoat_roughness, sheen_roughness;
  float transmission;
  float iridescence, film_thickness; /* nanometres */
  float translucency;                /* the share of light that comes through a thin sheet */
  float rim;                         /* the strength of the light from behind */
  float halo;                        /* how thick a haze its emission casts */
} MgMaterial;

/* Three rows of an affine transform. */
typedef struct {
  float rows[3][4];
} MgAffine;

typedef struct {
  const MgMesh *mesh;
  int corners; /* 1 for points, 2 for lines and 3 for triangles */
  size_t material;
  const char *uvs[MG_MAP_COUNT];     /* packed floats, for each map that does not take the mesh's own */
  size_t first_matrix, matrix_count; /* one matrix, or one for each joint */
  bool skinned;
  size_t first_weight, weight_count;   /* of the mesh's morph targets */
  size_t first_vertex, first_triangle; /* counted over the whole scene */
  size_t vertex_count, triangle_count;
} MgInstance;

typedef struct {
  MgHeap *heap;
  MgImage *images; /* borrowed pixels */
  size_t image_count, image_capacity;
  MgMaterial *materials;
  size_t material_count, material_capacity;
  MgAffine *matrices;
  size_t matrix_count, matrix_capacity;
  float *weights;
  size_t weight_count, weight_capacity;
  MgInstance *instances;
  size_t instance_count, instance_capacity;
  size_t vertex_count, triangle_count;
} MgScene;

typedef struct {
  uint32_t corners[3]; /* the scene's vertices, counter-clockwise even under a mirror */
  uint32_t instance;
} MgFace;

bool mg_scene_has_room(const MgScene *scene, const MgMesh *mesh);
/* Gives the instance its first vertex and triangle. False when memory runs out. */
bool mg_scene_add(MgScene *scene, MgInstance instance);
void mg_scene_release(MgScene *scene);

/* Each of these fills the given range of arrays that span the whole scene. `normals` may be NULL. */
void mg_scene_pose(const MgScene *scene, size_t first, size_t end, vec3s *positions, vec3s *normals);
void mg_scene_faces(const MgScene *scene, size_t first, size_t end, MgFace *faces);

#endif
