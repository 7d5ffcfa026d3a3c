/* A scene is filled a piece at a time, so that a job can yield in between. Its lists count from 1. */
#include "bind/render/render.h"

static MgScene *check_scene(lua_State *L) {
  MgBoundScene *bound = mg_check_object(L, 1, &MG_SCENE_TYPE);
  luaL_argcheck(L, !bound->in_use, 1, "the scene is being drawn");
  return &bound->scene;
}

static int push_count(lua_State *L, size_t count) {
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

/* scene() */
static int scene_new(lua_State *L) {
  MgBoundScene *bound = mg_new_object(L, &MG_SCENE_TYPE);
  bound->scene.heap = mg_heap(L);
  return 1;
}

/* scene:add_image(image) -> its place */
static int scene_add_image(lua_State *L) {
  MgScene *scene = check_scene(L);
  const MgImage *image = mg_check_object(L, 2, &MG_IMAGE_TYPE);
  mg_hold(L, 1, 2);
  if (!mg_reserve(scene->heap, &scene->images, &scene->image_capacity, scene->image_count + 1, sizeof *image)) {
    return mg_no_memory(L);
  }
  scene->images[scene->image_count++] = *image;
  return push_count(L, scene->image_count);
}

static float share_field(lua_State *L, const char *name, float fallback) {
  return mg_saturatef((float)mg_number_field(L, 2, name, fallback));
}

static MgWrap wrap_field(lua_State *L, int index, const char *name) {
  static const char *const WRAPS[] = {"repeat", "clamp", "mirror", NULL};
  lua_getfield(L, index, name);
  return (MgWrap)luaL_checkoption(L, -1, "repeat", WRAPS);
}

static void read_maps(lua_State *L, const MgScene *scene, MgMaterial *material) {
  static const char *const NAMES[MG_MAP_COUNT] = {"color_image",       "emissive_image",  "metal_rough_image",
                                                  "normal_image",      "occlusion_image", "iridescence_image",
                                                  "transmission_image"};
  int index = lua_gettop(L) + 1;
  for (int i = 0; i < MG_MAP_COUNT; i++) {
    if (lua_getfield(L, 2, NAMES[i]) == LUA_TTABLE) {
      MgMap *map = &material->maps[i];
      map->image = (int)mg_integer_field(L, index, "place", 1, (lua_Integer)scene->image_count);
      map->wraps[0] = wrap_field(L, index, "wrap_u");
      map->wraps[1] = wrap_field(L, index, "wrap_v");
    }
    lua_settop(L, index - 1);
  }
}

/* scene:add_material(fields) -> its place. Each image is given as { place, wrap_u, wrap_v }. */
static int scene_add_material(lua_State *L) {
  static const char *const ALPHA_MODES[] = {"opaque", "mask", "blend", NULL};
  MgScene *scene = check_scene(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_getfield(L, 2, "alpha");
  MgMaterial material = {.color = {1, 1, 1, 1}, .attenuation = v3_all(1)};
  material.alpha = (MgAlphaMode)luaL_checkoption(L, -1, "opaque", ALPHA_MODES);
  material.alpha_cutoff = share_field(L, "alpha_cutoff", 0.5F);
  material.double_sided = mg_boolean_field(L, 2, "double_sided");
  material.unlit = mg_boolean_field(L, 2, "unlit");
  material.metallic = share_field(L, "metallic", 0);
  material.roughness = share_field(L, "roughness", 1);
  material.specular = share_field(L, "specular", 1);
  material.anisotropy = share_field(L, "anisotropy", 0);
  material.clearcoat = share_field(L, "clearcoat", 0);
  material.clearcoat_roughness = share_field(L, "clearcoat_roughness", 0);
  material.sheen_roughness = share_field(L, "sheen_roughness", 0);
  material.transmission = share_field(L, "transmission", 0);
  material.iridescence = share_field(L, "iridescence", 0);
  material.film_thickness = (float)mg_number_field(L, 2, "film_thickness", 400);
  material.translucency = share_field(L, "translucency", 0);
  material.halo = share_field(L, "halo", 0);
  material.rim = share_field(L, "rim", 1);
  mg_floats_field(L, 2, "color", material.color, 4);
  mg_floats_field(L, 2, "emissive", material.emissive.raw, 3);
  mg_floats_field(L, 2, "sheen_color", material.sheen.raw, 3);
  mg_floats_field(L, 2, "attenuation_color", material.attenuation.raw, 3);
  read_maps(L, scene, &material);

  size_t needed = scene->material_count + 1;
  if (!mg_reserve(scene->heap, &scene->materials, &scene->material_capacity, needed, sizeof material)) {
    return mg_no_memory(L);
  }
  scene->materials[scene->material_count++] = material;
  return push_count(L, scene->material_count);
}

/* scene:add_matrix(four columns of four numbers) -> its place */
static int scene_add_matrix(lua_State *L) {
  MgScene *scene = check_scene(L);
  MgAffine matrix;
  float columns[16];
  mg_check_floats(L, 2, columns, 16);
  for (int i = 0; i < 12; i++) matrix.rows[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
  if (!mg_reserve(scene->heap, &scene->matrices, &scene->matrix_capacity, scene->matrix_count + 1, sizeof matrix)) {
    return mg_no_memory(L);
  }
  scene->matrices[scene->matrix_count++] = matrix;
  return push_count(L, scene->matrix_count);
}

static void read_weights(lua_State *L, int index, MgScene *scene, MgInstance *instance) {
  size_t given = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
  instance->first_weight = scene->weight_count;
  instance->weight_count = given < instance->mesh->target_count ? given : instance->mesh->target_count;
  if (instance->weight_count == 0) return;
  size_t needed = scene->weight_count + instance->weight_count;
  if (!mg_reserve(scene->heap, &scene->weights, &scene->weight_capacity, needed, sizeof(float))) mg_no_memory(L);
  mg_check_floats(L, index, scene->weights + instance->first_weight, instance->weight_count);
  scene->weight_count = needed;
}

/* scene:add_mesh(mesh, material, first matrix, joints or 0, morph weights?) -> false when it would pass a limit */
static int scene_add_mesh(lua_State *L) {
  MgScene *scene = check_scene(L);
  const MgMesh *mesh = mg_check_object(L, 2, &MG_MESH_TYPE);
  MgInstance instance = {.mesh = mesh, .vertex_count = mesh->vertex_count, .triangle_count = mesh->triangle_count};
  instance.material = (size_t)mg_check_range(L, 3, 1, (lua_Integer)scene->material_count) - 1;
  instance.first_matrix = (size_t)mg_check_range(L, 4, 1, (lua_Integer)scene->matrix_count) - 1;
  size_t joints = (size_t)mg_check_range(L, 5, 0, (lua_Integer)(scene->matrix_count - instance.first_matrix));
  instance.skinned = joints > 0 && mesh->joints;
  instance.matrix_count = instance.skinned ? joints : 1;
  instance.first_vertex = scene->vertex_count;
  instance.first_triangle = scene->triangle_count;
  bool fits = scene->vertex_count + mesh->vertex_count <= MG_MAX_VERTICES &&
              scene->triangle_count + mesh->triangle_count <= MG_MAX_TRIANGLES;
  if (fits && mesh->triangle_count > 0) {
    read_weights(L, 6, scene, &instance);
    mg_hold(L, 1, 2);
    size_t needed = scene->instance_count + 1;
    if (!mg_reserve(scene->heap, &scene->instances, &scene->instance_capacity, needed, sizeof instance)) {
      return mg_no_memory(L);
    }
    scene->instances[scene->instance_count++] = instance;
    scene->vertex_count += mesh->vertex_count;
    scene->triangle_count += mesh->triangle_count;
  }
  lua_pushboolean(L, fits);
  return 1;
}

static void release_scene(void *object) { mg_scene_release(&((MgBoundScene *)object)->scene); }

static const luaL_Reg METHODS[] = {{"add_image", scene_add_image},
                                   {"add_material", scene_add_material},
                                   {"add_matrix", scene_add_matrix},
                                   {"add_mesh", scene_add_mesh},
                                   {NULL, NULL}};

const MgType MG_SCENE_TYPE = {"morphogen.scene", sizeof(MgBoundScene), release_scene, METHODS, NULL};

void mg_open_scene(lua_State *L) {
  mg_register_type(L, &MG_SCENE_TYPE);
  lua_pushcfunction(L, scene_new);
  lua_setfield(L, -2, "scene");
}
