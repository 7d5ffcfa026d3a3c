/* One visit of the host to a room, and the calls that content makes back to the host meanwhile.
 * `L` is always the host's state, and `S` the sandbox's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/sandbox/sandbox.h"
#include "core/base/platform.h"

enum {
  CALLBACK_WORK = 200,
  FRAMES_SEARCHED = 20,
  WORK_PER_BYTE = 4,   /* of data handed to the host, which has no limit of its own on memory */
  SOURCE_PIECE = 1024, /* the compiler is fed by the piece, because some sources take it quadratic time */
};

/* The items of a room's table, which the sandbox's registry keeps under the room's account. */
enum { GLOBALS = 1, FUNCTIONS, INCLUDED };

static int push_from_room(lua_State *S, int item) {
  lua_rawgetp(S, LUA_REGISTRYINDEX, mg_sandbox_of(S)->visit.account);
  lua_rawgeti(S, -1, item);
  lua_remove(S, -2);
  return lua_gettop(S);
}

MgPosition mg_position(lua_State *S, bool at_top_of_file) {
  lua_Debug frame;
  for (int level = 0; level < FRAMES_SEARCHED && lua_getstack(S, level, &frame); level++) {
    lua_getinfo(S, "Sl", &frame);
    if (frame.currentline > 0 && (!at_top_of_file || frame.linedefined == 0)) {
      return (MgPosition){(int)strtol(frame.source + 2, NULL, 10), frame.currentline};
    }
  }
  return (MgPosition){0, 0};
}

/* On the host's side */

static void push_wrapper(lua_State *L, lua_Integer number) {
  lua_getfield(L, MG_HOST_INDEX, "wrap");
  lua_pushinteger(L, number);
  lua_call(L, 1, 1);
}

/* Packs the values after the host's table. */
static void pack_from_host(lua_State *L, MgSandbox *sandbox) {
  lua_getfield(L, MG_HOST_INDEX, "functions");
  luaL_checktype(L, -1, LUA_TTABLE);
  lua_insert(L, MG_HOST_INDEX + 1);
  mg_pack(L, sandbox, MG_HOST_INDEX + 2, MG_HOST_INDEX + 1);
  lua_settop(L, MG_HOST_INDEX);
}

/* (sandbox, host, number): calls one of the host's functions on the parcel, and packs its results. */
static int answer_callback(lua_State *L) {
  MgSandbox *sandbox = lua_touserdata(L, 1);
  lua_getfield(L, MG_HOST_INDEX, "functions");
  lua_geti(L, -1, lua_tointeger(L, 3));
  lua_replace(L, 3);
  lua_settop(L, 3);
  lua_call(L, mg_unpack(L, sandbox, push_wrapper), LUA_MULTRET);
  pack_from_host(L, sandbox);
  return 0;
}

/* (sandbox, host, unused) -> the number and the text of the file that the parcel names */
static int answer_fetch(lua_State *L) {
  lua_getfield(L, MG_HOST_INDEX, "fetch");
  lua_call(L, mg_unpack(L, lua_touserdata(L, 1), push_wrapper), 2);
  luaL_checktype(L, -1, LUA_TSTRING);
  return 2;
}

/* On the sandbox's side */

/* Hands the whole stack to `answer`, whose results stay on the host's stack. */
static lua_State *ask_host(lua_State *S, lua_CFunction answer, lua_Integer number) {
  MgSandbox *sandbox = mg_sandbox_of(S);
  push_from_room(S, FUNCTIONS);
  lua_insert(S, 1);
  mg_pack(S, sandbox, 2, sandbox->visit.loading ? 1 : 0);
  lua_settop(S, 0);
  mg_charge(S, CALLBACK_WORK + WORK_PER_BYTE * (double)sandbox->parcel_size);

  lua_State *L = sandbox->visit.host;
  lua_pushcfunction(L, answer);
  lua_pushlightuserdata(L, sandbox);
  lua_pushvalue(L, MG_HOST_INDEX);
  lua_pushinteger(L, number);
  if (lua_pcall(L, 3, LUA_MULTRET, 0) != LUA_OK) {
    sandbox->visit.fault = MG_FAULT_CALLBACK;
    lua_pushnil(S);
    lua_error(S);
  }
  return L;
}

static void push_callback(lua_State *S, lua_Integer number);

static int call_back(lua_State *S) {
  ask_host(S, answer_callback, lua_tointeger(S, lua_upvalueindex(1)));
  return mg_unpack(S, mg_sandbox_of(S), push_callback);
}

static void push_callback(lua_State *S, lua_Integer number) {
  lua_pushinteger(S, number);
  lua_pushcclosure(S, call_back, 1);
}

typedef struct {
  const char *text;
  size_t left;
} Source;

static const char *read_piece(lua_State *S, void *context, size_t *size) {
  Source *source = context;
  const char *piece = source->text;
  *size = source->left < SOURCE_PIECE ? source->left : SOURCE_PIECE;
  source->text += *size;
  source->left -= *size;
  mg_charge(S, (double)*size);
  return piece;
}

/* Its chunk is called "#" and its number, because Lua would cut a long path short in messages. */
static void compile(lua_State *S, Source source, lua_Integer file) {
  int status = lua_load(S, read_piece, &source, lua_pushfstring(S, "=#%I", file), "t");
  if (status != LUA_OK) {
    MgVisit *visit = &mg_sandbox_of(S)->visit;
    visit->position = (MgPosition){(int)file, 1};
    if (status == LUA_ERRMEM) visit->fault = visit->refusal;
    lua_error(S);
  }
  push_from_room(S, GLOBALS);
  lua_setupvalue(S, -2, 1);
}

/* include(path) -> what the file returns, or true. A file runs once. */
static int include(lua_State *S) {
  luaL_checktype(S, 1, LUA_TSTRING);
  lua_settop(S, 1);
  lua_State *L = ask_host(S, answer_fetch, 0);
  lua_Integer file = lua_tointeger(L, -2);
  int included = push_from_room(S, INCLUDED);
  int state = lua_rawgeti(S, included, file);
  if (state == LUA_TLIGHTUSERDATA) return luaL_error(S, "include: files include each other in a circle");
  if (state != LUA_TNIL) {
    lua_pop(L, 2);
    return 1;
  }
  lua_pushlightuserdata(S, NULL); /* marks it as running */
  lua_rawseti(S, included, file);

  Source source;
  source.text = lua_tolstring(L, -1, &source.left);
  compile(S, source, file);
  lua_pop(L, 2);
  lua_call(S, 0, 1);
  if (lua_isnil(S, -1)) lua_pushboolean(S, true);
  lua_pushvalue(S, -1);
  lua_rawseti(S, included, file);
  return 1;
}

/* word { ... } -> the same table, with the word as its kind */
static int mark_kind(lua_State *S) {
  luaL_checktype(S, 1, LUA_TTABLE);
  lua_settop(S, 1);
  lua_pushvalue(S, lua_upvalueindex(1));
  lua_setfield(S, 1, "kind");
  return 1;
}

int mg_furnish_room(lua_State *S) {
  luaL_checktype(S, 1, LUA_TTABLE);
  luaL_checktype(S, 2, LUA_TTABLE);
  lua_createtable(S, INCLUDED, 0);
  mg_push_globals(S);
  for (lua_pushnil(S); lua_next(S, 1); lua_rawset(S, -4)) {
    lua_pushvalue(S, -1);
    lua_pushcclosure(S, mark_kind, 1);
  }
  for (lua_pushnil(S); lua_next(S, 2); lua_rawset(S, -4)) {
    lua_pushvalue(S, -2);
    lua_insert(S, -2);
  }
  lua_pushcfunction(S, include);
  lua_setfield(S, -2, "include");
  lua_rawseti(S, -2, GLOBALS);
  for (int item = FUNCTIONS; item <= INCLUDED; item++) {
    lua_newtable(S);
    lua_rawseti(S, -2, item);
  }
  lua_rawsetp(S, LUA_REGISTRYINDEX, mg_sandbox_of(S)->visit.account);
  return 0;
}

int mg_run_file(lua_State *S) {
  bool wanted = lua_toboolean(S, 2);
  include(S);
  if (!wanted) lua_pushboolean(S, lua_istable(S, -1));
  return 1;
}

int mg_call_function(lua_State *S) {
  lua_rawgeti(S, push_from_room(S, FUNCTIONS), lua_tointeger(S, 1));
  lua_replace(S, 1);
  lua_pop(S, 1);
  lua_call(S, lua_gettop(S) - 1, LUA_MULTRET);
  return lua_gettop(S);
}

/* (body): runs it on the parcel, and packs its results. */
static int run_body(lua_State *S) {
  MgSandbox *sandbox = mg_sandbox_of(S);
  lua_call(S, mg_unpack(S, sandbox, push_callback), LUA_MULTRET);
  mg_pack(S, sandbox, 1, 0);
  return 0;
}

static void note_error(lua_State *S, MgVisit *visit, int status) {
  if (status == LUA_ERRMEM && visit->fault == MG_FAULT_CONTENT) visit->fault = visit->refusal;
  if (visit->position.file == 0) visit->position = mg_position(S, false);
  if (lua_type(S, -1) == LUA_TSTRING) {
    (void)snprintf(visit->problem, sizeof visit->problem, "%s", lua_tostring(S, -1));
  } else {
    (void)snprintf(visit->problem, sizeof visit->problem, "stopped with a %s as its error", luaL_typename(S, -1));
  }
}

/* (body) -> whether it succeeded. It runs in a thread, whose frames show where even a memory error arose. */
static int run_in_thread(lua_State *S) {
  MgVisit *visit = &mg_sandbox_of(S)->visit;
  lua_State *thread = lua_newthread(S);
  lua_pushcfunction(thread, run_body);
  lua_pushcfunction(thread, lua_tocfunction(S, 1));
  mg_meter(thread);
  visit->thread = thread;
  int results;
  int status = lua_resume(thread, S, 1, &results);
  visit->thread = NULL;
  if (status != LUA_OK) note_error(thread, visit, status);
  lua_pushboolean(S, status == LUA_OK);
  return 1;
}

static bool enter(MgSandbox *sandbox, lua_CFunction body) {
  lua_State *S = sandbox->state;
  lua_pushcfunction(S, run_in_thread);
  lua_pushcfunction(S, body);
  /* Content's `..`, `<` and string.format would follow the host's locale. */
  void *locale = mg_locale_plain();
  int status = lua_pcall(S, 1, 1, 0);
  mg_locale_restore(locale);
  if (status != LUA_OK) note_error(S, &sandbox->visit, status);
  bool succeeded = status == LUA_OK && lua_toboolean(S, -1);
  lua_settop(S, 0);
  return succeeded;
}

/* The visit */

static int push_fault(lua_State *L, const MgVisit *visit) {
  static const char *const NAMES[] = {"content", "work", "memory", "string", "callback"};
  if (visit->fault == MG_FAULT_HOST_MEMORY) return mg_no_memory(L);
  if (visit->fault != MG_FAULT_CALLBACK) lua_pushstring(L, visit->problem);
  lua_pushboolean(L, false);
  lua_insert(L, -2);
  lua_pushstring(L, NAMES[visit->fault]);
  lua_pushinteger(L, visit->position.file);
  lua_pushinteger(L, visit->position.line);
  return 5;
}

typedef struct {
  MgSandbox *sandbox;
  lua_CFunction body;
} Errand;

/* (errand, host, ...) */
static int run_errand(lua_State *L) {
  const Errand *errand = lua_touserdata(L, 1);
  pack_from_host(L, errand->sandbox);
  if (!enter(errand->sandbox, errand->body)) return push_fault(L, &errand->sandbox->visit);
  lua_pushboolean(L, true);
  return 1 + mg_unpack(L, errand->sandbox, push_wrapper);
}

int mg_visit(lua_State *L, MgSandbox *sandbox, MgAccount *account, lua_CFunction body, MgBudget *load) {
  luaL_checktype(L, MG_HOST_INDEX, LUA_TTABLE);
  if (sandbox->visit.host) return luaL_error(L, "content cannot be used from inside a reader or a callback");
  MgBudget budget = load ? *load : (MgBudget){MG_CALL_WORK, MG_CALL_MILLISECONDS / 1000.0};
  sandbox->visit = (MgVisit){
      .host = L,
      .account = account,
      .loading = load != NULL,
      .work_left = budget.work,
      .seconds_left = budget.seconds,
      .next_clock_check = budget.work,
      .started = mg_clock(),
  };

  /* Protected, so that the visit ends whatever happens. */
  Errand errand = {sandbox, body};
  lua_pushcfunction(L, run_errand);
  lua_pushlightuserdata(L, &errand);
  lua_rotate(L, MG_HOST_INDEX, 2);
  int status = lua_pcall(L, lua_gettop(L) - MG_HOST_INDEX, LUA_MULTRET, 0);
  if (load) *load = mg_budget_left(&sandbox->visit);
  if (!load) sandbox->spent += budget.work - sandbox->visit.work_left;
  sandbox->visit.host = NULL;
  sandbox->visit.account = NULL;
  return status == LUA_OK ? lua_gettop(L) - MG_ROOM_INDEX : lua_error(L);
}
