/* A solid is { floor_blend, detail, { from, to?, radii, blend, slack, joints }... }, with joints counted from 0. */
#include "bind/bind.h"
#include "bind/module.h"
#include "core/base/maths.h"
#include "core/body/nets.h"
#include "core/body/refit.h"
#include "core/body/skin_weights.h"
#include "core/body/swell.h"
#include "core/body/twins.h"

/* The smallest length that keeps every division finite. */
#define SHORTEST 1e-5F

static float length_field(lua_State *L, int index, const char *name) {
  return mg_maxf((float)mg_number_field(L, index, name, 0), SHORTEST);
}

static void read_joints(lua_State *L, int index, MgShape *shape) {
  size_t count = lua_getfield(L, index, "joints") == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
  if (count < 1 || count > MG_MAX_SHAPE_JOINTS) luaL_error(L, "a shape has 1 to %d joints", MG_MAX_SHAPE_JOINTS);
  float joints[MG_MAX_SHAPE_JOINTS];
  mg_check_floats(L, -1, joints, count);
  for (size_t i = 0; i < count; i++) shape->joints[i] = (uint16_t)mg_clampf(joints[i], 0, UINT16_MAX);
  shape->joint_count = count;
  lua_pop(L, 1);
}

static void read_shape(lua_State *L, int index, MgShape *shape) {
  luaL_checktype(L, index, LUA_TTABLE);
  mg_floats_field(L, index, "from", shape->from, 3);
  shape->is_cone = mg_floats_field(L, index, "to", shape->to, 3);
  mg_floats_field(L, index, "radii", shape->radii, shape->is_cone ? 2 : 3);
  for (int axis = 0; axis < 3; axis++) shape->radii[axis] = mg_maxf(shape->radii[axis], SHORTEST);
  shape->blend = length_field(L, index, "blend");
  shape->slack = (float)mg_number_field(L, index, "slack", 0);
  read_joints(L, index, shape);
}

static void read_solid(lua_State *L, int index, MgSolid *solid) {
  luaL_checktype(L, index, LUA_TTABLE);
  solid->count = lua_rawlen(L, index);
  luaL_argcheck(L, solid->count >= 1 && solid->count <= MG_MAX_SHAPES, index, "too few or too many shapes");
  solid->floor_blend = length_field(L, index, "floor_blend");
  solid->detail = length_field(L, index, "detail");
  for (size_t i = 0; i < solid->count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    read_shape(L, lua_gettop(L), &solid->shapes[i]);
    lua_pop(L, 1);
  }
}

static float check_length(lua_State *L, int index) { return mg_maxf((float)mg_check_finite(L, index), SHORTEST); }

/* mesh_solid(solid, cell) -> a task that gives a mesh, or nil if the cell is too small for the solid */
static int mesh_solid(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgNets), mg_nets_next, mg_nets_release, mg_push_first_held};
  lua_settop(L, 2);
  MgNets *nets = mg_new_task(L, &KIND);
  read_solid(L, 1, &nets->solid);
  nets->cell = check_length(L, 2);
  if (!mg_nets_lay_grid(nets)) return 0;
  nets->mesh = mg_push_mesh(L, 0);
  mg_hold(L, 3, -1);
  lua_settop(L, 3);
  return 1;
}

/* skin_weights(mesh, solid, reach) -> a task that fills in the mesh's skin, and gives a grid of its occlusion */
static int skin_weights(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgSkinWeights), mg_skin_weights_next, NULL, mg_push_first_held};
  lua_settop(L, 3);
  MgMesh *mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  luaL_argcheck(L, mesh->joints, 1, "expected a mesh with a skin");
  MgSkinWeights *skinning = mg_new_task(L, &KIND);
  read_solid(L, 2, &skinning->solid);
  skinning->reach = check_length(L, 3);
  skinning->mesh = mesh;
  skinning->occlusion = mg_push_grid(L, (lua_Integer)mesh->vertex_count, 1)->values;
  mg_hold(L, 4, -1);
  mg_hold(L, 4, 1);
  lua_settop(L, 4);
  return 1;
}

/* find_twins(mesh, tolerance) -> a task that gives a grid of each vertex's leader */
static int find_twins(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgTwins), mg_twins_next, mg_twins_release, mg_push_first_held};
  lua_settop(L, 2);
  MgTwins *twins = mg_new_task(L, &KIND);
  twins->mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  twins->tolerance = (float)mg_check_finite(L, 2);
  twins->leaders = mg_push_grid(L, (lua_Integer)twins->mesh->vertex_count, 1)->values;
  mg_hold(L, 3, -1);
  mg_hold(L, 3, 1);
  lua_settop(L, 3);
  return 1;
}

/* refit_to_solid(mesh, from, to, reach, leaders?) -> a task that gives a new mesh */
static int refit_to_solid(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgRefit), mg_refit_next, mg_refit_release, mg_push_first_held};
  lua_settop(L, 5);
  const MgMesh *source = mg_check_object(L, 1, &MG_MESH_TYPE);
  MgRefit *refit = mg_new_task(L, &KIND);
  read_solid(L, 2, &refit->from);
  read_solid(L, 3, &refit->to);
  luaL_argcheck(L, refit->from.count == refit->to.count, 3, "expected the same shapes");
  refit->reach = check_length(L, 4);
  refit->source = source;
  refit->mesh = mg_push_mesh(L, source->attributes & MG_MESH_SKIN);
  mg_hold(L, 6, -1);
  mg_hold(L, 6, 1);
  if (!lua_isnil(L, 5)) refit->leaders = mg_hold_vertex_column(L, 6, 5, source);
  lua_settop(L, 6);
  return 1;
}

static void read_spared(lua_State *L, int list, MgSwell *kernel) {
  luaL_checktype(L, list, LUA_TTABLE);
  luaL_argcheck(L, lua_rawlen(L, list) <= MG_MOST_SPARED, list, "too many spared patches");
  kernel->spared_count = lua_rawlen(L, list);
  for (size_t i = 0; i < kernel->spared_count; i++) {
    lua_rawgeti(L, list, (lua_Integer)i + 1);
    int patch = lua_gettop(L);
    luaL_checktype(L, patch, LUA_TTABLE);
    mg_floats_field(L, patch, "origin", kernel->spared[i].origin, 3);
    mg_floats_field(L, patch, "axis", kernel->spared[i].axis, 3);
    kernel->spared[i].radius = length_field(L, patch, "radius");
    lua_pop(L, 1);
  }
}

/* swell(mesh, solid, focus, { { origin, axis, radius }, ... }) -> a task that moves the mesh's own vertices */
static int swell(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgSwell), mg_swell_next, NULL, mg_push_first_held};
  lua_settop(L, 4);
  MgSwell *kernel = mg_new_task(L, &KIND);
  kernel->mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  mg_hold(L, 5, 1);
  read_solid(L, 2, &kernel->solid);
  mg_check_floats(L, 3, kernel->focus, 3);
  read_spared(L, 4, kernel);
  lua_settop(L, 5);
  return 1;
}

void mg_open_solids(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"mesh_solid", mesh_solid}, {"skin_weights", skin_weights},
      {"find_twins", find_twins}, {"refit_to_solid", refit_to_solid},
      {"swell", swell},           {NULL, NULL},
  };
  luaL_setfuncs(L, FUNCTIONS, 0);
}
