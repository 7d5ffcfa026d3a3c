/* Obstacles and light. */
#include <string.h>

#include "bind/plant/plant.h"

static int push_obstacles(lua_State *L, void *kernel) {
  MgObstacleSort *sort = kernel;
  if (sort->is_out_of_range) return 0;
  *(MgObstacles *)mg_new_object(L, &MG_OBSTACLES_TYPE) = sort->sorted;
  sort->sorted = (MgObstacles){0};
  return 1;
}

/* obstacles(bytes, boxes, poles, triangles) -> task -> obstacles, or nothing if a number is out of range */
static int obstacles_new(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgObstacleSort), mg_obstacle_sort_next, mg_obstacle_sort_release,
                                  push_obstacles};
  size_t size, wanted = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  lua_settop(L, 1 + MG_OBSTACLE_KINDS);
  MgObstacleSort *sort = mg_new_task(L, &KIND);
  mg_hold(L, -1, 1);
  sort->heap = mg_heap(L);
  sort->bytes = (const uint8_t *)bytes;
  for (MgObstacleKind kind = MG_BOX; kind < MG_OBSTACLE_KINDS; kind++) {
    sort->counts[kind] = (size_t)mg_check_range(L, 2 + (int)kind, 0, MG_MAX_VERTICES);
    wanted += 4 * sort->counts[kind] * mg_obstacle_numbers(kind);
  }
  luaL_argcheck(L, size == wanted, 1, "the bytes do not fit the counts");
  return 1;
}

/* triangles(mesh, how many to skip, most to take) -> their corners, as little-endian floats */
static int triangle_bytes(lua_State *L) {
  const MgMesh *mesh = mg_check_object(L, 1, &MG_MESH_TYPE);
  size_t first = (size_t)mg_check_range(L, 2, 0, (lua_Integer)mesh->triangle_count);
  size_t end = first + (size_t)mg_check_range(L, 3, 0, MG_MAX_TRIANGLES);
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (size_t i = first; i < end && i < mesh->triangle_count; i++) {
    for (int k = 0; k < 9; k++) {
      uint32_t bits;
      memcpy(&bits, &mesh->positions[mesh->triangles[i][k / 3]][k % 3], sizeof bits);
      for (unsigned shift = 0; shift < 32; shift += 8) luaL_addchar(&buffer, (char)(bits >> shift));
    }
  }
  luaL_pushresult(&buffer);
  return 1;
}

enum { STANCE = 1, NEIGHBORS, SHADES_ITSELF, LIGHT };

static void read_neighbors(lua_State *L, MgLight *light) {
  for (size_t i = 0; i < light->neighbor_count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, NEIGHBORS, (lua_Integer)i + 1) == LUA_TTABLE, NEIGHBORS, "expected neighbours");
    lua_getfield(L, -1, "stance");
    light->neighbors[i].canopy = &mg_check_stance(L, -1)->canopy;
    mg_hold(L, LIGHT, -1);
    mg_floats_field(L, LIGHT + 1, "offset", light->neighbors[i].offset, 3);
    lua_settop(L, LIGHT);
  }
}

/* light(stance, { { stance, offset }, ... }, whether it shades itself) -> light, the task that fills it */
static int stance_light(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgLight *), mg_light_next, NULL, NULL};
  const MgStance *stance = mg_check_stance(L, STANCE);
  luaL_checktype(L, NEIGHBORS, LUA_TTABLE);
  lua_settop(L, SHADES_ITSELF);
  MgLight *light = mg_new_object(L, &MG_LIGHT_TYPE);
  mg_hold(L, LIGHT, STANCE);
  *light = (MgLight){
      .heap = mg_heap(L),
      .own = &stance->canopy,
      .shades_itself = lua_toboolean(L, SHADES_ITSELF),
      .neighbor_count = lua_rawlen(L, NEIGHBORS),
      .surroundings = stance->surroundings,
      .source = {stance->tree->light[0], stance->tree->light[1]},
  };
  light->neighbors = mg_alloc_zeroed(light->heap, light->neighbor_count, sizeof *light->neighbors);
  if (!light->neighbors) return mg_no_memory(L);
  read_neighbors(L, light);
  *(MgLight **)mg_new_task(L, &KIND) = light;
  mg_hold(L, -1, LIGHT);
  return 2;
}

static const MgLight *check_swept(lua_State *L, const MgLight *light) {
  if (light && !light->is_done) luaL_error(L, "the light has not been swept");
  return light;
}

const MgLight *mg_light_field(lua_State *L, int index, int holder) {
  return check_swept(L, mg_optional_held_field(L, index, "light", &MG_LIGHT_TYPE, holder));
}

/* light:at(point) -> sun, sunward */
static int light_at(lua_State *L) {
  const MgLight *light = check_swept(L, mg_check_object(L, 1, &MG_LIGHT_TYPE));
  float point[3];
  mg_check_floats(L, 2, point, 3);
  MgLightSample sample = mg_light_at(light, point);
  lua_pushnumber(L, sample.sun);
  mg_push_floats(L, sample.sunward, 3);
  return 2;
}

static void release_obstacles(void *object) { mg_obstacles_release(object); }
static void release_light(void *object) { mg_light_release(object); }

static const luaL_Reg LIGHT_METHODS[] = {{"at", light_at}, {NULL, NULL}};

const MgType MG_OBSTACLES_TYPE = {"morphogen.obstacles", sizeof(MgObstacles), release_obstacles, NULL, NULL};
const MgType MG_LIGHT_TYPE = {"morphogen.light", sizeof(MgLight), release_light, LIGHT_METHODS, NULL};

void mg_open_environment(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"obstacles", obstacles_new}, {"triangles", triangle_bytes}, {"light", stance_light}, {NULL, NULL}};
  mg_register_type(L, &MG_OBSTACLES_TYPE);
  mg_register_type(L, &MG_LIGHT_TYPE);
  luaL_setfuncs(L, FUNCTIONS, 0);
}
