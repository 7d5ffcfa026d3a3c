#include "bind/module.h"
#include "bind/sandbox/sandbox.h"
#include "core/base/platform.h"

typedef struct {
  MgSandbox *sandbox;
  MgAccount *account;
  MgBudget load;
} Room;

static void release_sandbox(void *object) {
  MgSandbox *sandbox = object;
  if (sandbox->state) lua_close(sandbox->state);
  mg_free(sandbox->parcel);
}

/* Clearing a key takes no memory, so this is safe outside a protected call, and during another room's visit. */
static void release_room(void *object) {
  Room *room = object;
  if (!room->account) return;
  lua_State *S = room->sandbox->state;
  if (lua_rawgetp(S, LUA_REGISTRYINDEX, room->account) != LUA_TNIL) {
    lua_pushnil(S);
    lua_rawsetp(S, LUA_REGISTRYINDEX, room->account);
  }
  lua_pop(S, 1);
  mg_account_abandon(room->account);
}

static const MgType SANDBOX_TYPE = {"morphogen.sandbox", sizeof(MgSandbox), release_sandbox, NULL, NULL};
static const MgType ROOM_TYPE = {"morphogen.room", sizeof(Room), release_room, NULL, NULL};

/* new() */
static int new_sandbox(lua_State *L) {
  MgSandbox *sandbox = mg_new_object(L, &SANDBOX_TYPE);
  sandbox->heap = mg_heap(L);
#if LUA_VERSION_NUM >= 505
  sandbox->state = lua_newstate(mg_sandbox_allocate, sandbox, luaL_makeseed(L));
#else
  sandbox->state = lua_newstate(mg_sandbox_allocate, sandbox);
#endif
  if (!sandbox->state) return mg_no_memory(L);
  /* Content stays for good, and what a call makes is garbage at once. The incremental collector would go over all the
   * content within one call, every few builds, and a job cannot divide a call. */
  lua_gc(sandbox->state, LUA_GCGEN, 0, 0);
  lua_pushcfunction(sandbox->state, mg_open_libraries);
  return lua_pcall(sandbox->state, 0, 0, 0) == LUA_OK ? 1 : mg_no_memory(L);
}

/* sandbox:room() -> a room, to be furnished before any other use */
static int sandbox_room(lua_State *L) {
  MgSandbox *sandbox = mg_check_object(L, 1, &SANDBOX_TYPE);
  Room *room = mg_new_object(L, &ROOM_TYPE);
  mg_hold(L, -1, 1);
  room->sandbox = sandbox;
  room->load = (MgBudget){MG_LOAD_WORK, MG_LOAD_MILLISECONDS / 1000.0};
  room->account = mg_alloc_zeroed(sandbox->heap, 1, sizeof *room->account);
  return room->account ? 1 : mg_no_memory(L);
}

/* sandbox:collect() frees what closed rooms held. */
static int sandbox_collect(lua_State *L) {
  MgSandbox *sandbox = mg_check_object(L, 1, &SANDBOX_TYPE);
  if (!sandbox->visit.host) lua_gc(sandbox->state, LUA_GCCOLLECT);
  return 0;
}

/* sandbox:spent() -> the work of all calls so far */
static int sandbox_spent(lua_State *L) {
  lua_pushinteger(L, ((MgSandbox *)mg_check_object(L, 1, &SANDBOX_TYPE))->spent);
  return 1;
}

static int visit_room(lua_State *L, lua_CFunction body, bool loading) {
  Room *room = mg_check_object(L, MG_ROOM_INDEX, &ROOM_TYPE);
  return mg_visit(L, room->sandbox, room->account, body, loading ? &room->load : NULL);
}

/* room:furnish(host, words, globals), room:run(host, path, wanted) and room:call(host, number, ...) */
static int room_furnish(lua_State *L) { return visit_room(L, mg_furnish_room, true); }
static int room_run(lua_State *L) { return visit_room(L, mg_run_file, true); }
static int room_call(lua_State *L) { return visit_room(L, mg_call_function, false); }

/* room:where(at the top of a file) -> the file and line from which content is calling back */
static int room_where(lua_State *L) {
  Room *room = mg_check_object(L, 1, &ROOM_TYPE);
  lua_State *thread = room->sandbox->visit.thread;
  MgPosition position = thread ? mg_position(thread, lua_toboolean(L, 2)) : (MgPosition){0, 0};
  lua_pushinteger(L, position.file);
  lua_pushinteger(L, position.line);
  return 2;
}

void mg_open_sandbox(lua_State *L) {
  static const luaL_Reg SANDBOX_METHODS[] = {
      {"room", sandbox_room},
      {"collect", sandbox_collect},
      {"spent", sandbox_spent},
      {NULL, NULL},
  };
  static const luaL_Reg ROOM_METHODS[] = {
      {"furnish", room_furnish}, {"run", room_run}, {"call", room_call}, {"where", room_where}, {NULL, NULL},
  };
  mg_register_type(L, &SANDBOX_TYPE);
  mg_add_methods(L, &SANDBOX_TYPE, SANDBOX_METHODS);
  mg_register_type(L, &ROOM_TYPE);
  mg_add_methods(L, &ROOM_TYPE, ROOM_METHODS);
  lua_pushcfunction(L, new_sandbox);
  lua_setfield(L, -2, "new");
}
