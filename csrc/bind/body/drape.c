#include "core/body/drape.h"

#include "bind/bind.h"
#include "bind/module.h"
#include "core/base/maths.h"

static const MgType RELIEF_TYPE = {"morphogen.relief", sizeof(MgRelief), mg_relief_release, NULL, NULL};

static int push_relief(lua_State *L, void *kernel) {
  MgRelief *relief = mg_new_object(L, &RELIEF_TYPE);
  *relief = *(MgRelief *)kernel;
  *(MgRelief *)kernel = (MgRelief){0};
  relief->mesh = NULL;
  return 1;
}

/* relief(mesh, { origin, across, up, outward, scale, radius, wrap?, wrap_foot?, smooth?, only_middle?, with_skin? })
 * -> a task that gives a relief */
static int relief_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgRelief), mg_relief_next, mg_relief_release, push_relief};
  lua_settop(L, 2);
  luaL_checktype(L, 2, LUA_TTABLE);
  MgRelief *relief = mg_new_task(L, &KIND);
  relief->mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  mg_hold(L, 3, 1);
  mg_floats_field(L, 2, "origin", relief->origin, 3);
  mg_floats_field(L, 2, "across", relief->axes[0], 3);
  mg_floats_field(L, 2, "up", relief->axes[1], 3);
  mg_floats_field(L, 2, "outward", relief->axes[2], 3);
  relief->scale = mg_maxf((float)mg_number_field(L, 2, "scale", 1), 1e-6F);
  relief->radius = mg_maxf((float)mg_number_field(L, 2, "radius", 1), 1e-6F);
  relief->wrap = mg_maxf((float)mg_number_field(L, 2, "wrap", 0), 0);
  relief->wrap_foot = (float)mg_number_field(L, 2, "wrap_foot", 0);
  relief->smooth = mg_boolean_field(L, 2, "smooth");
  relief->only_middle = mg_boolean_field(L, 2, "only_middle");
  relief->with_skin = mg_boolean_field(L, 2, "with_skin");
  return 1;
}

/* blank_skinned_mesh(number of targets, vertices to make room for) -> mesh */
static int blank_skinned_mesh(lua_State *L) {
  lua_Integer targets = mg_check_range(L, 1, 0, MG_MAX_TARGETS);
  size_t room = (size_t)mg_check_range(L, 2, 0, MG_MAX_VERTICES / 2);
  MgMesh *mesh = mg_push_mesh(L, MG_MESH_SKIN);
  if (!mg_mesh_reserve(mesh, room, 2 * room)) return mg_no_memory(L);
  for (lua_Integer i = 0; i < targets; i++) {
    if (!mg_mesh_add_target(mesh, false)) return mg_no_memory(L);
  }
  return 1;
}

static size_t listed_index(lua_State *L, int list, size_t place, size_t count) {
  lua_rawgeti(L, list, (lua_Integer)place);
  size_t index = (size_t)mg_check_range(L, -1, 0, (lua_Integer)count - 1);
  lua_pop(L, 1);
  return index;
}

/* drape(mesh, relief, patch, { scale, shear?, uv_mirror?, rigid?, of_skin?, joint }, morphs), where `morphs` is a flat
 * list of slot, from and to. Joints, slots and poses are counted from 0. */
static int drape(lua_State *L) {
  MgMesh *mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  const MgRelief *relief = mg_check_object(L, 2, &RELIEF_TYPE);
  const MgMesh *patch = mg_check_object(L, 3, &MG_MESH_TYPE);
  luaL_argcheck(L, (mesh->attributes & MG_MESH_SKIN) && mesh != patch, 1, "expected another mesh, with a skin");
  luaL_checktype(L, 4, LUA_TTABLE);
  MgLaying laying = {.scale = {1, 1, 1}, .joint = (uint16_t)mg_integer_field(L, 4, "joint", 0, UINT16_MAX)};
  mg_floats_field(L, 4, "scale", laying.scale, 3);
  laying.shear = (float)mg_number_field(L, 4, "shear", 0);
  laying.uv_mirror = (float)mg_number_field(L, 4, "uv_mirror", 0);
  laying.rigid = mg_boolean_field(L, 4, "rigid");
  laying.of_skin = mg_boolean_field(L, 4, "of_skin");
  luaL_checktype(L, 5, LUA_TTABLE);
  laying.morph_count = lua_rawlen(L, 5) / 3;
  luaL_argcheck(L, laying.morph_count <= MG_MAX_TARGETS, 5, "too many morphs");
  for (size_t i = 0; i < laying.morph_count; i++) {
    laying.morphs[i].slot = listed_index(L, 5, 3 * i + 1, mesh->target_count);
    laying.morphs[i].from = listed_index(L, 5, 3 * i + 2, patch->target_count + 1);
    laying.morphs[i].to = listed_index(L, 5, 3 * i + 3, patch->target_count + 1);
  }
  return mg_drape(mesh, relief, patch, &laying) ? 0 : mg_no_memory(L);
}

void mg_open_drape(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"relief", relief_new},
      {"blank_skinned_mesh", blank_skinned_mesh},
      {"drape", drape},
      {NULL, NULL},
  };
  mg_register_type(L, &RELIEF_TYPE);
  luaL_setfuncs(L, FUNCTIONS, 0);
}
