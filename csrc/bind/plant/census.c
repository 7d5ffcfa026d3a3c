/* Marks, and the census. In Lua a mark is one integer: the id in the low 32 bits, and a byte of the turn in each of the
 * four above. */
#include "bind/plant/plant.h"

void mg_push_marks(lua_State *L, MgMarks *marks) {
  *(MgMarks *)mg_new_object(L, &MG_MARKS_TYPE) = *marks;
  *marks = (MgMarks){0};
}

/* marks(list) */
static int marks_new(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = lua_rawlen(L, 1);
  MgMarks *marks = mg_new_object(L, &MG_MARKS_TYPE);
  marks->marks = mg_alloc(mg_heap(L), count, sizeof *marks->marks);
  if (!marks->marks) return mg_no_memory(L);
  lua_pushvalue(L, 1);
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = (uint64_t)mg_integer_item(L, i, LUA_MININTEGER, LUA_MAXINTEGER);
    marks->marks[i].id = (uint32_t)bits;
    for (unsigned k = 0; k < 4; k++) marks->marks[i].turn[k] = (int8_t)(uint8_t)(bits >> (32 + 8 * k));
  }
  marks->count = count;
  lua_pop(L, 1);
  return 1;
}

/* marks:at(place from 1) */
static int marks_at(lua_State *L) {
  const MgMarks *marks = mg_check_object(L, 1, &MG_MARKS_TYPE);
  MgMark mark = marks->marks[mg_check_range(L, 2, 1, (lua_Integer)marks->count) - 1];
  uint64_t bits = mark.id;
  for (unsigned k = 0; k < 4; k++) bits |= (uint64_t)(uint8_t)mark.turn[k] << (32 + 8 * k);
  lua_pushinteger(L, (lua_Integer)bits);
  return 1;
}

static void set_integer(lua_State *L, const char *name, size_t value) {
  lua_pushinteger(L, (lua_Integer)value);
  lua_setfield(L, -2, name);
}

/* Each change is one integer: the id, the node's symbol from bit 32, and the module's own from bit 48. */
static void set_changes(lua_State *L, const char *name, const MgChanges *list) {
  lua_createtable(L, (int)list->count, 0);
  for (size_t i = 0; i < list->count; i++) {
    MgChange change = list->changes[i];
    lua_pushinteger(L, (lua_Integer)(change.id | (uint64_t)change.node_symbol << 32U | (uint64_t)change.symbol << 48U));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, name);
}

static int push_census(lua_State *L, void *kernel) {
  MgCensus *census = kernel;
  if (census->has_run_out_of_ids) return 0;
  lua_createtable(L, 0, 8);
  mg_push_word(L, &census->word);
  lua_setfield(L, -2, "word");
  mg_push_marks(L, &census->marks);
  lua_setfield(L, -2, "marks");
  set_changes(L, "born", &census->born);
  set_changes(L, "gone", &census->gone);
  lua_pushinteger(L, census->last_id);
  lua_setfield(L, -2, "last_id");
  set_integer(L, "cut_end", census->cut_end);
  set_integer(L, "cut_nodes", census->cut_nodes);
  lua_pushboolean(L, census->needs_aims);
  lua_setfield(L, -2, "needs_aims");
  return 1;
}

static bool is_dated(const MgWord *word) { return !word || (word->keys && word->births); }

/* census { word, marks, traits, last_id, before?, time?, cut? (a place from 1), scar? } -> task
 *   -> { word, marks, born, gone, last_id, cut_end, cut_nodes, needs_aims }, or nothing if the ids ran out */
static int census_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgCensus), mg_census_next, mg_census_release, push_census};
  enum { FIELDS = 1, TASK };
  luaL_checktype(L, FIELDS, LUA_TTABLE);
  lua_settop(L, FIELDS);
  MgCensus *census = mg_new_task(L, &KIND);
  census->source = mg_held_field(L, FIELDS, "word", &MG_WORD_TYPE, TASK);
  census->known = mg_held_field(L, FIELDS, "marks", &MG_MARKS_TYPE, TASK);
  census->before = mg_optional_held_field(L, FIELDS, "before", &MG_WORD_TYPE, TASK);
  census->scar = mg_optional_held_field(L, FIELDS, "scar", &MG_WORD_TYPE, TASK);
  census->time = mg_number_field(L, FIELDS, "time", 0);
  census->last_id = (uint32_t)mg_integer_field(L, FIELDS, "last_id", 0, UINT32_MAX);
  mg_symbols_field(L, FIELDS, "traits", census->traits);
  census->cut = MG_NOWHERE;
  if (mg_boolean_field(L, FIELDS, "cut")) {
    census->cut = (size_t)mg_integer_field(L, FIELDS, "cut", 1, (lua_Integer)census->source->count) - 1;
  }
  luaL_argcheck(L, is_dated(census->source) && is_dated(census->before) && is_dated(census->scar), FIELDS,
                "expected words with keys and births");
  luaL_argcheck(L, census->known->count == (census->before ? census->before : census->source)->count, FIELDS,
                "expected a mark for each module");
  luaL_argcheck(L, !census->scar || census->scar->count == 1, FIELDS, "expected a scar of one module");
  return 1;
}

static void release_marks(void *object) { mg_free(((MgMarks *)object)->marks); }

static const luaL_Reg METHODS[] = {{"at", marks_at}, {NULL, NULL}};

const MgType MG_MARKS_TYPE = {"morphogen.marks", sizeof(MgMarks), release_marks, METHODS, NULL};

void mg_open_census(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"marks", marks_new}, {"census", census_new}, {NULL, NULL}};
  mg_register_type(L, &MG_MARKS_TYPE);
  luaL_setfuncs(L, FUNCTIONS, 0);
}
