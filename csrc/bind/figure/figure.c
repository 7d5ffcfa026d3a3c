/* Figures as meshes and as lists. */
#include "bind/grammar/grammar.h"
#include "bind/module.h"
#include "core/figure/polygons.h"
#include "core/figure/stems.h"

/* Both meshing calls take (figure, colours as a flat linear list, ...), and give a task and the mesh that it fills. */

static MgMesh *push_mesh_for_task(lua_State *L, MgColorList *colors) {
  luaL_checktype(L, 2, LUA_TTABLE);
  colors->count = lua_rawlen(L, 2) / 3;
  luaL_argcheck(L, colors->count <= MG_MAX_COLORS, 2, "too many colours");
  mg_check_floats(L, 2, (float *)colors->colors, colors->count * 3);
  MgMesh *mesh = mg_push_mesh(L, colors->count > 0 ? MG_MESH_COLORS : 0);
  mg_hold(L, -2, 1);
  mg_hold(L, -2, -1);
  return mesh;
}

static int push_fits(lua_State *L, void *kernel) {
  lua_pushboolean(L, !((MgStems *)kernel)->too_large);
  return 1;
}

/* figure:stems(colours, size, detail); the task's result is whether they fit one mesh */
static int figure_stems(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgStems), mg_stems_next, mg_stems_release, push_fits};
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  float size = (float)mg_check_finite(L, 3), detail = (float)mg_check_finite(L, 4);
  MgStems *stems = mg_new_task(L, &KIND);
  stems->tubes = (MgTubes){.figure = figure, .heap = mg_heap(L), .size = size, .detail = detail};
  stems->mesh = push_mesh_for_task(L, &stems->colors);
  return 2;
}

/* figure:sheets(colours) */
static int figure_sheets(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgPolygons), mg_polygons_next, mg_polygons_release, NULL};
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  luaL_checkany(L, 2);
  MgPolygons *polygons = mg_new_task(L, &KIND);
  polygons->figure = figure;
  polygons->mesh = push_mesh_for_task(L, &polygons->colors);
  return 2;
}

/* figure:counts() -> segments, spawns, polygons */
static int figure_counts(lua_State *L) {
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  lua_pushinteger(L, (lua_Integer)figure->segment_count);
  lua_pushinteger(L, (lua_Integer)figure->spawn_count);
  lua_pushinteger(L, (lua_Integer)figure->polygon_count);
  return 3;
}

/* Argument 2 counts from 1. */
static size_t check_place(lua_State *L, size_t count) {
  return (size_t)mg_check_range(L, 2, 1, (lua_Integer)count) - 1;
}

/* figure:segment(number) -> start, end, width, colour, the number of its stem or 0 */
static int figure_segment(lua_State *L) {
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  const MgSegment *segment = &figure->segments[check_place(L, figure->segment_count)];
  mg_push_floats(L, segment->start, 3);
  mg_push_floats(L, segment->end, 3);
  lua_pushnumber(L, segment->width);
  lua_pushnumber(L, segment->color);
  lua_pushinteger(L, segment->stem == MG_NOWHERE ? 0 : segment->stem + 1);
  return 5;
}

/* figure:spawn(number) -> symbol, position, rotation, scale, growth */
static int figure_spawn(lua_State *L) {
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  const MgSpawn *spawn = &figure->spawns[check_place(L, figure->spawn_count)];
  lua_pushinteger(L, spawn->symbol);
  mg_push_floats(L, spawn->position, 3);
  mg_push_floats(L, spawn->rotation, 4);
  lua_pushnumber(L, spawn->scale);
  lua_pushnumber(L, spawn->growth);
  return 5;
}

/* figure:polygon(number) -> its corners as a flat list, colour */
static int figure_polygon(lua_State *L) {
  const MgFigure *figure = mg_check_object(L, 1, &MG_FIGURE_TYPE);
  const MgPolygon *polygon = &figure->polygons[check_place(L, figure->polygon_count)];
  mg_push_floats(L, (const float *)(figure->corners + polygon->first), polygon->count * 3);
  lua_pushnumber(L, polygon->color);
  return 2;
}

static void release_figure(void *object) { mg_figure_release(object); }

static const luaL_Reg METHODS[] = {
    {"stems", figure_stems},
    {"sheets", figure_sheets},
    {"counts", figure_counts},
    {"segment", figure_segment},
    {"spawn", figure_spawn},
    {"polygon", figure_polygon},
    {NULL, NULL},
};

const MgType MG_FIGURE_TYPE = {"morphogen.figure", sizeof(MgFigure), release_figure, METHODS, NULL};

void mg_open_figures(lua_State *L) { mg_register_type(L, &MG_FIGURE_TYPE); }
