/* Plain data as bytes, on its way from one Lua state to the other. Tables are read raw. */
#include <math.h>
#include <string.h>

#include "bind/sandbox/sandbox.h"

/* Each value is one of these bytes, then its content. */
typedef enum {
  NIL,
  NO,
  YES,
  INTEGER,  /* a lua_Integer */
  FLOAT,    /* a lua_Number */
  STRING,   /* a uint32_t, and that many bytes */
  TABLE,    /* Counts, then the items of the list, then each other key and value */
  FUNCTION, /* a lua_Integer */
} Mark;

typedef struct {
  int32_t items, fields;
} Counts;

enum { TABLE_WORK = 16, KEYS_SHOWN = 6, SLOTS_PER_LEVEL = 8 };

typedef struct {
  lua_State *L;
  MgSandbox *sandbox;
  int functions;
  bool from_content;
  int depth;
  int keys[MG_DEEPEST_PARCEL]; /* where on the stack the key of each level is */
} Packer;

/* Raises "items[2].length: problem". */
static void refuse(const Packer *packer, const char *problem) {
  lua_State *L = packer->L;
  luaL_Buffer message;
  luaL_buffinit(L, &message);
  for (int level = 0; level < packer->depth && level < KEYS_SHOWN; level++) {
    int key = packer->keys[level];
    if (lua_type(L, key) == LUA_TSTRING) {
      lua_pushfstring(L, level == 0 ? "%s" : ".%s", lua_tostring(L, key));
    } else {
      lua_pushfstring(L, "[%I]", lua_tointeger(L, key));
    }
    luaL_addvalue(&message);
  }
  if (packer->depth > 0) luaL_addstring(&message, ": ");
  luaL_addstring(&message, problem);
  luaL_pushresult(&message);
  lua_error(L);
}

static void put(const Packer *packer, Mark mark, const void *content, size_t size, const char *text, size_t length) {
  MgSandbox *sandbox = packer->sandbox;
  size_t needed = sandbox->parcel_size + 1 + size + length;
  if (needed > MG_LARGEST_PARCEL) refuse(packer, "more than a megabyte of data; make it smaller");
  if (needed > sandbox->parcel_capacity &&
      !mg_reserve(sandbox->heap, (void *)&sandbox->parcel, &sandbox->parcel_capacity, needed + 1024, 1)) {
    sandbox->visit.fault = MG_FAULT_HOST_MEMORY;
    mg_no_memory(packer->L);
  }
  unsigned char *end = sandbox->parcel + sandbox->parcel_size;
  end[0] = (unsigned char)mark;
  if (size > 0) memcpy(end + 1, content, size);
  if (length > 0) memcpy(end + 1 + size, text, length);
  sandbox->parcel_size = needed;
}

static void pack_value(Packer *packer, int index);

/* Packs and pops the value on top of the stack, whose key is under it. */
static void pack_entry(Packer *packer) {
  int top = lua_gettop(packer->L);
  packer->keys[packer->depth++] = top - 1;
  pack_value(packer, top);
  packer->depth--;
  lua_pop(packer->L, 1);
}

static int32_t pack_items(Packer *packer, int table) {
  lua_State *L = packer->L;
  for (int32_t count = 0;; count++) {
    lua_pushinteger(L, count + 1);
    if (lua_rawgeti(L, table, count + 1) == LUA_TNIL) {
      lua_pop(L, 2);
      return count;
    }
    pack_entry(packer);
    lua_pop(L, 1);
  }
}

static int32_t pack_fields(Packer *packer, int table, int32_t items) {
  lua_State *L = packer->L;
  int32_t count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    bool is_integer = lua_isinteger(L, -2);
    if (is_integer && lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= items) {
      lua_pop(L, 1);
      continue;
    }
    if (!is_integer && lua_type(L, -2) != LUA_TSTRING) refuse(packer, "a key is neither a name nor an integer");
    pack_value(packer, lua_gettop(L) - 1);
    pack_entry(packer);
    count++;
  }
  return count;
}

static void pack_table(Packer *packer, int table) {
  if (packer->depth == MG_DEEPEST_PARCEL) refuse(packer, "tables nest too deeply; does one hold itself?");
  luaL_checkstack(packer->L, SLOTS_PER_LEVEL, NULL);
  if (packer->from_content) mg_charge(packer->L, TABLE_WORK);
  Counts counts = {0};
  put(packer, TABLE, &counts, sizeof counts, NULL, 0);
  size_t counts_at = packer->sandbox->parcel_size - sizeof counts;
  counts.items = pack_items(packer, table);
  counts.fields = pack_fields(packer, table, counts.items);
  memcpy(packer->sandbox->parcel + counts_at, &counts, sizeof counts);
}

static void pack_number(const Packer *packer, int index) {
  if (lua_isinteger(packer->L, index)) {
    lua_Integer integer = lua_tointeger(packer->L, index);
    put(packer, INTEGER, &integer, sizeof integer, NULL, 0);
    return;
  }
  lua_Number number = lua_tonumber(packer->L, index);
  /* Declarations are checked afterwards, where every mistake can be reported in one go. */
  if (!isfinite(number) && packer->from_content && !packer->sandbox->visit.loading) {
    refuse(packer, isnan(number) ? "expected a number, got NaN; look for 0 / 0"
                                 : "expected a number, got infinity; look for a division by 0");
  }
  put(packer, FLOAT, &number, sizeof number, NULL, 0);
}

static void pack_string(const Packer *packer, int index) {
  size_t length;
  const char *text = lua_tolstring(packer->L, index, &length);
  uint32_t size = (uint32_t)length;
  put(packer, STRING, &size, sizeof size, text, length);
}

static void pack_function(const Packer *packer, int index) {
  if (packer->functions == 0) refuse(packer, "expected plain data, got a function");
  lua_Integer number = ++packer->sandbox->last_function;
  lua_pushvalue(packer->L, index);
  lua_rawseti(packer->L, packer->functions, number);
  put(packer, FUNCTION, &number, sizeof number, NULL, 0);
}

static void pack_value(Packer *packer, int index) {
  switch (lua_type(packer->L, index)) {
    case LUA_TNIL: put(packer, NIL, NULL, 0, NULL, 0); break;
    case LUA_TBOOLEAN: put(packer, lua_toboolean(packer->L, index) ? YES : NO, NULL, 0, NULL, 0); break;
    case LUA_TNUMBER: pack_number(packer, index); break;
    case LUA_TSTRING: pack_string(packer, index); break;
    case LUA_TTABLE: pack_table(packer, index); break;
    case LUA_TFUNCTION: pack_function(packer, index); break;
    default: refuse(packer, "expected plain data, got an object");
  }
}

void mg_pack(lua_State *L, MgSandbox *sandbox, int first, int functions) {
  Packer packer = {.L = L, .sandbox = sandbox, .functions = functions, .from_content = L == sandbox->visit.thread};
  int last = lua_gettop(L);
  luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
  sandbox->parcel_size = 0;
  for (int index = first; index <= last; index++) pack_value(&packer, index);
}

typedef struct {
  lua_State *L;
  const unsigned char *parcel;
  size_t at;
  MgPushFunction push_function;
} Unpacker;

static void take(Unpacker *unpacker, void *content, size_t size) {
  memcpy(content, unpacker->parcel + unpacker->at, size);
  unpacker->at += size;
}

static void unpack_value(Unpacker *unpacker);

static void unpack_table(Unpacker *unpacker) {
  lua_State *L = unpacker->L;
  Counts counts;
  take(unpacker, &counts, sizeof counts);
  luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
  lua_createtable(L, counts.items, counts.fields);
  for (int32_t i = 1; i <= counts.items; i++) {
    unpack_value(unpacker);
    lua_rawseti(L, -2, i);
  }
  for (int32_t i = 0; i < counts.fields; i++) {
    unpack_value(unpacker);
    unpack_value(unpacker);
    lua_rawset(L, -3);
  }
}

static void unpack_value(Unpacker *unpacker) {
  lua_State *L = unpacker->L;
  Mark mark = unpacker->parcel[unpacker->at++];
  lua_Integer integer;
  lua_Number number;
  uint32_t length;
  switch (mark) {
    case NIL: lua_pushnil(L); break;
    case NO:
    case YES: lua_pushboolean(L, mark == YES); break;
    case INTEGER:
      take(unpacker, &integer, sizeof integer);
      lua_pushinteger(L, integer);
      break;
    case FLOAT:
      take(unpacker, &number, sizeof number);
      lua_pushnumber(L, number);
      break;
    case STRING:
      take(unpacker, &length, sizeof length);
      lua_pushlstring(L, (const char *)unpacker->parcel + unpacker->at, length);
      unpacker->at += length;
      break;
    case TABLE: unpack_table(unpacker); break;
    case FUNCTION:
      take(unpacker, &integer, sizeof integer);
      unpacker->push_function(L, integer);
      break;
  }
}

int mg_unpack(lua_State *L, const MgSandbox *sandbox, MgPushFunction push_function) {
  Unpacker unpacker = {L, sandbox->parcel, 0, push_function};
  int count = 0;
  for (; unpacker.at < sandbox->parcel_size; count++) {
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    unpack_value(&unpacker);
  }
  return count;
}
