/* Content's pairs and table.sort, which give the same order in every run. Lua's own do not. */
#include <string.h>

#include "bind/sandbox/sandbox.h"

enum { COMPARISON_WORK = 8 };

/* Whether the value on top of the stack goes strictly before the one under it. */
typedef bool (*Before)(lua_State *S);

typedef struct {
  int from, to; /* the two lists, on the stack */
  Before before;
} Merge;

static void merge_runs(lua_State *S, const Merge *merge, lua_Integer first, lua_Integer middle, lua_Integer end) {
  lua_Integer left = first, right = middle;
  for (lua_Integer i = first; i < end; i++) {
    bool take_right = left == middle;
    if (left < middle && right < end) {
      lua_rawgeti(S, merge->from, left);
      lua_rawgeti(S, merge->from, right);
      take_right = merge->before(S);
      lua_pop(S, 2);
    }
    lua_rawgeti(S, merge->from, take_right ? right++ : left++);
    lua_rawseti(S, merge->to, i);
    mg_charge(S, COMPARISON_WORK);
  }
}

static lua_Integer smaller(lua_Integer a, lua_Integer b) { return a < b ? a : b; }

static void merge_sort(lua_State *S, int list, lua_Integer count, Before before) {
  mg_charge(S, (double)count);
  lua_createtable(S, (int)count, 0);
  Merge merge = {list, lua_gettop(S), before};
  for (lua_Integer width = 1; width < count; width *= 2) {
    for (lua_Integer first = 1; first <= count; first += 2 * width) {
      merge_runs(S, &merge, first, smaller(first + width, count + 1), smaller(first + 2 * width, count + 1));
    }
    merge = (Merge){merge.to, merge.from, before};
  }
  for (lua_Integer i = 1; merge.from != list && i <= count; i++) {
    lua_rawgeti(S, merge.from, i);
    lua_rawseti(S, list, i);
  }
  lua_pop(S, 1);
}

/* Booleans, then numbers, then strings by their bytes. */
static bool key_before(lua_State *S) {
  int type = lua_type(S, -1);
  if (type != lua_type(S, -2)) return type < lua_type(S, -2);
  if (type == LUA_TBOOLEAN) return lua_toboolean(S, -1) < lua_toboolean(S, -2);
  if (type != LUA_TSTRING) return lua_compare(S, -1, -2, LUA_OPLT);
  size_t length, other_length;
  const char *text = lua_tolstring(S, -1, &length), *other = lua_tolstring(S, -2, &other_length);
  int order = memcmp(text, other, length < other_length ? length : other_length);
  return order != 0 ? order < 0 : length < other_length;
}

/* The upvalues are the table, its keys, and how many of them have been visited. */
static int next_sorted(lua_State *S) {
  lua_Integer visited = lua_tointeger(S, lua_upvalueindex(3));
  while (lua_rawgeti(S, lua_upvalueindex(2), ++visited) != LUA_TNIL) {
    lua_pushinteger(S, visited);
    lua_replace(S, lua_upvalueindex(3));
    lua_pushvalue(S, -1);
    if (lua_rawget(S, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(S, 2);
  }
  return 1;
}

int mg_sorted_pairs(lua_State *S) {
  luaL_checktype(S, 1, LUA_TTABLE);
  lua_settop(S, 1);
  lua_newtable(S);
  lua_Integer count = 0;
  for (lua_pushnil(S); lua_next(S, 1); lua_rawseti(S, 2, ++count)) {
    luaL_argcheck(S, !lua_istable(S, -2) && !lua_isfunction(S, -2), 1, "tables and functions have no order as keys");
    lua_copy(S, -2, -1);
  }
  merge_sort(S, 2, count, key_before);
  lua_pushinteger(S, 0);
  lua_pushcclosure(S, next_sorted, 3);
  return 1;
}

static bool value_before(lua_State *S) {
  if (lua_isnil(S, 2)) return lua_compare(S, -1, -2, LUA_OPLT);
  lua_pushvalue(S, 2);
  lua_pushvalue(S, -2);
  lua_pushvalue(S, -4);
  lua_call(S, 2, 1);
  bool before = lua_toboolean(S, -1);
  lua_pop(S, 1);
  return before;
}

int mg_stable_sort(lua_State *S) {
  luaL_checktype(S, 1, LUA_TTABLE);
  if (!lua_isnoneornil(S, 2)) luaL_checktype(S, 2, LUA_TFUNCTION);
  lua_settop(S, 2);
  merge_sort(S, 1, (lua_Integer)lua_rawlen(S, 1), value_before);
  return 0;
}
