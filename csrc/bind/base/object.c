#include <limits.h>
#include <string.h>

#include "bind/bind.h"
#include "bind/module.h"

/* Stands before each object in its userdata. The one user value is the list of what the object holds. */
typedef struct {
  const MgType *type;
  int holders;
  bool closed;
  bool released;
} Header;

/* Only their addresses matter. One finds the heap in the registry, and the other marks a metatable as ours. */
static const char HEAP_KEY = 0;
static const char OBJECT_MARK = 0;

/* Telling the collector about less than this is not worth a call. */
enum { REPORT_THRESHOLD = 64 * 1024 };

/* Up to this many bytes can be freed and allocated again without being reported a second time. Otherwise a program
 * that closes each model would still make the collector run as if it had kept them all. */
enum { MOST_REUSED = 4 << 20 };

/* The list of what an object holds starts with this much room, which most never outgrow. */
enum { USUALLY_HELD = 2 };

MgHeap *mg_heap(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &HEAP_KEY);
  MgHeap *heap = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return heap;
}

int mg_no_memory(lua_State *L) {
  lua_pushliteral(L, "not enough memory");
  return lua_error(L);
}

/* Lua cannot see the heap's blocks, so it is asked for the work that allocating them would have caused. */
static void report_to_collector(lua_State *L) {
  MgHeap *heap = mg_heap(L);
  if (heap->reported > heap->live + MOST_REUSED) heap->reported = heap->live + MOST_REUSED;
  if (heap->live < heap->reported + REPORT_THRESHOLD) return;
  size_t bytes = heap->live - heap->reported;
  heap->reported = heap->live;
  if (lua_gc(L, LUA_GCISRUNNING) != 1) return;
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, bytes);
#else
  lua_gc(L, LUA_GCSTEP, bytes / 1024 < INT_MAX ? (int)(bytes / 1024) : INT_MAX);
#endif
}

/* NULL for anything but one of our objects. */
static Header *header_at(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
  bool ours = lua_rawgetp(L, -1, &OBJECT_MARK) != LUA_TNIL;
  lua_pop(L, 2);
  return ours ? lua_touserdata(L, index) : NULL;
}

/* The recursion is as deep as a chain of holders: a task, its word, the word's grammar. */
static void release_if_unused(lua_State *L, int index) {
  Header *header = lua_touserdata(L, index);
  if (!header->closed || header->holders > 0 || header->released) return;
  header->released = true;
  if (header->type->release) header->type->release(header + 1);

  if (lua_getiuservalue(L, index, 1) == LUA_TTABLE) {
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
      Header *held = header_at(L, -1);
      if (held) {
        held->holders--;
        release_if_unused(L, lua_gettop(L));
      }
      lua_pop(L, 1);
    }
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  lua_pushnil(L);
  lua_setiuservalue(L, index, 1);
}

static int object_close(lua_State *L) {
  Header *header = header_at(L, 1);
  if (!header) return luaL_typeerror(L, 1, "morphogen object");
  header->closed = true;
  release_if_unused(L, 1);
  return 0;
}

/* The upvalue is the table of methods. */
static int object_index(lua_State *L) {
  Header *header = header_at(L, 1);
  if (!header) return luaL_typeerror(L, 1, "morphogen object");
  lua_settop(L, 2);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
  lua_pop(L, 1);
  return header->type->field(L);
}

void mg_register_type(lua_State *L, const MgType *type) {
  luaL_newmetatable(L, type->name);
  lua_pushboolean(L, true);
  lua_rawsetp(L, -2, &OBJECT_MARK);
  const luaL_Reg events[] = {{"__gc", object_close}, {"__close", object_close}, {NULL, NULL}};
  luaL_setfuncs(L, events, 0);

  lua_newtable(L);
  if (type->methods) luaL_setfuncs(L, type->methods, 0);
  lua_pushcfunction(L, object_close);
  lua_setfield(L, -2, "close");
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "methods");
  if (type->field) lua_pushcclosure(L, object_index, 1);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}

void mg_add_methods(lua_State *L, const MgType *type, const luaL_Reg *methods) {
  luaL_getmetatable(L, type->name);
  lua_getfield(L, -1, "methods");
  luaL_setfuncs(L, methods, 0);
  lua_pop(L, 2);
}

void *mg_new_object(lua_State *L, const MgType *type) {
  report_to_collector(L);
  Header *header = lua_newuserdatauv(L, sizeof *header + type->size, 1);
  *header = (Header){.type = type};
  memset(header + 1, 0, type->size);
  luaL_setmetatable(L, type->name);
  return header + 1;
}

void *mg_check_object(lua_State *L, int index, const MgType *type) {
  Header *header = header_at(L, index); /* which is quicker than looking up the type's name */
  if (!header || header->type != type) {
    luaL_typeerror(L, index, type->name);
    return NULL;
  }
  if (header->closed) luaL_error(L, "attempt to use a closed %s", type->name);
  return header + 1;
}

void mg_hold(lua_State *L, int holder, int held) {
  holder = lua_absindex(L, holder);
  held = lua_absindex(L, held);
  if (lua_getiuservalue(L, holder, 1) != LUA_TTABLE) {
    lua_pop(L, 1);
    lua_createtable(L, USUALLY_HELD, 0);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, holder, 1);
  }
  lua_pushvalue(L, held);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
  Header *header = header_at(L, held);
  if (header) header->holders++;
}

static void release_scratch(void *object) { mg_free(*(void **)object); }

static const MgType SCRATCH_TYPE = {"morphogen.scratch", sizeof(void *), release_scratch, NULL, NULL};

void *mg_push_scratch(lua_State *L, size_t count, size_t item_size) {
  void **box = mg_new_object(L, &SCRATCH_TYPE);
  *box = mg_alloc_zeroed(mg_heap(L), count, item_size);
  if (!*box) mg_no_memory(L);
  return *box;
}

/* size() -> the bytes that the core holds in this state */
static int heap_size(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)mg_heap(L)->live);
  return 1;
}

void mg_open_objects(lua_State *L) {
  /* With no finalizer of its own, the heap outlives every object, even as the state closes. */
  if (!mg_heap(L)) {
    MgHeap *heap = lua_newuserdatauv(L, sizeof *heap, 0);
    *heap = (MgHeap){0};
    heap->resize = lua_getallocf(L, &heap->context);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HEAP_KEY);
  }
  mg_register_type(L, &SCRATCH_TYPE);
  lua_pushcfunction(L, heap_size);
  lua_setfield(L, -2, "size");
}
