#include "embed/values.h"

#include <lauxlib.h>
#include <stdlib.h>

_Static_assert(sizeof(morphogen_value) == 16 && offsetof(morphogen_value, integer) == 8, "bindings rely on the layout");

enum { DEEPEST = 100, SLOTS_PER_LEVEL = 8 };

/* The limit also stops a table that holds itself. */
static void check_depth(lua_State *L, int depth) {
  if (depth > DEEPEST) luaL_error(L, "tables are nested more than %d deep", DEEPEST);
  luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
}

/* From the host */

static void check_pointer(lua_State *L, const morphogen_value *value) {
  if (value->size > 0 && !value->bytes) luaL_error(L, "a value of size %I points at NULL", (lua_Integer)value->size);
}

static void push_nested(lua_State *L, const morphogen_value *value, const char *field, int depth);

static void push_list(lua_State *L, const morphogen_value *list, const char *field, int depth) {
  lua_newtable(L);
  for (uint32_t i = 0; i < list->size; i++) {
    push_nested(L, &list->items[i], field, depth + 1);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void push_map(lua_State *L, const morphogen_value *map, const char *field, int depth) {
  lua_newtable(L);
  for (uint32_t i = 0; i < map->size; i++) {
    push_nested(L, &map->entries[i].key, field, depth + 1);
    push_nested(L, &map->entries[i].value, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : field, depth + 1);
    lua_rawset(L, -3);
  }
}

/* `field` is the nearest name above the value, for messages. */
static void push_nested(lua_State *L, const morphogen_value *value, const char *field, int depth) {
  check_depth(L, depth);
  if (value->type >= MORPHOGEN_STRING && value->type <= MORPHOGEN_MAP) check_pointer(L, value);
  switch (value->type) {
    case MORPHOGEN_NIL: lua_pushnil(L); break;
    /* It is read as a byte, because another language may write any number for true. */
    case MORPHOGEN_BOOLEAN: lua_pushboolean(L, *(const unsigned char *)&value->boolean); break;
    case MORPHOGEN_INTEGER: lua_pushinteger(L, value->integer); break;
    case MORPHOGEN_NUMBER: lua_pushnumber(L, value->number); break;
    case MORPHOGEN_STRING: lua_pushlstring(L, value->bytes, value->size); break;
    case MORPHOGEN_LIST: push_list(L, value, field, depth); break;
    case MORPHOGEN_MAP: push_map(L, value, field, depth); break;
    case MORPHOGEN_OBJECT: mg_push_object(L, value->handle); break;
    case MORPHOGEN_READER: mg_push_reader(L, value->reader); break;
    case MORPHOGEN_FUNCTION:
      luaL_error(L, "%s: a host's function cannot cross into morphogen's own Lua; put it in a mod, and use mg.load",
                 field);
      break;
    default: luaL_error(L, "%s: there is no type of value numbered %I", field, (lua_Integer)value->type);
  }
}

void mg_push_value(lua_State *L, const morphogen_value *value) { push_nested(L, value, "argument", 0); }

/* Pushes what a reader or a writer has left for us, or nil if that is not a string. */
static void push_answer(lua_State *L, const morphogen_value *answer) {
  if (answer->type == MORPHOGEN_STRING) {
    mg_push_value(L, answer);
  } else {
    lua_pushnil(L);
  }
}

/* As on the disk, a path with a zero byte names no file. Cutting it short would name another. */
static const char *check_path(lua_State *L) {
  size_t length;
  const char *path = luaL_checklstring(L, 1, &length);
  return strlen(path) == length ? path : NULL;
}

/* read(path, most bytes) -> bytes, or nil and perhaps a reason */
static int call_reader(lua_State *L) {
  const morphogen_reader *reader = lua_touserdata(L, lua_upvalueindex(1));
  const char *path = check_path(L);
  morphogen_value answer = {0};
  bool found = path && reader->read(reader->context, path, (size_t)luaL_checkinteger(L, 2), &answer);
  if (!found) luaL_pushfail(L);
  push_answer(L, &answer);
  return found ? 1 : 2;
}

/* write(path, bytes) -> true, or false and a reason */
static int call_writer(lua_State *L) {
  const morphogen_writer *writer = lua_touserdata(L, lua_upvalueindex(1));
  size_t size;
  const char *path = check_path(L), *bytes = luaL_checklstring(L, 2, &size);
  morphogen_value reason = morphogen_string("the host refused it");
  lua_pushboolean(L, path && writer->write(writer->context, path, bytes, size, &reason));
  push_answer(L, &reason);
  return 2;
}

void mg_push_reader(lua_State *L, const morphogen_reader *reader) {
  if (!reader || !reader->read) {
    luaL_error(L, "a reader needs a function to read with");
    return;
  }
  memcpy(lua_newuserdatauv(L, sizeof *reader, 0), reader, sizeof *reader);
  lua_pushcclosure(L, call_reader, 1);
}

void mg_push_writer(lua_State *L, const morphogen_writer *writer) {
  memcpy(lua_newuserdatauv(L, sizeof *writer, 0), writer, sizeof *writer);
  lua_pushcclosure(L, call_writer, 1);
}

/* To the host */

/* A pet's buffers are hundreds of small tables, so their descriptions are cut from larger blocks. */
enum { BLOCK_VALUES = 256 };

typedef struct {
  lua_State *L;
  int anchors, issued; /* where on the stack those two lists are */
  morphogen_value *spare;
  size_t spare_count;
} Describer;

/* Pops a value, and keeps it alive with the descriptions. */
static void anchor(Describer *describer) {
  lua_rawseti(describer->L, describer->anchors, (lua_Integer)lua_rawlen(describer->L, describer->anchors) + 1);
}

static morphogen_value *take_values(Describer *describer, size_t count) {
  if (count > describer->spare_count) {
    /* The blocks start small, since most results are one value. */
    describer->spare_count = describer->spare && count < BLOCK_VALUES ? BLOCK_VALUES : count;
    describer->spare = lua_newuserdatauv(describer->L, describer->spare_count * sizeof(morphogen_value), 0);
    anchor(describer);
  }
  describer->spare_count -= count;
  return describer->spare + describer->spare_count;
}

static uint32_t check_size(lua_State *L, size_t size, size_t bytes_each) {
  if (size > UINT32_MAX / bytes_each) luaL_error(L, "a result of more than 4 GB cannot be described");
  return (uint32_t)size;
}

static int compare_keys(const void *first, const void *second) {
  const morphogen_value *a = first, *b = second;
  if (a->type != b->type) return a->type < b->type ? -1 : 1;
  if (a->type != MORPHOGEN_STRING) return (a->integer > b->integer) - (a->integer < b->integer);
  int order = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
  return order != 0 ? order : (a->size > b->size) - (a->size < b->size);
}

static morphogen_value describe(Describer *describer, int index, int depth);

static morphogen_value describe_table(Describer *describer, int index, int depth) {
  lua_State *L = describer->L;
  size_t count = 0, length = lua_rawlen(L, index);
  bool is_list = true;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), count++) {
    is_list = is_list && lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < length;
  }
  is_list = is_list && count == length;
  uint32_t size = check_size(L, count, sizeof(morphogen_entry));
  morphogen_value *values = take_values(describer, is_list ? count : 2 * count);

  size_t next = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int top = lua_gettop(L);
    if (is_list) {
      values[lua_tointeger(L, top - 1) - 1] = describe(describer, top, depth + 1);
    } else {
      values[next++] = describe(describer, top - 1, depth + 1);
      values[next++] = describe(describer, top, depth + 1);
    }
  }
  if (is_list) return morphogen_list(values, size);
  /* Lua's own order changes from run to run. */
  qsort(values, count, sizeof(morphogen_entry), compare_keys);
  return morphogen_map((const morphogen_entry *)values, size);
}

static morphogen_value describe(Describer *describer, int index, int depth) {
  lua_State *L = describer->L;
  switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return morphogen_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER:
      return lua_isinteger(L, index) ? morphogen_integer(lua_tointeger(L, index))
                                     : morphogen_number(lua_tonumber(L, index));
    case LUA_TSTRING: return morphogen_bytes(lua_tostring(L, index), check_size(L, lua_rawlen(L, index), 1));
    case LUA_TFUNCTION: return (morphogen_value){.type = MORPHOGEN_FUNCTION};
    case LUA_TTABLE:
    case LUA_TUSERDATA:
      check_depth(L, depth);
      /* This is what tells an object from plain data, so a new kind of object needs no entry anywhere. */
      if (lua_getmetatable(L, index)) {
        lua_pop(L, 1);
        return morphogen_object(mg_issue_handle(L, index, describer->issued));
      }
      return lua_istable(L, index) ? describe_table(describer, index, depth) : (morphogen_value){0};
    default: return (morphogen_value){0};
  }
}

const morphogen_value *mg_describe_values(lua_State *L, int first, int count, int issued) {
  luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
  lua_createtable(L, count + 1, 0);
  Describer describer = {.L = L, .anchors = lua_gettop(L), .issued = issued};
  morphogen_value *values = take_values(&describer, (size_t)count + 1);
  for (int i = 0; i < count; i++) {
    values[i] = describe(&describer, first + i, 0);
    if (lua_isnil(L, first + i)) continue;
    lua_pushvalue(L, first + i);
    anchor(&describer);
  }
  values[count] = (morphogen_value){0};
  return values;
}
