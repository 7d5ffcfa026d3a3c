/* The functions of morphogen.h. Each enters Lua through one protected call, so no error can reach the host. */
#ifdef _WIN32
#define MORPHOGEN_API __declspec(dllexport)
#else
#define MORPHOGEN_API __attribute__((visibility("default")))
#endif

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/platform.h"
#include "embed/collector.h"
#include "embed/runtime.h"
#include "embed/values.h"

struct morphogen_instance {
  lua_State *L;
  morphogen_options options;
  size_t memory;
  MgCollector collector;
  bool is_busy; /* inside a call, as the host's reader, writer and allocator are */
  morphogen_result result;
};

/* Between calls the stack holds these. */
enum {
  CALLS = 1,  /* the module embed.calls */
  ISSUED = 2, /* the handles of the result that is being described */
  LATEST = 3, /* whatever keeps the latest result alive */
};

typedef struct Request Request;

/* One entry into Lua. `run` finds CALLS and ISSUED in their places on its own stack, and pushes its results. */
struct Request {
  void (*run)(lua_State *L, const Request *request);
  morphogen_handle object;
  const char *name;
  const morphogen_value *arguments;
  size_t count;
  morphogen_result result;
};

enum { MOST_ARGUMENTS = 250 };

static const morphogen_value NIL = {0};

static morphogen_result raised(const char *name, const char *message) {
  return (morphogen_result){MORPHOGEN_RAISED, 0, &NIL, message, name};
}

static morphogen_result returned(const morphogen_value *values, int count) {
  bool failed = count >= 3 && values[0].type == MORPHOGEN_NIL && values[1].type == MORPHOGEN_STRING &&
                values[2].type == MORPHOGEN_STRING;
  if (failed) return (morphogen_result){MORPHOGEN_FAILED, (uint32_t)count, values, values[1].bytes, values[2].bytes};
  return (morphogen_result){MORPHOGEN_OK, (uint32_t)count, values, "", ""};
}

static int run_protected(lua_State *L) {
  Request *request = lua_touserdata(L, -1);
  lua_pop(L, 1);
  request->run(L, request);
  int count = lua_gettop(L) - ISSUED;
  request->result = returned(mg_describe_values(L, ISSUED + 1, count, ISSUED), count);
  return 1;
}

static int error_to_string(lua_State *L) {
  if (!lua_islightuserdata(L, 1)) luaL_tolstring(L, 1, NULL);
  return 1;
}

/* The error is on top of the stack. */
static morphogen_result describe_error(lua_State *L, int status) {
  if (status == LUA_ERRMEM) return raised("out_of_memory", "not enough memory");
  if (lua_touserdata(L, -1) == MG_STALE_HANDLE) return raised("stale_handle", MG_STALE_HANDLE);
  return raised("bad_call", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error with no message");
}

/* Empties ISSUED. If the host will not get those handles, it cannot release them, so that is done here. */
static void clear_issued(lua_State *L, bool were_delivered) {
  for (lua_Integer i = (lua_Integer)lua_rawlen(L, ISSUED); i > 0; i--) {
    lua_rawgeti(L, ISSUED, i);
    if (!were_delivered) mg_release_handle(L, (morphogen_handle)lua_tointeger(L, -1));
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, ISSUED, i);
  }
}

/* Nothing here takes memory outside the protected call, so nothing else can raise. */
static const morphogen_result *enter(morphogen_instance *instance, Request request) {
  static const morphogen_result NO_INSTANCE = {MORPHOGEN_RAISED, 0, &NIL, "the instance is NULL", "bad_call"};
  static const morphogen_result BUSY = {MORPHOGEN_RAISED, 0, &NIL, "the instance is inside another call", "bad_call"};
  if (!instance) return &NO_INSTANCE;
  if (instance->is_busy) return &BUSY;

  lua_State *L = instance->L;
  instance->is_busy = true;
  mg_before_call(&instance->collector);
  lua_pushcfunction(L, error_to_string);
  lua_pushcfunction(L, run_protected);
  lua_pushvalue(L, CALLS);
  lua_pushvalue(L, ISSUED);
  lua_pushlightuserdata(L, &request);
  int status = lua_pcall(L, 3, 1, LATEST + 1);
  instance->result = status == LUA_OK ? request.result : describe_error(L, status);
  /* The earlier result is dropped only now, because the arguments may have pointed into it. */
  lua_replace(L, LATEST);
  lua_settop(L, LATEST);
  clear_issued(L, status == LUA_OK);
  mg_collect_after_call(L, &instance->collector);
  instance->is_busy = false;
  return &instance->result;
}

/* Pushes the function that the request names, and all its arguments. */
static void push_call(lua_State *L, const Request *request) {
  if (!request->name) luaL_error(L, "the name of the function is NULL");
  if (request->count > MOST_ARGUMENTS) luaL_error(L, "a call takes at most %d arguments", MOST_ARGUMENTS);
  if (request->count > 0 && !request->arguments) luaL_error(L, "the arguments are NULL");
  lua_getfield(L, CALLS, "find");
  mg_push_object(L, request->object);
  lua_pushstring(L, request->name);
  lua_call(L, 2, LUA_MULTRET);
  for (size_t i = 0; request->arguments && i < request->count; i++) mg_push_value(L, &request->arguments[i]);
}

static void run_call(lua_State *L, const Request *request) {
  push_call(L, request);
  lua_call(L, lua_gettop(L) - ISSUED - 1, LUA_MULTRET);
}

static void run_job(lua_State *L, const Request *request) {
  lua_getfield(L, CALLS, "job");
  run_call(L, request);
}

static void run_get(lua_State *L, const Request *request) {
  mg_push_object(L, request->object);
  mg_push_value(L, request->arguments ? request->arguments : &NIL);
  lua_gettable(L, -2);
  lua_remove(L, -2);
}

static void run_mount(lua_State *L, const Request *request) {
  if (!request->name) luaL_error(L, "the path is NULL");
  lua_getfield(L, CALLS, "mount");
  lua_pushstring(L, request->name);
  if (request->arguments->bytes) lua_pushlstring(L, request->arguments->bytes, request->count);
  lua_call(L, lua_gettop(L) - ISSUED - 1, 0);
}

const morphogen_result *morphogen_call(morphogen_instance *instance, morphogen_handle object, const char *name,
                                       const morphogen_value *arguments, size_t count) {
  return enter(instance, (Request){run_call, object, name, arguments, count, {0}});
}

const morphogen_result *morphogen_job(morphogen_instance *instance, morphogen_handle object, const char *name,
                                      const morphogen_value *arguments, size_t count) {
  return enter(instance, (Request){run_job, object, name, arguments, count, {0}});
}

const morphogen_result *morphogen_get(morphogen_instance *instance, morphogen_handle object,
                                      const morphogen_value *key) {
  return enter(instance, (Request){.run = run_get, .object = object, .arguments = key});
}

const morphogen_result *morphogen_mount(morphogen_instance *instance, const char *path, const void *bytes,
                                        size_t size) {
  morphogen_value file = morphogen_bytes(bytes, 0);
  return enter(instance, (Request){.run = run_mount, .name = path, .arguments = &file, .count = size});
}

bool morphogen_release(morphogen_instance *instance, morphogen_handle object) {
  return instance && !instance->is_busy && mg_release_handle(instance->L, object);
}

const morphogen_value *morphogen_find(const morphogen_value *map, const char *name) {
  if (!map || !name || map->type != MORPHOGEN_MAP) return &NIL;
  size_t length = strlen(name);
  for (uint32_t i = 0; i < map->size; i++) {
    const morphogen_value *key = &map->entries[i].key;
    if (key->type != MORPHOGEN_STRING || key->size != length) continue;
    if (memcmp(key->bytes, name, length) == 0) return &map->entries[i].value;
  }
  return &NIL;
}

double morphogen_clock(void) { return mg_clock(); }

size_t morphogen_memory(const morphogen_instance *instance) { return instance ? instance->memory : 0; }

static void *allocate_with_libc(void *context, void *block, size_t old_size, size_t new_size) {
  (void)context, (void)old_size;
  if (new_size > 0) return realloc(block, new_size);
  free(block);
  return NULL;
}

static void *allocate_and_count(void *context, void *block, size_t old_size, size_t new_size) {
  morphogen_instance *instance = context;
  /* For a new block Lua passes its type as the old size, and it frees NULL. The host is spared both. */
  if (!block && new_size == 0) return NULL;
  if (!block) old_size = 0;
  void *resized = instance->options.allocate(instance->options.allocator_context, block, old_size, new_size);
  if (resized || new_size == 0) instance->memory += new_size - old_size;
  return resized;
}

/* log(text) */
static int write_to_stderr(lua_State *L) {
  (void)fputs(luaL_checkstring(L, 1), stderr);
  return 0;
}

/* Returns what the stack is to hold between calls. */
static int start(lua_State *L) {
  morphogen_instance *instance = lua_touserdata(L, 1);
  const morphogen_options *options = &instance->options;
  lua_settop(L, 0);
  mg_open_runtime(L);
  mg_open_collector(L, &instance->collector, &instance->memory);
  mg_require(L, "embed.calls");
  lua_newtable(L);

  lua_getfield(L, CALLS, "start");
  options->reader.read ? mg_push_reader(L, &options->reader) : lua_pushnil(L);
  options->writer.write ? mg_push_writer(L, &options->writer) : lua_pushnil(L);
  lua_pushcfunction(L, write_to_stderr);
  lua_call(L, 3, 1);
  mg_open_handles(L);
  return ISSUED;
}

morphogen_instance *morphogen_open(const morphogen_options *options) {
  morphogen_options chosen = options ? *options : (morphogen_options){0};
  if (!chosen.allocate) chosen.allocate = allocate_with_libc;
  morphogen_instance *instance = chosen.allocate(chosen.allocator_context, NULL, 0, sizeof *instance);
  if (!instance) return NULL;
  *instance = (morphogen_instance){.options = chosen};

  instance->L = lua_newstate(allocate_and_count, instance);
  if (instance->L) {
    lua_pushcfunction(instance->L, start);
    lua_pushlightuserdata(instance->L, instance);
    if (lua_pcall(instance->L, 1, LATEST, 0) == LUA_OK) return instance;
  }
  morphogen_close(instance);
  return NULL;
}

void morphogen_close(morphogen_instance *instance) {
  if (!instance || instance->is_busy) return;
  instance->is_busy = true;
  if (instance->L) lua_close(instance->L);
  instance->options.allocate(instance->options.allocator_context, instance, sizeof *instance, 0);
}
