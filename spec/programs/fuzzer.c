/* Feeds libFuzzer's inputs to the Lua target that MORPHOGEN_FUZZ names. See spec/fuzz/README.md. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_morphogen_core(lua_State *L);

enum { TRACEBACK = 1, RUN = 2, COUNTERS = 1 << 16 };

static lua_State *state;

/* libFuzzer reads this section as coverage, beside what the compiler instrumented. */
__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t lua_lines[COUNTERS];

static void count_line(lua_State *L, lua_Debug *frame) {
  lua_getinfo(L, "S", frame);
  size_t place = frame->srclen * 7919 + (size_t)frame->linedefined * 331 + (size_t)frame->currentline;
  lua_lines[place % COUNTERS] = 1;
}

static int add_traceback(lua_State *L) {
  luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
  return 1;
}

static void abort_unless_ok(int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(state, -1));
  abort();
}

static void open_target(void) {
  state = luaL_newstate();
  luaL_openlibs(state);
  luaL_requiref(state, "morphogen.core", luaopen_morphogen_core, 0);
  lua_settop(state, 0);
  lua_pushcfunction(state, add_traceback);
  abort_unless_ok(luaL_loadstring(state, "return dofile(assert(os.getenv 'MORPHOGEN_FUZZ')).run"));
  abort_unless_ok(lua_pcall(state, 0, 1, TRACEBACK));
  lua_sethook(state, count_line, LUA_MASKLINE, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (!state) open_target();
  lua_pushvalue(state, RUN);
  lua_pushlstring(state, (const char *)bytes, size);
  abort_unless_ok(lua_pcall(state, 1, 0, TRACEBACK));
  return 0;
}
