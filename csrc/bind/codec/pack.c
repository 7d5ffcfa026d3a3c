/* Arrays to bytes. */
#include "core/codec/pack.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "bind/bind.h"
#include "bind/module.h"
#include "core/base/maths.h"
#include "core/codec/base64.h"
#include "core/codec/compact.h"
#include "core/codec/obj.h"

static int push_uvs(lua_State *L, void *kernel) {
  const MgPacker *packer = kernel;
  lua_pushlstring(L, (const char *)packer->bytes, packer->size);
  mg_push_floats(L, packer->bounds.low, 2);
  mg_push_floats(L, packer->bounds.high, 2);
  return 3;
}

/* pack_uvs(mesh) -> task -> the bytes, and their least and greatest */
static int pack_uvs(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgPacker), mg_pack_next, mg_pack_release, push_uvs};
  MgPacker settings = {.mesh = mg_check_object(L, 1, &MG_MESH_TYPE), .array = MG_PACK_UVS};
  *(MgPacker *)mg_new_task(L, &KIND) = settings;
  mg_hold(L, -1, 1);
  return 1;
}

/* In the table on top of the stack. */
static void set_array(lua_State *L, const MgPacker *packed) {
  /* In the order of MgPackedArray. */
  static const char *const NAMES[] = {"positions", "normals", "uvs",     "colors",    "tangents",
                                      "joints",    "weights", "indices", "positions", "normals"};
  lua_pushlstring(L, (const char *)packed->bytes, packed->size);
  lua_setfield(L, -2, NAMES[packed->array]);
  if (packed->array == MG_PACK_POSITIONS || packed->array == MG_PACK_TARGET_POSITIONS) {
    mg_push_floats(L, packed->bounds.low, 3);
    lua_setfield(L, -2, "low");
    mg_push_floats(L, packed->bounds.high, 3);
    lua_setfield(L, -2, "high");
  } else if (packed->array == MG_PACK_UVS) {
    lua_pushboolean(L, mg_minf(packed->bounds.low[0], packed->bounds.low[1]) >= 0 &&
                           mg_maxf(packed->bounds.high[0], packed->bounds.high[1]) <= 1);
    lua_setfield(L, -2, "has_unit_uvs");
  }
}

static int set_arrays(lua_State *L, void *kernel) {
  const MgMeshPacker *all = kernel;
  mg_push_first_held(L, kernel);
  int top = lua_gettop(L);
  for (const MgPacker *packed = all->packed; packed < all->packed + all->count; packed++) {
    if (packed->array >= MG_PACK_TARGET_POSITIONS) {
      luaL_getsubtable(L, top, "targets");
      if (lua_rawgeti(L, -1, (lua_Integer)packed->target + 1) != LUA_TTABLE) {
        lua_createtable(L, 0, 4);
        lua_pushvalue(L, -1);
        lua_rawseti(L, top + 1, (lua_Integer)packed->target + 1);
      }
    }
    set_array(L, packed);
    lua_settop(L, top);
  }
  if (all->next == mg_array_count(all->packer.mesh)) return 1;
  lua_pushinteger(L, (lua_Integer)all->next);
  return 2;
}

/* It has room for every field, because a table that grows is rehashed several times. */
static void push_packed_table(lua_State *L, const MgMesh *mesh, size_t corners) {
  enum { MOST_FIELDS = 16 };
  lua_createtable(L, 0, MOST_FIELDS);
  lua_pushinteger(L, (lua_Integer)mesh->vertex_count);
  lua_setfield(L, -2, "vertex_count");
  lua_pushinteger(L, (lua_Integer)mesh->triangle_count * (lua_Integer)corners);
  lua_setfield(L, -2, "index_count");
  lua_createtable(L, (int)mesh->target_count, 0);
  lua_setfield(L, -2, "targets");
}

/* pack_mesh(mesh, { index_bytes, joint_bytes, joint_count? }, corners, tangents?, table?, first array?)
 *   -> a task that puts arrays in the table, or in a new one -> the table, and the first array of any next task
 * `tangents` is true, or the packed UVs that they are to follow. */
static int pack_mesh(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgMeshPacker), mg_mesh_pack_next, mg_mesh_pack_release, set_arrays};
  enum { MESH = 1, PACKING, CORNERS, TANGENTS, RESULT, FIRST, TASK };
  const MgMesh *mesh = mg_check_object(L, MESH, &MG_MESH_TYPE);
  size_t corners = (size_t)mg_check_range(L, CORNERS, 1, 3);
  luaL_checktype(L, PACKING, LUA_TTABLE);
  lua_settop(L, FIRST);
  bool is_first = !lua_istable(L, RESULT);
  if (is_first) {
    push_packed_table(L, mesh, corners);
    lua_replace(L, RESULT);
  }
  MgMeshPacker *all = mg_new_task(L, &KIND);
  mg_hold(L, TASK, RESULT);
  mg_hold(L, TASK, MESH);
  all->packer = (MgPacker){.mesh = mesh, .corners = corners};
  all->next = is_first ? 0 : (size_t)mg_check_range(L, FIRST, 0, (lua_Integer)mg_array_count(mesh));
  luaL_argcheck(L, all->next != MG_PACK_WEIGHTS, FIRST, "weights are packed with their joints");
  all->index_width = mg_integer_field(L, PACKING, "index_bytes", 2, 4) == 2 ? 2 : 4;
  all->joint_width = (size_t)mg_integer_field(L, PACKING, "joint_bytes", 1, 2);
  if (mg_boolean_field(L, PACKING, "joint_count"))
    all->packer.joint_count =
        (size_t)mg_integer_field(L, PACKING, "joint_count", 1, all->joint_width == 1 ? 256 : 65536);
  all->with_tangents = lua_toboolean(L, TANGENTS);
  if (lua_type(L, TANGENTS) == LUA_TSTRING) {
    luaL_argcheck(L, lua_rawlen(L, TANGENTS) == mesh->vertex_count * sizeof *mesh->uvs, TANGENTS,
                  "expected a UV a vertex");
    all->packer.uvs = lua_tostring(L, TANGENTS);
    mg_hold(L, TASK, TANGENTS);
  }
  return 1;
}

static int push_obj_lines(lua_State *L, void *kernel) {
  const MgObjWriter *writer = kernel;
  lua_pushlstring(L, writer->text, writer->length);
  return 1;
}

static const MgTaskKind OBJ_TASK = {sizeof(MgObjWriter), mg_obj_next, mg_obj_release, push_obj_lines};

/* obj_lines(mesh, earlier vertices, corners) -> task -> text */
static int obj_lines(lua_State *L) {
  MgObjWriter settings = {.mesh = mg_check_object(L, 1, &MG_MESH_TYPE)};
  settings.earlier_vertices = (uint64_t)mg_check_range(L, 2, 0, INT32_MAX);
  settings.corners = (size_t)mg_check_range(L, 3, 1, 3);
  *(MgObjWriter *)mg_new_task(L, &OBJ_TASK) = settings;
  mg_hold(L, -1, 1);
  return 1;
}

/* pack_floats(list of numbers) -> bytes, with 0 for any that no float can hold */
static int pack_floats(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = lua_rawlen(L, 1);
  luaL_Buffer buffer;
  char *bytes = luaL_buffinitsize(L, &buffer, count * sizeof(float));
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    float value = fabs(number) <= FLT_MAX ? (float)number : 0;
    memcpy(bytes + i * sizeof value, &value, sizeof value);
  }
  luaL_pushresultsize(&buffer, count * sizeof(float));
  return 1;
}

/* weights_to_bytes(four packed floats a vertex) -> four bytes a vertex */
static int weights_to_bytes(lua_State *L) {
  size_t size;
  const char *weights = luaL_checklstring(L, 1, &size);
  size_t vertices = size / sizeof(float[4]);
  luaL_Buffer buffer;
  mg_weights_to_bytes((uint8_t *)luaL_buffinitsize(L, &buffer, 4 * vertices), weights, vertices);
  luaL_pushresultsize(&buffer, 4 * vertices);
  return 1;
}

/* floats_to_shorts(packed floats) -> unsigned 16-bit fractions */
static int floats_to_shorts(lua_State *L) {
  size_t size;
  const char *floats = luaL_checklstring(L, 1, &size);
  size_t count = size / sizeof(float);
  luaL_Buffer buffer;
  mg_floats_to_shorts(luaL_buffinitsize(L, &buffer, count * sizeof(uint16_t)), floats, count);
  luaL_pushresultsize(&buffer, count * sizeof(uint16_t));
  return 1;
}

/* gather_nonzero(packed points) -> the 16-bit places of those that are not zero, and those points */
static int gather_nonzero(lua_State *L) {
  size_t size;
  const char *points = luaL_checklstring(L, 1, &size);
  size_t count = size / sizeof(float[3]);
  luaL_argcheck(L, count <= UINT16_MAX + 1, 1, "too many points");
  char *places = mg_push_scratch(L, count, sizeof(uint16_t)), *kept = mg_push_scratch(L, count, sizeof(float[3]));
  count = mg_gather_nonzero(places, kept, points, count);
  lua_pushlstring(L, places, count * sizeof(uint16_t));
  lua_pushlstring(L, kept, count * sizeof(float[3]));
  return 2;
}

enum { MOST_ARRAYS = 8 };

/* interleave(arrays, vertex count, first vertex, last vertex) -> those vertices, counted from 1, each with its share of
 * every array in turn */
static int interleave(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t total = (size_t)mg_check_range(L, 2, 1, MG_MAX_VERTICES), count = lua_rawlen(L, 1), stride = 0;
  size_t first = (size_t)mg_check_range(L, 3, 1, (lua_Integer)total) - 1;
  size_t vertices = (size_t)mg_check_range(L, 4, (lua_Integer)first + 1, (lua_Integer)total) - first;
  const char *arrays[MOST_ARRAYS];
  size_t sizes[MOST_ARRAYS];
  luaL_argcheck(L, count <= MOST_ARRAYS, 1, "too many arrays");
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, 1, (lua_Integer)i + 1) == LUA_TSTRING, 1, "expected strings");
    arrays[i] = lua_tolstring(L, -1, &sizes[i]);
    sizes[i] /= total;
    stride += sizes[i];
  }
  luaL_Buffer buffer;
  char *next = luaL_buffinitsize(L, &buffer, vertices * stride);
  for (size_t vertex = first; vertex < first + vertices; vertex++) {
    for (size_t i = 0; i < count; next += sizes[i++]) memcpy(next, arrays[i] + vertex * sizes[i], sizes[i]);
  }
  luaL_pushresultsize(&buffer, vertices * stride);
  return 1;
}

/* to_base64(bytes) -> text */
static int to_base64(lua_State *L) {
  size_t size;
  const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &size);
  size_t length = (size + 2) / 3 * 4;
  luaL_Buffer buffer;
  mg_base64_encode(luaL_buffinitsize(L, &buffer, length), bytes, size);
  luaL_pushresultsize(&buffer, length);
  return 1;
}

/* from_base64(text) -> bytes; nothing for text that is not base64 */
static int from_base64(lua_State *L) {
  size_t length, size;
  const char *text = luaL_checklstring(L, 1, &length);
  luaL_Buffer buffer;
  if (!mg_base64_decode((uint8_t *)luaL_buffinitsize(L, &buffer, length / 4 * 3 + 2), &size, text, length)) return 0;
  luaL_pushresultsize(&buffer, size);
  return 1;
}

void mg_open_packing(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"pack_mesh", pack_mesh},
      {"pack_uvs", pack_uvs},
      {"obj_lines", obj_lines},
      {"pack_floats", pack_floats},
      {"to_base64", to_base64},
      {"from_base64", from_base64},
      {"interleave", interleave},
      {"weights_to_bytes", weights_to_bytes},
      {"floats_to_shorts", floats_to_shorts},
      {"gather_nonzero", gather_nonzero},
      {NULL, NULL},
  };
  luaL_setfuncs(L, FUNCTIONS, 0);
}
