/* The survey that comes before a step. */
#include "core/plant/survey.h"

#include "bind/plant/plant.h"

enum { STANCE = 1, FIELDS, TASK };

static void *hold_scratch(lua_State *L, size_t count, size_t item_size) {
  void *items = mg_push_scratch(L, count, item_size);
  mg_hold(L, TASK, -1);
  lua_pop(L, 1);
  return items;
}

/* From { symbol, program, targets } on top of the stack. */
static void read_rule(lua_State *L, const MgPlantSurvey *survey, MgPass *pass) {
  const MgPlantFormulas *formulas = survey->stance->formulas;
  MgPassRule *rule = &pass->rules[mg_integer_field(L, -1, "symbol", 0, (lua_Integer)pass->symbol_count - 1)];
  rule->count = mg_push_list_field(L, -1, "targets");
  luaL_argcheck(L, rule->count <= MG_MOST_PASS_RESULTS, FIELDS, "a pass has too many results");
  for (size_t i = 0; i < rule->count; i++) {
    rule->targets[i] = (uint8_t)mg_integer_item(L, i, 0, MG_MOST_COLUMNS + MG_MAX_ARITY);
    luaL_argcheck(L, rule->targets[i] < survey->width || rule->targets[i] >= MG_MOST_COLUMNS, FIELDS, "no such column");
  }
  lua_pop(L, 1);
  rule->program = mg_program_field(L, -1, "program", formulas, rule->count);
  const MgPlantProgram *program = &formulas->programs[rule->program];
  for (size_t i = 0; i < program->length; i++) {
    bool reads_column = program->code[i].operation >= MG_PLANT_OWN;
    luaL_argcheck(L, !reads_column || program->code[i].a < survey->width, FIELDS, "no such column");
  }
  rule->takes_part = true;
}

static void read_passes(lua_State *L, MgPlantSurvey *survey) {
  size_t count = mg_push_list_field(L, FIELDS, "passes");
  MgPass *passes = hold_scratch(L, count, sizeof *passes);
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, -1, (lua_Integer)i + 1) == LUA_TTABLE, FIELDS, "expected passes");
    passes[i].is_from_tips = mg_boolean_field(L, -1, "is_from_tips");
    passes[i].symbol_count = survey->stance->organs->count;
    passes[i].rules = hold_scratch(L, passes[i].symbol_count, sizeof(MgPassRule));
    for (lua_Integer rule = 1; lua_rawgeti(L, -1, rule) == LUA_TTABLE; rule++) {
      read_rule(L, survey, &passes[i]);
      lua_pop(L, 1);
    }
    lua_pop(L, 2);
  }
  lua_pop(L, 1);
  survey->passes = passes;
  survey->pass_count = count;
}

static int push_survey(lua_State *L, void *kernel) {
  MgPlantSurvey *survey = kernel;
  MgGrid rows = {.width = (int)survey->width, .height = (int)survey->word.count, .values = survey->rows};
  mg_push_word(L, &survey->word);
  *(MgGrid *)mg_new_object(L, &MG_GRID_TYPE) = rows;
  survey->rows = NULL;
  return 2;
}

/* survey(stance, { light?, reads, senses, width, passes }) -> task -> the word, a grid with a row for each module */
static int survey_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgPlantSurvey), mg_plant_survey_next, mg_plant_survey_release, push_survey};
  const MgStance *stance = mg_check_stance(L, STANCE);
  luaL_checktype(L, FIELDS, LUA_TTABLE);
  lua_settop(L, FIELDS);
  MgPlantSurvey *survey = mg_new_task(L, &KIND);
  mg_hold(L, TASK, STANCE);
  survey->stance = stance;
  survey->light = mg_light_field(L, FIELDS, TASK);
  survey->width = (size_t)mg_integer_field(L, FIELDS, "width", 0, MG_MOST_COLUMNS);
  mg_symbols_field(L, FIELDS, "reads", survey->reads);
  survey->sense_count = mg_push_list_field(L, FIELDS, "senses");
  luaL_argcheck(L, survey->sense_count <= MG_SENSES && survey->sense_count <= survey->width, FIELDS, "too many senses");
  for (size_t i = 0; i < survey->sense_count; i++) survey->senses[i] = (uint8_t)mg_integer_item(L, i, 0, MG_SENSES - 1);
  lua_pop(L, 1);
  read_passes(L, survey);
  return 1;
}

void mg_open_plant_survey(lua_State *L) {
  lua_pushcfunction(L, survey_new);
  lua_setfield(L, -2, "survey");
}
