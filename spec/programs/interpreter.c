/* Runs a Lua script with the core linked in, so that a sanitizer sees the whole process: interpreter SCRIPT ARG... */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

int luaopen_morphogen_core(lua_State *L);

int main(int count, char **arguments) {
  if (count < 2) return 2;
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);

  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, arguments[i]);
    lua_rawseti(L, -2, i - 1);
  }
  lua_setglobal(L, "arg");

  int failed = luaL_dofile(L, arguments[1]);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
