/* Runs a script that can make any one allocation fail: allocations SCRIPT */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_morphogen_core(lua_State *L);

typedef struct {
  lua_Integer countdown; /* allocations until the one that fails; 0 when none is to */
  size_t smallest;       /* smaller allocations are not counted */
  size_t refused_size;   /* Lua collects and asks again, and must be refused again */
  bool refused;
} Rationing;

static bool refuses(Rationing *rationing, size_t size) {
  bool is_retry = size == rationing->refused_size;
  rationing->refused_size = 0;
  if (is_retry) return true;
  if (rationing->countdown == 0 || size < rationing->smallest || --rationing->countdown > 0) return false;
  rationing->refused = true;
  rationing->refused_size = size;
  return true;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
  if (new_size == 0) {
    free(block);
    return NULL;
  }
  bool grows = !block || new_size > old_size;
  return grows && refuses(context, new_size) ? NULL : realloc(block, new_size);
}

/* starved(nth, smallest, action) -> whether an allocation was refused, and then what pcall would give */
static int starved(lua_State *L) {
  void *context;
  lua_getallocf(L, &context);
  Rationing *rationing = context;
  lua_settop(L, 3);
  *rationing = (Rationing){.countdown = luaL_checkinteger(L, 1), .smallest = (size_t)luaL_checkinteger(L, 2)};
  int status = lua_pcall(L, 0, LUA_MULTRET, 0);
  lua_pushboolean(L, rationing->refused);
  *rationing = (Rationing){0};
  lua_replace(L, 1);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, 2);
  return lua_gettop(L);
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  Rationing rationing = {0};
  lua_State *L = lua_newstate(allocate, &rationing);
  luaL_openlibs(L);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);
  lua_register(L, "starved", starved);
  int failed = luaL_dofile(L, arguments[1]);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
