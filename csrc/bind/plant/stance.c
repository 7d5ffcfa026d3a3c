/* Stances, and settling. Limbs count from 1. */
#include "bind/limbs/limbs.h"
#include "bind/plant/plant.h"
#include "core/plant/settle.h"

enum { FIELDS = 1, STANCE };

MgStance *mg_check_stance(lua_State *L, int index) {
  MgStance *stance = mg_check_object(L, index, &MG_STANCE_TYPE);
  luaL_argcheck(L, stance->is_done, index, "the stance has not been walked");
  return stance;
}

static void read_surroundings(lua_State *L, MgSurroundings *surroundings) {
  size_t count = mg_push_list_field(L, FIELDS, "surroundings");
  luaL_argcheck(L, count <= 2, FIELDS, "expected at most two sets of obstacles");
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, -1, (lua_Integer)i + 1) == LUA_TTABLE, FIELDS, "expected obstacles and an origin");
    surroundings->sets[i] = mg_held_field(L, -1, "obstacles", &MG_OBSTACLES_TYPE, STANCE);
    mg_floats_field(L, lua_gettop(L), "origin", surroundings->origins[i], 3);
    lua_pop(L, 1);
  }
  surroundings->count = count;
  lua_pop(L, 1);
}

static void read_stance(lua_State *L, MgStance *stance) {
  stance->word = mg_held_field(L, FIELDS, "word", &MG_WORD_TYPE, STANCE);
  stance->marks = mg_held_field(L, FIELDS, "marks", &MG_MARKS_TYPE, STANCE);
  stance->organs = mg_held_field(L, FIELDS, "organs", &MG_ORGANS_TYPE, STANCE);
  stance->formulas = stance->organs->formulas;
  stance->light = mg_light_field(L, FIELDS, STANCE);
  stance->root_key = (uint64_t)mg_integer_field(L, FIELDS, "root_key", 0, MG_KEY_MASK);
  stance->settled = mg_number_field(L, FIELDS, "settled", 1);
  stance->steps = (int)mg_integer_field(L, FIELDS, "steps", 1, MG_MAX_LIMB_STEPS);
  read_surroundings(L, &stance->surroundings);
  const MgWord *word = stance->word;
  luaL_argcheck(L, word->keys && word->births && word->count == stance->marks->count, FIELDS,
                "expected a word with keys, births and marks");
}

/* stance { word, marks, organs, now, root_key, settled, steps, surroundings?, aims?, light? }
 *   -> stance, its limbs, the task that fills both, and with `aims` the marks that it fills too */
static int stance_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgStance *), mg_stance_next, NULL, NULL};
  luaL_checktype(L, FIELDS, LUA_TTABLE);
  lua_settop(L, FIELDS);
  MgStance *stance = mg_new_object(L, &MG_STANCE_TYPE);
  read_stance(L, stance);
  stance->tree = mg_new_object(L, &MG_LIMBS_TYPE);
  mg_hold(L, STANCE, -1);
  lua_getfield(L, FIELDS, "now");
  stance->moment = mg_check_moment(L, lua_gettop(L));
  stance->tree->light[0] = (float)mg_number_field(L, -1, "light_x", 0);
  stance->tree->light[1] = (float)mg_number_field(L, -1, "light_z", 0);
  lua_pop(L, 1);
  *(MgStance **)mg_new_task(L, &KIND) = stance;
  mg_hold(L, -1, STANCE);
  if (!mg_boolean_field(L, FIELDS, "aims")) return 3;

  stance->aimed = mg_new_object(L, &MG_MARKS_TYPE);
  mg_hold(L, STANCE, -1);
  stance->aimed->marks = mg_alloc_zeroed(mg_heap(L), stance->word->count, sizeof(MgMark));
  if (!stance->aimed->marks) return mg_no_memory(L);
  stance->aimed->count = stance->word->count;
  return 4;
}

static size_t check_limb(lua_State *L, const MgStance *stance) {
  return (size_t)mg_check_range(L, 2, 1, (lua_Integer)stance->tree->count) - 1;
}

/* stance:count() -> its limbs, and the low and the high corner of the box round their tips */
static int stance_count(lua_State *L) {
  const MgStance *stance = mg_check_stance(L, 1);
  lua_pushinteger(L, (lua_Integer)stance->tree->count);
  mg_push_floats(L, stance->canopy.bounds.low, 3);
  mg_push_floats(L, stance->canopy.bounds.high, 3);
  return 3;
}

/* stance:member(limb) -> symbol, parent or 0, id or 0, key, birth, along, whether it starts a side branch */
static int stance_member(lua_State *L) {
  const MgStance *stance = mg_check_stance(L, 1);
  size_t limb = check_limb(L, stance);
  const MgMember *member = &stance->members[limb];
  MgSubject subject = mg_stance_subject(stance, limb);
  lua_pushinteger(L, member->symbol);
  lua_pushinteger(L, limb > 0 ? (lua_Integer)stance->tree->limbs[limb].parent + 1 : 0);
  lua_pushinteger(L, limb > 0 ? stance->marks->marks[member->place].id : 0);
  lua_pushinteger(L, (lua_Integer)subject.key);
  lua_pushnumber(L, subject.birth);
  lua_pushnumber(L, mg_clampf(stance->tree->limbs[limb].along, 0, 1));
  lua_pushboolean(L, member->is_lateral);
  return 7;
}

/* stance:looks(limb) -> its shade from 1, whether it is ripe, and a list with the weight of each stage */
static int stance_looks(lua_State *L) {
  const MgStance *stance = mg_check_stance(L, 1);
  MgLooks looks = mg_stance_looks(stance, check_limb(L, stance));
  lua_pushinteger(L, (lua_Integer)looks.shade + 1);
  lua_pushboolean(L, looks.is_ripe);
  lua_createtable(L, (int)looks.stage_count, 0);
  for (size_t i = 0; i < looks.stage_count; i++) {
    lua_pushnumber(L, mg_stage_weight(&looks, i));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 3;
}

/* stance:find(id or point) -> the limb of that node or the nearest, its place from 1 and its parameters; or nothing */
static int stance_find(lua_State *L) {
  const MgStance *stance = mg_check_stance(L, 1);
  bool is_point = lua_istable(L, 2);
  lua_Integer wanted = is_point ? 0 : luaL_checkinteger(L, 2);
  float point[3], least = INFINITY;
  if (is_point) mg_check_floats(L, 2, point, 3);
  size_t found = 0;
  for (size_t limb = 1; limb < stance->tree->count; limb++) {
    uint32_t id = stance->marks->marks[stance->members[limb].place].id;
    if (id == 0 || (!is_point && id != wanted)) continue;
    float distance = is_point ? mg_limb_distance(stance->tree, limb, point) : 0;
    const MgOrgan *organ = mg_stance_organ(stance, limb);
    /* A stem is measured from its bark, so that a point on a trunk does not find a twig beside it. */
    if (is_point && !organ->has_hull) distance -= organ->radius * stance->tree->limbs[limb].girth;
    if (distance >= least) continue;
    least = distance;
    found = limb;
  }
  if (found == 0) return 0;
  MgSubject subject = mg_stance_subject(stance, found);
  lua_pushinteger(L, (lua_Integer)found + 1);
  lua_pushinteger(L, (lua_Integer)stance->members[found].place + 1);
  lua_createtable(L, (int)subject.arity, 0);
  for (unsigned i = 0; i < subject.arity; i++) {
    lua_pushnumber(L, subject.parameters[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 3;
}

static int push_settled(lua_State *L, void *kernel) {
  mg_push_marks(L, &((MgPlantSettling *)kernel)->marks);
  return 1;
}

/* stance:settle { radius, top, start, effort } -> a task that moves the limbs -> the marks for the coming round */
static int stance_settle(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgPlantSettling), mg_plant_settling_next, mg_plant_settling_release,
                                  push_settled};
  const MgStance *stance = mg_check_stance(L, 1);
  luaL_argcheck(L, stance->steps == MG_HULL_PIECES, 1, "expected a step for each piece of a hull");
  luaL_checktype(L, 2, LUA_TTABLE);
  MgPlantSettling *round = mg_new_task(L, &KIND);
  mg_hold(L, -1, 1);
  round->stance = stance;
  round->settling = (MgSettling){
      .heap = mg_heap(L),
      .tree = stance->tree,
      .radius = (float)mg_number_field(L, 2, "radius", 0),
      .top = (float)mg_number_field(L, 2, "top", 0),
      .start = (size_t)mg_integer_field(L, 2, "start", 0, INT32_MAX),
      .effort = (int)mg_integer_field(L, 2, "effort", 0, INT32_MAX),
  };
  return 1;
}

static void release_stance(void *object) { mg_stance_release(object); }

static const luaL_Reg METHODS[] = {
    {"count", stance_count}, {"member", stance_member}, {"looks", stance_looks},
    {"find", stance_find},   {"settle", stance_settle}, {NULL, NULL},
};

const MgType MG_STANCE_TYPE = {"morphogen.stance", sizeof(MgStance), release_stance, METHODS, NULL};

void mg_open_stance(lua_State *L) {
  mg_register_type(L, &MG_STANCE_TYPE);
  lua_pushcfunction(L, stance_new);
  lua_setfield(L, -2, "stance");
}
