/* Reading the flat lists that the grammar's Lua side compiles. */
#include <float.h>
#include <math.h>

#include "bind/grammar/grammar.h"

size_t mg_push_list_field(lua_State *L, int index, const char *name) {
  int type = lua_getfield(L, index, name);
  if (type != LUA_TTABLE && type != LUA_TNIL) luaL_error(L, "%s: expected a list", name);
  return lua_rawlen(L, -1);
}

lua_Integer mg_integer_item(lua_State *L, size_t place, lua_Integer low, lua_Integer high) {
  int is_integer;
  lua_rawgeti(L, -1, (lua_Integer)place + 1);
  lua_Integer value = lua_tointegerx(L, -1, &is_integer);
  if (!is_integer || value < low || value > high) luaL_error(L, "expected integers from %I to %I", low, high);
  lua_pop(L, 1);
  return value;
}

double mg_number_item(lua_State *L, size_t place) {
  int is_number;
  lua_rawgeti(L, -1, (lua_Integer)place + 1);
  double value = lua_tonumberx(L, -1, &is_number);
  if (!is_number || !(fabs(value) <= DBL_MAX)) luaL_error(L, "expected finite numbers");
  lua_pop(L, 1);
  return value;
}

void mg_check_brackets(lua_State *L, const MgModule *modules, size_t count) {
  ptrdiff_t depth = 0;
  for (size_t i = 0; i < count && depth >= 0; i++) {
    depth += (mg_symbol(modules[i]) == MG_OPEN) - (mg_symbol(modules[i]) == MG_CLOSE);
  }
  if (depth != 0) luaL_error(L, "the brackets do not balance");
}
