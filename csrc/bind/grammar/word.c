/* Words to and from flat lists. A module is symbol * 32 + arity. */
#include "bind/grammar/grammar.h"
#include "bind/module.h"

void mg_push_word(lua_State *L, MgWord *word) {
  *(MgWord *)mg_new_object(L, &MG_WORD_TYPE) = *word;
  *word = (MgWord){0};
}

static size_t read_modules(lua_State *L, MgWord *word) {
  size_t values = 0;
  lua_getfield(L, 1, "modules");
  for (size_t i = 0; i < word->count; i++) {
    word->modules[i] = (MgModule)mg_integer_item(L, i, 0, UINT16_MAX);
    values += mg_arity(word->modules[i]);
    word->may_have_cuts = word->may_have_cuts || mg_symbol(word->modules[i]) == MG_CUT;
  }
  lua_pop(L, 1);
  mg_check_brackets(L, word->modules, word->count);
  return values;
}

/* word { modules, values?, keys?, births? } */
static int word_new(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  size_t count = mg_push_list_field(L, 1, "modules"), values = mg_push_list_field(L, 1, "values");
  unsigned columns = 0;
  if (lua_getfield(L, 1, "keys") == LUA_TTABLE) columns |= MG_WORD_KEYS;
  if (lua_getfield(L, 1, "births") == LUA_TTABLE) columns |= MG_WORD_BIRTHS;
  MgWord *word = mg_new_object(L, &MG_WORD_TYPE);
  mg_word_init(word, mg_heap(L), columns);
  if (!mg_word_reserve(word, count, values)) return mg_no_memory(L);
  word->count = count;
  word->value_count = values;
  luaL_argcheck(L, read_modules(L, word) == values, 1, "the values do not fit the modules");

  lua_pushvalue(L, 3);
  for (size_t i = 0; i < values; i++) word->values[i] = mg_number_item(L, i);
  lua_pushvalue(L, 4);
  for (size_t i = 0; word->keys && i < count; i++) word->keys[i] = (uint64_t)mg_integer_item(L, i, 0, MG_KEY_MASK);
  lua_pushvalue(L, 5);
  for (size_t i = 0; word->births && i < count; i++) word->births[i] = mg_number_item(L, i);
  lua_pop(L, 3);
  return 1;
}

static void set_numbers(lua_State *L, const char *name, const double *numbers, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushnumber(L, numbers[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, name);
}

/* The stretch that arguments 2 and 3 name, as modules to skip and to take, cut to fit the word. */
static size_t check_stretch(lua_State *L, const MgWord *word, size_t *first) {
  *first = (size_t)mg_check_range(L, 2, 0, (lua_Integer)word->count);
  size_t most = (size_t)mg_check_range(L, 3, 0, MG_MAX_MODULES);
  return most < word->count - *first ? most : word->count - *first;
}

/* word:lists(modules to skip, most to take, values to skip) -> a table that word() would take */
static int word_lists(lua_State *L) {
  const MgWord *word = mg_check_object(L, 1, &MG_WORD_TYPE);
  size_t first, count = check_stretch(L, word, &first), values = 0;
  size_t first_value = (size_t)mg_check_range(L, 4, 0, (lua_Integer)word->value_count);
  lua_createtable(L, 0, 4);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    values += mg_arity(word->modules[first + i]);
    lua_pushinteger(L, word->modules[first + i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "modules");
  luaL_argcheck(L, first_value + values <= word->value_count, 4, "too many values skipped");
  set_numbers(L, "values", word->values + first_value, values);
  if (word->births) set_numbers(L, "births", word->births + first, count);
  if (!word->keys) return 1;
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushinteger(L, (lua_Integer)word->keys[first + i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "keys");
  return 1;
}

/* word:count(modules to skip, most to take, symbol) */
static int word_count(lua_State *L) {
  const MgWord *word = mg_check_object(L, 1, &MG_WORD_TYPE);
  size_t first, count = check_stretch(L, word, &first);
  unsigned symbol = (unsigned)mg_check_range(L, 4, 0, MG_MAX_SYMBOLS - 1);
  lua_Integer found = 0;
  for (size_t i = first; i < first + count; i++) found += mg_symbol(word->modules[i]) == symbol;
  lua_pushinteger(L, found);
  return 1;
}

static int word_length(lua_State *L) {
  const MgWord *word = mg_check_object(L, 1, &MG_WORD_TYPE);
  lua_pushinteger(L, (lua_Integer)word->count);
  return 1;
}

static void release_word(void *object) { mg_word_release(object); }

static const luaL_Reg METHODS[] = {{"lists", word_lists}, {"count", word_count}, {"length", word_length}, {NULL, NULL}};

const MgType MG_WORD_TYPE = {"morphogen.word", sizeof(MgWord), release_word, METHODS, NULL};

void mg_open_words(lua_State *L) {
  mg_register_type(L, &MG_WORD_TYPE);
  lua_pushcfunction(L, word_new);
  lua_setfield(L, -2, "word");
}
