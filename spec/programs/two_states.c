/* Runs one script in two Lua states on two threads at once: two_states SCRIPT */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>

int luaopen_morphogen_core(lua_State *L);

/* Returns NULL if the script ran. */
static void *run_script(void *path) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);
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
