/* What every build does to hundreds of small tables, and Lua can only do by growing one or by making text.
 * Tables are read raw. */
#include "bind/bind.h"
#include "bind/module.h"
#include "core/base/digest.h"
#include "core/base/random.h"

enum { DEEPEST = 100, SLOTS_PER_LEVEL = 4 };

/* copy_table(table) -> a shallow copy, made at its full size at once */
static int copy_table(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  int entries = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) entries++;
  size_t length = lua_rawlen(L, 1);
  int items = length <= (size_t)entries ? (int)length : 0;
  lua_createtable(L, items, entries - items);
  for (lua_pushnil(L); lua_next(L, 1); lua_rawset(L, 2)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  return 1;
}

static uint64_t digest_value(lua_State *L, int index, int depth);

/* Entries are summed, so their order does not matter. */
static uint64_t digest_table(lua_State *L, int table, int depth) {
  if (depth == DEEPEST) luaL_error(L, "tables nest too deeply");
  luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
  uint64_t sum = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    sum += mg_key_at(digest_value(L, -2, depth + 1), digest_value(L, -1, depth + 1));
  }
  return sum;
}

static uint64_t digest_value(lua_State *L, int index, int depth) {
  int type = lua_type(L, index);
  union {
    lua_Number number;
    uint64_t bits;
  } content = {.bits = 0};
  if (type == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    return mg_digest(0, text, length);
  }
  if (lua_isinteger(L, index)) return mg_scramble((uint64_t)lua_tointeger(L, index) + MG_GOLDEN);
  switch (type) {
    case LUA_TNUMBER: content.number = lua_tonumber(L, index); break;
    case LUA_TBOOLEAN: content.bits = (uint64_t)lua_toboolean(L, index); break;
    case LUA_TTABLE: content.bits = digest_table(L, lua_absindex(L, index), depth); break;
    default: content.bits = (uintptr_t)lua_topointer(L, index); break;
  }
  return mg_key_at((uint64_t)type, content.bits);
}

/* digest_data(plain data) -> an integer that tells it from other data, as a key for a cache */
static int digest_data(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)digest_value(L, 1, 0));
  return 1;
}

void mg_open_tables(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"copy_table", copy_table}, {"digest_data", digest_data}, {NULL, NULL}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}
