/* A game loop in miniature. It embeds Lua, gives morphogen 2 ms of each 60 Hz frame, and takes finished buffers as an
 * engine would. From the repository's root: make host */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

int luaopen_morphogen_core(lua_State *L);

enum { PETS = 4, BUDGET_MILLISECONDS = 2, FRAME_NANOSECONDS = 1000000000 / 60 };

/* The game's script: a function from a seed to a job whose result is a pet's buffers. */
static const char *const SCRIPT =
    "local mg = require 'morphogen'\n"
    "return function(seed)\n"
    "  return mg.job(function()\n"
    "    local model <close> = assert(mg.species('critter'):random { seed = seed }:build())\n"
    "    return model:buffers()\n"
    "  end)\n"
    "end\n";

/* An engine would hand each array to its graphics API here. The bytes last as long as the Lua string does. */
static size_t upload(lua_State *L, const char *array) {
  size_t size = 0;
  if (lua_getfield(L, -1, array) == LUA_TSTRING) lua_tolstring(L, -1, &size);
  lua_pop(L, 1);
  return size;
}

static size_t upload_image(lua_State *L) { return upload(L, "pixels"); }

static size_t upload_primitive(lua_State *L) {
  static const char *const ARRAYS[] = {"positions", "normals", "uvs", "joints", "weights", "indices"};
  size_t bytes = 0;
  for (size_t i = 0; i < sizeof ARRAYS / sizeof *ARRAYS; i++) bytes += upload(L, ARRAYS[i]);
  return bytes;
}

/* Calls `take` with each item of a list, which is a field of the table on top of the stack. */
static size_t upload_each(lua_State *L, const char *list, size_t (*take)(lua_State *)) {
  size_t bytes = 0;
  lua_getfield(L, -1, list);
  for (lua_Integer i = 1; lua_geti(L, -1, i) != LUA_TNIL; i++) {
    bytes += take(L);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
  return bytes;
}

static size_t upload_mesh(lua_State *L) { return upload_each(L, "primitives", upload_primitive); }

/* Pushes a method of the job on top of the stack, and the job as its first argument. */
static void push_method(lua_State *L, const char *name) {
  lua_getfield(L, -1, name);
  lua_pushvalue(L, -2);
}

static bool run_slice(lua_State *L) {
  push_method(L, "run");
  lua_pushinteger(L, BUDGET_MILLISECONDS);
  lua_call(L, 2, 1);
  bool done = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return done;
}

static void wait_for_next_frame(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  struct timespec rest = {.tv_nsec = FRAME_NANOSECONDS - now.tv_nsec % FRAME_NANOSECONDS};
  nanosleep(&rest, NULL);
}

static int play(lua_State *L) {
  luaL_openlibs(L);
  luaL_requiref(L, "morphogen.core", luaopen_morphogen_core, 0);
  if (luaL_loadstring(L, SCRIPT) != LUA_OK) return lua_error(L);
  lua_call(L, 0, 1);

  for (int seed = 1; seed <= PETS; seed++) {
    lua_pushvalue(L, -1);
    lua_pushinteger(L, seed);
    lua_call(L, 1, 1);
    int frames = 1;
    for (; !run_slice(L); frames++) wait_for_next_frame();

    push_method(L, "result");
    lua_call(L, 1, 1);
    size_t geometry = upload_each(L, "meshes", upload_mesh), pixels = upload_each(L, "images", upload_image);
    printf("pet %d: %d frames, %zu bytes of geometry, %zu of pixels\n", seed, frames, geometry, pixels);
    lua_pop(L, 2);
  }
  return 0;
}

int main(void) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  lua_pushcfunction(L, play);
  bool failed = lua_pcall(L, 0, 0, 0) != LUA_OK;
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
