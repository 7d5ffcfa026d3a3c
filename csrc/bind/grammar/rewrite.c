/* A pass of rewriting. It outlives its task, because it stops whenever it needs a successor from Lua. */
#include "core/grammar/rewrite.h"

#include "bind/grammar/grammar.h"
#include "bind/module.h"
#include "core/grammar/expansion.h"

static const MgType PASS_TYPE;

static void read_constants(lua_State *L, int index, MgChooser *chooser) {
  size_t count = lua_rawlen(L, index);
  luaL_argcheck(L, MG_FIRST_CONSTANT + count <= chooser->table->register_count, index, "too many constants");
  lua_pushvalue(L, index);
  for (size_t i = 0; i < count; i++) chooser->registers[MG_FIRST_CONSTANT + i] = mg_number_item(L, i);
  lua_pop(L, 1);
}

/* pass(word, rule table, mode, constants, limit, salt, time, most effort, a grid with a row for each module?) */
static int pass_new(lua_State *L) {
  static const char *const MODES[] = {"step", "decompose", "interpret", NULL};
  const MgWord *word = mg_check_object(L, 1, &MG_WORD_TYPE);
  const MgRuleTable *table = mg_check_object(L, 2, &MG_RULE_TABLE_TYPE);
  luaL_checktype(L, 4, LUA_TTABLE);
  size_t constants = lua_rawlen(L, 4);
  lua_settop(L, 9);

  MgRewrite *rewrite = mg_new_object(L, &PASS_TYPE);
  mg_hold(L, -1, 1);
  mg_hold(L, -1, 2);
  rewrite->input = word;
  rewrite->constant_count = constants;
  rewrite->mode = (MgRewriteMode)luaL_checkoption(L, 3, NULL, MODES);
  rewrite->limit = (size_t)mg_check_range(L, 5, 0, MG_MAX_MODULES);
  rewrite->salt = (uint64_t)luaL_checkinteger(L, 6);
  rewrite->time = mg_check_finite(L, 7);
  rewrite->most_effort = (uint64_t)mg_check_range(L, 8, 0, LUA_MAXINTEGER);
  if (!lua_isnil(L, 9)) {
    const MgGrid *rows = mg_check_object(L, 9, &MG_GRID_TYPE);
    luaL_argcheck(L, (size_t)rows->height == word->count && (size_t)rows->width <= constants, 9, "the rows do not fit");
    mg_hold(L, -1, 9);
    rewrite->rows = rows->values;
    rewrite->row_size = (size_t)rows->width;
  }
  if (!mg_rewrite_begin(rewrite, table)) return mg_no_memory(L);
  read_constants(L, 4, &rewrite->chooser);
  return 1;
}

static int pass_task(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgRewrite *), mg_rewrite_next, NULL, NULL};
  MgRewrite *rewrite = mg_check_object(L, 1, &PASS_TYPE);
  *(MgRewrite **)mg_new_task(L, &KIND) = rewrite;
  mg_hold(L, -1, 1);
  return 1;
}

static int push_word(lua_State *L, MgRewrite *rewrite) {
  luaL_argcheck(L, rewrite->output.modules, 1, "the word has been taken");
  mg_push_word(L, &rewrite->output);
  lua_pushboolean(L, rewrite->changed);
  lua_pushinteger(L, (lua_Integer)mg_rewrite_effort(rewrite));
  return 3;
}

static int push_rule(lua_State *L, const MgRewrite *rewrite, const MgRule *rule) {
  lua_pushinteger(L, rule - rewrite->chooser.table->rules + 1);
  return 1;
}

/* pass:question() -> the rule that is waiting for its successor, and a seed; or nothing */
static int pass_question(lua_State *L) {
  const MgRewrite *rewrite = mg_check_object(L, 1, &PASS_TYPE);
  if (rewrite->status != MG_REWRITE_ASKING) return 0;
  push_rule(L, rewrite, rewrite->rule);
  lua_pushinteger(L, (lua_Integer)rewrite->chooser.stream);
  return 2;
}

static int push_bad_number(lua_State *L, const MgRuleInstruction *failure, const double *registers) {
  lua_pushinteger(L, failure->site);
  lua_pushnumber(L, registers[failure->a]);
  lua_pushnumber(L, registers[failure->b]);
  return 3;
}

/* pass:outcome() -> "done", word, changed, effort | "bad_number", site, a, b
 *                 | "bad_weight", rule | "too_deep", rule | "too_large" | "too_slow" */
static int pass_outcome(lua_State *L) {
  static const char *const NAMES[] = {"running",  "done",     "asking",     "too_large",
                                      "too_deep", "too_slow", "bad_number", "bad_weight"};
  MgRewrite *rewrite = mg_check_object(L, 1, &PASS_TYPE);
  if (rewrite->status == MG_REWRITE_NO_MEMORY) return mg_no_memory(L);
  lua_pushstring(L, NAMES[rewrite->status]);
  switch (rewrite->status) {
    case MG_REWRITE_DONE: return 1 + push_word(L, rewrite);
    case MG_REWRITE_BAD_NUMBER: return 1 + push_bad_number(L, rewrite->chooser.failure, rewrite->chooser.registers);
    case MG_REWRITE_BAD_WEIGHT: return 1 + push_rule(L, rewrite, rewrite->chooser.negative);
    case MG_REWRITE_TOO_DEEP: return 1 + push_rule(L, rewrite, rewrite->rule);
    default: return 1;
  }
}

/* pass:register(number from 0) -> its value */
static int pass_register(lua_State *L) {
  const MgChooser *chooser = &((MgRewrite *)mg_check_object(L, 1, &PASS_TYPE))->chooser;
  lua_pushnumber(L, chooser->registers[mg_check_range(L, 2, 0, (lua_Integer)chooser->table->register_count - 1)]);
  return 1;
}

/* pass:answer(rule table, numbers for the registers after its constants)
 *   -> nothing | site, a, b for a bad number, which ends the pass */
static int pass_answer(lua_State *L) {
  MgRewrite *rewrite = mg_check_object(L, 1, &PASS_TYPE);
  luaL_argcheck(L, rewrite->status == MG_REWRITE_ASKING, 1, "nothing was asked");
  MgRuleTable *answer = mg_check_object(L, 2, &MG_RULE_TABLE_TYPE);
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_settop(L, 3);
  size_t first = MG_FIRST_CONSTANT + rewrite->constant_count, count = lua_rawlen(L, 3);
  luaL_argcheck(L, answer->count == 1 && answer->register_count >= first + count, 2,
                "expected one rule of the same grammar");
  for (size_t i = 0; i < count; i++) answer->registers[first + i] = mg_number_item(L, i);
  mg_rewrite_answer(rewrite, answer);
  if (rewrite->chooser.failure) return push_bad_number(L, rewrite->chooser.failure, answer->registers);
  if (rewrite->status == MG_REWRITE_RUNNING) mg_rewrite_resume(rewrite);
  return 0;
}

static int push_expansion(lua_State *L, void *kernel) {
  MgExpansion *expansion = kernel;
  if (!expansion->is_done) return 0;
  mg_push_word(L, &expansion->output);
  lua_pushinteger(L, (lua_Integer)expansion->effort);
  return 2;
}

/* expand(word, rule table, constants, a salt for each step, limit, most effort) -> a task that gives the word after
 * those steps and their effort, or nothing if they must be taken one by one */
static int expansion_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgExpansion), mg_expansion_next, mg_expansion_release, push_expansion};
  const MgWord *word = mg_check_object(L, 1, &MG_WORD_TYPE);
  const MgRuleTable *table = mg_check_object(L, 2, &MG_RULE_TABLE_TYPE);
  luaL_checktype(L, 3, LUA_TTABLE);
  luaL_checktype(L, 4, LUA_TTABLE);
  size_t steps = lua_rawlen(L, 4);
  luaL_argcheck(L, steps >= 1 && steps <= MG_MAX_EXPANSION, 4, "too few steps, or too many");
  lua_settop(L, 6);

  MgExpansion *expansion = mg_new_task(L, &KIND);
  mg_hold(L, -1, 1);
  mg_hold(L, -1, 2);
  expansion->input = word;
  expansion->steps = steps;
  expansion->limit = (size_t)mg_check_range(L, 5, 0, MG_MAX_MODULES);
  expansion->most_effort = (uint64_t)mg_check_range(L, 6, 0, LUA_MAXINTEGER);
  lua_pushvalue(L, 4);
  for (size_t i = 0; i < steps; i++)
    expansion->salts[i] = (uint64_t)mg_integer_item(L, i, LUA_MININTEGER, LUA_MAXINTEGER);
  lua_pop(L, 1);
  if (!mg_expansion_begin(expansion, table)) return mg_no_memory(L);
  read_constants(L, 3, &expansion->chooser);
  return 1;
}

static void release_pass(void *object) { mg_rewrite_release(object); }

static const luaL_Reg METHODS[] = {
    {"task", pass_task},         {"outcome", pass_outcome}, {"question", pass_question},
    {"register", pass_register}, {"answer", pass_answer},   {NULL, NULL},
};

static const MgType PASS_TYPE = {"morphogen.pass", sizeof(MgRewrite), release_pass, METHODS, NULL};

void mg_open_rewriting(lua_State *L) {
  mg_register_type(L, &PASS_TYPE);
  lua_pushcfunction(L, pass_new);
  lua_setfield(L, -2, "pass");
  lua_pushcfunction(L, expansion_new);
  lua_setfield(L, -2, "expand");
}
