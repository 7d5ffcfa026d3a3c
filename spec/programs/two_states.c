/* Runs one script in two Lua states on two threads at once: two_states SCRIPT */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>

int luaopen_morphogen_core(lua_State *L);
int luaopen_lpeg(lua_State *L);

/* ThreadSanitizer cannot see the dynamic loader's own lock, and reports a race when one thread opens a library and the
 * other closes it. So the C modules are linked in, and no other can be found. */
static void provide_c_modules(lua_State *L) {
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);
  luaL_requiref(L, "lpeg", luaopen_lpeg, 0);
  lua_getglobal(L, LUA_LOADLIBNAME);
  lua_pushliteral(L, "");
  lua_setfield(L, -2, "cpath");
  lua_settop(L, 0);
}

/* Returns NULL if the script ran. */
static void *run_script(void *path) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  provide_c_modules(L);
  int failed = luaL_dofile(L, path);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed ? path : NULL;
}

int main(int count, char **arguments) {
  pthread_t other;
  if (count != 2 || pthread_create(&other, NULL, run_script, arguments[1]) != 0) return 2;
  void *here = run_script(arguments[1]), *there = NULL;
  pthread_join(other, &there);
  return here || there;
}
