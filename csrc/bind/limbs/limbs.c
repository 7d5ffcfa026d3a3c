#include "bind/limbs/limbs.h"

#include <string.h>

#include "bind/module.h"

/* straight(length, girth) -> one upright limb on the origin */
static int limbs_straight(lua_State *L) {
  MgLimb limb = {
      .length = (float)mg_check_finite(L, 1), .bias = 1, .girth = (float)mg_check_finite(L, 2), .stretch = 1};
  MgLimbs *tree = mg_new_object(L, &MG_LIMBS_TYPE);
  if (!mg_limbs_init(tree, mg_heap(L), 1, 2)) return mg_no_memory(L);
  mg_limbs_add(tree, limb, SIZE_MAX, 1);
  mg_limb_pose(tree, 0);
  return 1;
}

static size_t check_limb(lua_State *L, const MgLimbs *tree) {
  return (size_t)mg_check_range(L, 2, 1, (lua_Integer)tree->count) - 1;
}

/* The frame named by a limb at `index` and a place along it after that. */
static MgLimbFrame check_frame(lua_State *L, int index) {
  const MgLimbs *tree = mg_check_object(L, 1, &MG_LIMBS_TYPE);
  size_t limb = (size_t)mg_check_range(L, index, 1, (lua_Integer)tree->count) - 1;
  return mg_limb_frame(tree, limb, (float)mg_check_finite(L, index + 1));
}

/* limbs:frame(limb, t) -> position, rotation */
static int limbs_frame(lua_State *L) {
  MgLimbFrame frame = check_frame(L, 2);
  mg_push_floats(L, frame.position, 3);
  mg_push_floats(L, frame.rotation, 4);
  return 2;
}

/* limbs:joint(limb, t, parent's limb?, parent's t?) -> its translation and rotation within the parent */
static int limbs_joint(lua_State *L) {
  MgLimbFrame frame = check_frame(L, 2);
  if (!lua_isnoneornil(L, 4)) {
    MgLimbFrame parent = check_frame(L, 4);
    frame = mg_frame_within(&parent, &frame);
  }
  mg_push_floats(L, frame.position, 3);
  mg_push_floats(L, frame.rotation, 4);
  return 2;
}

/* limbs:inverse_binds(a limb for each joint, and its t) -> one list, with sixteen numbers for each */
static int limbs_inverse_binds(lua_State *L) {
  enum { LIMBS = 2, PLACES, LIST, LIMB };
  luaL_checktype(L, LIMBS, LUA_TTABLE);
  luaL_checktype(L, PLACES, LUA_TTABLE);
  lua_settop(L, PLACES);
  lua_Integer count = (lua_Integer)lua_rawlen(L, LIMBS);
  luaL_argcheck(L, count <= UINT16_MAX, LIMBS, "too many joints");
  lua_createtable(L, 16 * (int)count, 0);
  for (lua_Integer joint = 0; joint < count; joint++) {
    lua_rawgeti(L, LIMBS, joint + 1);
    lua_rawgeti(L, PLACES, joint + 1);
    MgLimbFrame frame = check_frame(L, LIMB);
    lua_settop(L, LIST);
    float matrix[4][4];
    mg_frame_inverse(&frame, matrix);
    for (int i = 0; i < 16; i++) {
      lua_pushnumber(L, matrix[i / 4][i % 4]);
      lua_rawseti(L, LIST, 16 * joint + i + 1);
    }
  }
  return 1;
}

/* limbs:swing(limb, t, rest rotation, hinge, degrees, phase, phase added for each metre of X, count)
 *   -> rotations as packed floats, with the first again at the end */
static int limbs_swing(lua_State *L) {
  enum { MOST_KEYS = 64 };
  MgLimbFrame frame = check_frame(L, 2);
  float rest[4], hinge[3], keys[MOST_KEYS + 1][4];
  mg_check_floats(L, 4, rest, 4);
  mg_check_floats(L, 5, hinge, 3);
  size_t count = (size_t)mg_check_range(L, 9, 1, MOST_KEYS);
  double phase = mg_check_finite(L, 7) + mg_check_finite(L, 8) * frame.position[0];
  mg_frame_swing(&frame, rest, hinge, (float)mg_check_finite(L, 6), (float)phase, count, keys);
  memcpy(keys[count], keys[0], sizeof keys[0]);
  lua_pushlstring(L, (const char *)keys, (count + 1) * sizeof keys[0]);
  return 1;
}

/* limbs:scale(limb) -> girth, stretch */
static int limbs_scale(lua_State *L) {
  const MgLimbs *tree = mg_check_object(L, 1, &MG_LIMBS_TYPE);
  const MgLimb *limb = &tree->limbs[check_limb(L, tree)];
  lua_pushnumber(L, limb->girth);
  lua_pushnumber(L, limb->stretch);
  return 2;
}

static void read_stages(lua_State *L, int index, MgBending *bending) {
  lua_getfield(L, index, "stages");
  luaL_checktype(L, -1, LUA_TTABLE);
  bending->stage_count = lua_rawlen(L, -1);
  luaL_argcheck(L, bending->stage_count <= MG_MAX_TARGETS, index, "too many stages");
  for (size_t i = 0; i < bending->stage_count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    bending->stages[i] = mg_check_object(L, -1, &MG_MESH_TYPE);
    luaL_argcheck(L, bending->stages[i]->vertex_count == bending->rest->vertex_count, index, "a stage does not fit");
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  bending->as_targets = !mg_floats_field(L, index, "weights", bending->weights, bending->stage_count);
}

/* limbs:bend(limb, { rest, length, stages, weights?, first_joint?, bones?, into?, copies? }) -> mesh
 * With weights the stages are mixed in, and without they become targets. Only a new mesh can take targets. One that is
 * to hold several copies is given room for them all at once. */
static int limbs_bend(lua_State *L) {
  const MgLimbs *tree = mg_check_object(L, 1, &MG_LIMBS_TYPE);
  size_t limb = check_limb(L, tree);
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_getfield(L, 3, "rest");
  const MgMesh *rest = mg_check_object(L, -1, &MG_MESH_TYPE);
  MgBending bending = {.rest = rest};
  bending.length = (float)mg_number_field(L, 3, "length", 1);
  read_stages(L, 3, &bending);
  bool skinned = mg_boolean_field(L, 3, "first_joint");
  if (skinned) {
    bending.bones = (int)mg_integer_field(L, 3, "bones", 0, MG_MAX_LIMB_STEPS);
    bending.first_joint = (int)mg_integer_field(L, 3, "first_joint", 0, UINT16_MAX - 1 - bending.bones);
  }
  bool is_new = lua_getfield(L, 3, "into") == LUA_TNIL;
  MgMesh *mesh = is_new ? mg_push_mesh(L, skinned ? MG_MESH_SKIN : 0) : mg_check_object(L, -1, &MG_MESH_TYPE);
  luaL_argcheck(L, is_new || !bending.as_targets || bending.stage_count == 0, 3, "only a new mesh takes targets");
  if (is_new && mg_boolean_field(L, 3, "copies")) {
    size_t copies =
        (size_t)mg_integer_field(L, 3, "copies", 1, MG_MAX_VERTICES / (1 + (lua_Integer)rest->vertex_count));
    if (!mg_mesh_reserve(mesh, copies * rest->vertex_count, copies * rest->triangle_count)) return mg_no_memory(L);
  }
  return mg_limb_bend(mesh, tree, limb, &bending) ? 1 : mg_no_memory(L);
}

/* hull(rest mesh, its length) -> bytes */
static int hull_new(lua_State *L) {
  MgHull hull = mg_hull_of(mg_check_object(L, 1, &MG_MESH_TYPE), (float)mg_check_finite(L, 2));
  lua_pushlstring(L, (const char *)&hull, sizeof hull);
  return 1;
}

static void release_limbs(void *object) { mg_limbs_release(object); }

static const luaL_Reg METHODS[] = {
    {"frame", limbs_frame}, {"joint", limbs_joint}, {"swing", limbs_swing}, {"inverse_binds", limbs_inverse_binds},
    {"scale", limbs_scale}, {"bend", limbs_bend},   {NULL, NULL},
};

const MgType MG_LIMBS_TYPE = {"morphogen.limbs", sizeof(MgLimbs), release_limbs, METHODS, NULL};

void mg_open_limbs(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"straight", limbs_straight}, {"hull", hull_new}, {NULL, NULL}};
  mg_register_type(L, &MG_LIMBS_TYPE);
  luaL_setfuncs(L, FUNCTIONS, 0);
  lua_pushinteger(L, MG_HULL_PIECES);
  lua_setfield(L, -2, "HULL_PIECES");
}
