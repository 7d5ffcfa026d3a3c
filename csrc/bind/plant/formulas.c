/* The programs that morphogen.plant.formulas compiles, and the organs that use them. */
#include <string.h>

#include "bind/plant/plant.h"

static const char *const MOMENT_NAMES[MG_MOMENT_SIZE] = {"time", "day",   "light", "daylight",
                                                         "dim",  "water", "wilt",  "season"};

MgMoment mg_check_moment(lua_State *L, int index) {
  MgMoment moment;
  luaL_checktype(L, index, LUA_TTABLE);
  for (int i = 0; i < MG_MOMENT_SIZE; i++) moment.values[i] = mg_number_field(L, index, MOMENT_NAMES[i], 0);
  return moment;
}

size_t mg_program_field(lua_State *L, int index, const char *name, const MgPlantFormulas *formulas, size_t results) {
  size_t program = (size_t)mg_integer_field(L, index, name, 1, (lua_Integer)formulas->count) - 1;
  if (formulas->programs[program].output_count < results) luaL_error(L, "%s: the program has too few results", name);
  return program;
}

/* Copies a field of the table on top of the stack, which is a string of items in this machine's own layout. */
static void *copy_items(lua_State *L, const char *name, size_t item_size, size_t *count) {
  size_t size;
  lua_getfield(L, -1, name);
  const char *bytes = luaL_checklstring(L, -1, &size);
  void *items = mg_alloc(mg_heap(L), size / item_size, item_size);
  if (!items) {
    mg_no_memory(L);
    return NULL;
  }
  *count = size / item_size;
  memcpy(items, bytes, *count * item_size);
  lua_pop(L, 1);
  return items;
}

/* formulas { genes, programs = { { code, prologue, registers, outputs }, ... } } */
static int formulas_new(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  MgPlantFormulas *formulas = mg_new_object(L, &MG_PLANT_FORMULAS_TYPE);
  lua_pushvalue(L, 1);
  formulas->genes = copy_items(L, "genes", sizeof(double), &formulas->gene_count);
  size_t count = mg_push_list_field(L, 1, "programs");
  formulas->programs = mg_alloc_zeroed(mg_heap(L), count, sizeof *formulas->programs);
  if (!formulas->programs) return mg_no_memory(L);
  formulas->count = count;
  for (size_t i = 0; i < count; i++) {
    MgPlantProgram *program = &formulas->programs[i];
    luaL_argcheck(L, lua_rawgeti(L, -1, (lua_Integer)i + 1) == LUA_TTABLE, 1, "expected programs");
    program->code = copy_items(L, "code", sizeof *program->code, &program->length);
    program->registers = copy_items(L, "registers", sizeof *program->registers, &program->register_count);
    program->outputs = copy_items(L, "outputs", sizeof *program->outputs, &program->output_count);
    program->prologue = (size_t)mg_integer_field(L, -1, "prologue", 0, UINT16_MAX);
    luaL_argcheck(L, mg_plant_program_is_sound(formulas, program), 1, "malformed program");
    lua_pop(L, 1);
  }
  lua_settop(L, 2);
  return 1;
}

/* formulas:evaluate(program, moment) -> its first result, for no module */
static int formulas_evaluate(lua_State *L) {
  MgPlantFormulas *formulas = mg_check_object(L, 1, &MG_PLANT_FORMULAS_TYPE);
  size_t program = (size_t)mg_check_range(L, 2, 1, (lua_Integer)formulas->count) - 1;
  luaL_argcheck(L, formulas->programs[program].output_count > 0, 2, "the program has no result");
  MgMoment moment = mg_check_moment(L, 3);
  double result;
  mg_plant_formulas_set_moment(formulas, &moment);
  mg_plant_evaluate(formulas, program, &(MgSubject){0}, &result, 1);
  lua_pushnumber(L, result);
  return 1;
}

/* From the table on top of the stack. */
static void read_organ(lua_State *L, const MgPlantFormulas *formulas, MgOrgan *organ) {
  size_t blend_count = mg_push_list_field(L, -1, "stage_counts");
  luaL_argcheck(L, blend_count <= MG_MOST_BLENDS, 3, "too many blends");
  uint8_t stage_counts[MG_MOST_BLENDS] = {0};
  for (size_t i = 0; i < blend_count; i++)
    stage_counts[i] = (uint8_t)mg_integer_item(L, i, 1, MG_MOST_STAGES / MG_MOST_BLENDS);
  lua_pop(L, 1);
  *organ = (MgOrgan){
      .is_present = true,
      .has_limb = mg_boolean_field(L, -1, "has_limb"),
      .carries = mg_boolean_field(L, -1, "carries"),
      .sets_lean = mg_boolean_field(L, -1, "sets_lean"),
      .is_foot = mg_boolean_field(L, -1, "is_foot"),
      .is_aimed = mg_boolean_field(L, -1, "aim"),
      .query = (MgQuery)mg_integer_field(L, -1, "query", 0, MG_QUERY_UP),
      .pose = mg_program_field(L, -1, "pose", formulas, MG_POSE_FIELDS + blend_count),
      .rooted = mg_program_field(L, -1, "rooted", formulas, MG_POSE_FIELDS + blend_count),
      .aim_reads = (unsigned)mg_integer_field(L, -1, "aim_reads", 0, UINT8_MAX),
      .steps = (int)mg_integer_field(L, -1, "steps", 0, MG_MAX_LIMB_STEPS),
      .length = mg_number_field(L, -1, "length", 0),
      .radius = (float)mg_number_field(L, -1, "radius", 0),
      .area = (float)mg_number_field(L, -1, "area", 0),
      .shade_count = (size_t)mg_integer_field(L, -1, "shades", 1, MG_MOST_SHADES),
      .blend_count = blend_count,
  };
  memcpy(organ->stage_counts, stage_counts, sizeof stage_counts);
  if (organ->is_aimed) organ->aim = mg_program_field(L, -1, "aim", formulas, 3);
  mg_floats_field(L, lua_gettop(L), "settle", organ->settle, 2);
  organ->has_hull =
      lua_getfield(L, -1, "hull") == LUA_TSTRING && lua_rawlen(L, -1) == sizeof(MgHull) && organ->steps == 0;
  if (organ->has_hull) memcpy(&organ->hull, lua_tostring(L, -1), sizeof(MgHull));
  lua_pop(L, 1);
}

/* organs(formulas, how many symbols there are, the fields of MgOrgan by symbol from 0) */
static int organs_new(lua_State *L) {
  const MgPlantFormulas *formulas = mg_check_object(L, 1, &MG_PLANT_FORMULAS_TYPE);
  size_t count = (size_t)mg_check_range(L, 2, 1, MG_MAX_SYMBOLS);
  luaL_checktype(L, 3, LUA_TTABLE);
  MgOrgans *organs = mg_new_object(L, &MG_ORGANS_TYPE);
  mg_hold(L, -1, 1);
  organs->formulas = (MgPlantFormulas *)formulas;
  organs->organs = mg_alloc_zeroed(mg_heap(L), count, sizeof *organs->organs);
  if (!organs->organs) return mg_no_memory(L);
  organs->count = count;
  for (size_t symbol = 0; symbol < count; symbol++) {
    if (lua_rawgeti(L, 3, (lua_Integer)symbol) == LUA_TTABLE) read_organ(L, formulas, &organs->organs[symbol]);
    lua_pop(L, 1);
  }
  luaL_argcheck(L, organs->organs[0].has_limb, 3, "expected a root");
  return 1;
}

static void release_formulas(void *object) { mg_plant_formulas_release(object); }
static void release_organs(void *object) { mg_free(((MgOrgans *)object)->organs); }

static const luaL_Reg METHODS[] = {{"evaluate", formulas_evaluate}, {NULL, NULL}};

const MgType MG_PLANT_FORMULAS_TYPE = {"morphogen.plant_formulas", sizeof(MgPlantFormulas), release_formulas, METHODS,
                                       NULL};
const MgType MG_ORGANS_TYPE = {"morphogen.organs", sizeof(MgOrgans), release_organs, NULL, NULL};

static void set_names(lua_State *L, const char *field, const char *const *names, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, names[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, field);
}

void mg_open_plant_formulas(lua_State *L) {
#define NAME_OF(constant, name) name,
  static const char *const OPERATIONS[] = {MG_EACH_PLANT_OPERATION(NAME_OF)};
  static const char *const POSE[] = {MG_EACH_POSE_FIELD(NAME_OF)};
  static const luaL_Reg FUNCTIONS[] = {{"formulas", formulas_new}, {"organs", organs_new}, {NULL, NULL}};
  mg_register_type(L, &MG_PLANT_FORMULAS_TYPE);
  mg_register_type(L, &MG_ORGANS_TYPE);
  luaL_setfuncs(L, FUNCTIONS, 0);
  set_names(L, "OPERATIONS", OPERATIONS, MG_PLANT_OPERATIONS);
  set_names(L, "POSE", POSE, MG_POSE_FIELDS);
  set_names(L, "MOMENT", MOMENT_NAMES, MG_MOMENT_SIZE);
}
