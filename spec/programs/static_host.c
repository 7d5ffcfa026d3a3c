/* A host with morphogen, LPeg and all their files linked in. It has no io, os, debug or lfs, and reads no file. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

int luaopen_morphogen_core(lua_State *L);
int luaopen_lpeg(lua_State *L);

/* A Lua chunk that returns the files by path; spec/programs/bundle.lua writes it. */
extern const unsigned char BUNDLE[];
extern const size_t BUNDLE_SIZE;

static const char *const SCRIPT =
    "local archive = ...\n"
    "loadfile, dofile, package.path, package.cpath = nil, nil, '', ''\n"
    "package.searchers = { function(name)\n"
    "  local stem = name:gsub('%.', '/')\n"
    "  local source = archive[stem .. '.lua'] or archive[stem .. '/init.lua']\n"
    "  return source and assert(load(source, '@' .. stem))\n"
    "end }\n"
    "local mg = require('morphogen').new { base = 'morphogen/base', reader = function(path)\n"
    "  return archive[path]\n"
    "end }\n"
    "return assert(load(archive['pinned.lua'], '@pinned.lua'))(mg)\n";

static int run(lua_State *L) {
  static const luaL_Reg LIBRARIES[] = {
      {LUA_GNAME, luaopen_base},          {LUA_LOADLIBNAME, luaopen_package},
      {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
      {LUA_STRLIBNAME, luaopen_string},   {LUA_MATHLIBNAME, luaopen_math},
      {LUA_UTF8LIBNAME, luaopen_utf8},    {NULL, NULL},
  };
  for (const luaL_Reg *library = LIBRARIES; library->name; library++) luaL_requiref(L, library->name, library->func, 1);
  luaL_requiref(L, "lpeg", luaopen_lpeg, 0);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);

  if (luaL_loadstring(L, SCRIPT) != LUA_OK) return lua_error(L);
  if (luaL_loadbuffer(L, (const char *)BUNDLE, BUNDLE_SIZE, "bundle") != LUA_OK) return lua_error(L);
  lua_call(L, 0, 1);
  lua_call(L, 1, 0);
  return 0;
}

int main(void) {
  lua_State *L = luaL_newstate();
  lua_pushcfunction(L, run);
  int failed = lua_pcall(L, 0, 0, 0) != LUA_OK;
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
