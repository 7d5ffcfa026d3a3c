#include "bind/field/field.h"

const MgGrid *mg_grid_field(lua_State *L, int table, const char *name, int holder, bool optional) {
  const MgGrid *grid = NULL;
  if (lua_getfield(L, table, name) != LUA_TNIL || !optional) {
    grid = mg_check_object(L, lua_gettop(L), &MG_GRID_TYPE);
    if (grid->width > MG_MAX_FIELD_SIDE || grid->height > MG_MAX_FIELD_SIDE) luaL_error(L, "%s: too large", name);
    if (holder) mg_hold(L, holder, -1);
  }
  lua_pop(L, 1);
  return grid;
}

void mg_give_grid(lua_State *L, MgGrid *grid) {
  MgGrid *given = mg_new_object(L, &MG_GRID_TYPE);
  *given = *grid;
  *grid = (MgGrid){0};
}

static void check_fits(lua_State *L, const MgGrid *grid, int width, int height) {
  if (grid && (grid->width != width || grid->height != height)) luaL_error(L, "the grids differ in size");
}

static int16_t rate_field(lua_State *L, int table, const char *name) {
  return (int16_t)mg_integer_field(L, table, name, 0, INT16_MAX);
}

static MgDiffusion diffusion_field(lua_State *L, int table, const char *name) {
  lua_getfield(L, table, name);
  int factors = lua_gettop(L);
  luaL_checktype(L, factors, LUA_TTABLE);
  MgDiffusion diffusion = {rate_field(L, factors, "share"), rate_field(L, factors, "down"),
                           rate_field(L, factors, "across")};
  lua_pop(L, 1);
  return diffusion;
}

/* { u, v, kill_map?, rates = { u = { share, down, across }, the same for v, feed, loss } } */
void mg_read_field(lua_State *L, int table, int holder, MgField *field) {
  luaL_checktype(L, table, LUA_TTABLE);
  field->u = mg_grid_field(L, table, "u", holder, false);
  field->v = mg_grid_field(L, table, "v", holder, false);
  field->kill_map = mg_grid_field(L, table, "kill_map", holder, true);
  check_fits(L, field->v, field->u->width, field->u->height);
  check_fits(L, field->kill_map, field->u->width, field->u->height);
  if (field->u->width < 2) luaL_error(L, "u: too narrow");
  lua_getfield(L, table, "rates");
  int rates = lua_gettop(L);
  luaL_checktype(L, rates, LUA_TTABLE);
  field->rates.u = diffusion_field(L, rates, "u");
  field->rates.v = diffusion_field(L, rates, "v");
  field->rates.feed = rate_field(L, rates, "feed");
  field->loss = rate_field(L, rates, "loss");
  lua_pop(L, 1);
}

/* { tile, width, height, warp_x?, warp_y?, warp_scale? } */
void mg_read_resampling(lua_State *L, int table, int holder, MgResampling *plan) {
  luaL_checktype(L, table, LUA_TTABLE);
  plan->tile = mg_grid_field(L, table, "tile", holder, false);
  if (plan->tile->width > MG_MAX_TILE_SIDE || plan->tile->height > MG_MAX_TILE_SIDE) luaL_error(L, "tile: too large");
  plan->width = (int)mg_integer_field(L, table, "width", 1, MG_MAX_FIELD_SIDE);
  plan->height = (int)mg_integer_field(L, table, "height", 1, MG_MAX_FIELD_SIDE);
  plan->warp_x = mg_grid_field(L, table, "warp_x", holder, true);
  plan->warp_y = plan->warp_x ? mg_grid_field(L, table, "warp_y", holder, false) : NULL;
  check_fits(L, plan->warp_x, plan->width, plan->height);
  check_fits(L, plan->warp_y, plan->width, plan->height);
  plan->warp_scale = (float)mg_number_field(L, table, "warp_scale", 1);
}

static void read_color(lua_State *L, int table, const char *name, uint8_t color[4]) {
  float channels[3] = {0};
  mg_floats_field(L, table, name, channels, 3);
  for (int i = 0; i < 3; i++) color[i] = (uint8_t)mg_to_fixed(channels[i], 255, 0, 255);
  color[3] = 255;
}

/* { width, height, ground = sRGB, { grid, level, softness?, color = sRGB }... } */
void mg_read_coloring(lua_State *L, int table, int holder, MgColoring *plan) {
  luaL_checktype(L, table, LUA_TTABLE);
  plan->width = (int)mg_integer_field(L, table, "width", 1, MG_MAX_FIELD_SIDE);
  plan->height = (int)mg_integer_field(L, table, "height", 1, MG_MAX_FIELD_SIDE);
  read_color(L, table, "ground", plan->ground);
  plan->stop_count = lua_rawlen(L, table);
  if (plan->stop_count > MG_MAX_STOPS) luaL_error(L, "too many stops");
  for (size_t i = 0; i < plan->stop_count; i++) {
    MgStop *stop = &plan->stops[i];
    lua_rawgeti(L, table, (lua_Integer)i + 1);
    int entry = lua_gettop(L);
    luaL_checktype(L, entry, LUA_TTABLE);
    stop->grid = mg_grid_field(L, entry, "grid", holder, false);
    check_fits(L, stop->grid, plan->width, plan->height);
    stop->level = mg_level((float)mg_number_field(L, entry, "level", 0));
    stop->softness = mg_level(fabsf((float)mg_number_field(L, entry, "softness", 0)));
    read_color(L, entry, "color", stop->color);
    lua_pop(L, 1);
  }
}
