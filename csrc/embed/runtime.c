#include "embed/runtime.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

int luaopen_morphogen_core(lua_State *L);
int luaopen_lpeg(lua_State *L);

enum { COLLECTOR_PAUSE_PERCENT = 300, COLLECTOR_STEP_MULTIPLIER = 4, COLLECTOR_STEP_LOG2_BYTES = 11 };

/* bundled(path) -> a file's bytes, or nothing */
static int read_bundled(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  for (const MgBundledFile *file = MG_BUNDLE; file->path; file++) {
    if (strcmp(file->path, path) != 0) continue;
    lua_pushlstring(L, file->bytes, file->size);
    return 1;
  }
  return 0;
}

void mg_open_runtime(lua_State *L) {
  static const luaL_Reg LIBRARIES[] = {
      {LUA_GNAME, luaopen_base},          {LUA_LOADLIBNAME, luaopen_package},
      {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
      {LUA_STRLIBNAME, luaopen_string},   {LUA_MATHLIBNAME, luaopen_math},
      {LUA_UTF8LIBNAME, luaopen_utf8},    {NULL, NULL},
  };
  int top = lua_gettop(L);
  for (const luaL_Reg *library = LIBRARIES; library->name; library++) luaL_requiref(L, library->name, library->func, 1);
  luaL_requiref(L, "lpeg", luaopen_lpeg, 0);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);

  lua_pushcfunction(L, read_bundled);
  lua_pushliteral(L, "embed/boot.lua");
  lua_call(L, 1, 1);
  if (luaL_loadbuffer(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=boot") != LUA_OK) lua_error(L);
  lua_pushcfunction(L, read_bundled);
  lua_call(L, 1, 0);
  lua_settop(L, top);
  /* The generational collector would stall a frame with each major collection, and would keep a model that has grown
   * old long after its release. With this long a pause, the incremental one costs no more time. At Lua's usual
   * multiplier of 100, one large string would make it finish a whole cycle within a frame, and below 4 its
   * finalizers fall behind a host that drops many small objects. The steps are short, since collector.c fits them
   * into calls that take microseconds. */
  lua_gc(L, LUA_GCINC, COLLECTOR_PAUSE_PERCENT, COLLECTOR_STEP_MULTIPLIER, COLLECTOR_STEP_LOG2_BYTES);
}

void mg_require(lua_State *L, const char *name) {
  lua_getglobal(L, "require");
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
}
