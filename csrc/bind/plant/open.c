#include <string.h>

#include "bind/module.h"
#include "bind/plant/plant.h"

void *mg_held_field(lua_State *L, int index, const char *name, const MgType *type, int holder) {
  lua_getfield(L, index, name);
  void *object = mg_check_object(L, -1, type);
  mg_hold(L, holder, -1);
  lua_pop(L, 1);
  return object;
}

void *mg_optional_held_field(lua_State *L, int index, const char *name, const MgType *type, int holder) {
  return mg_boolean_field(L, index, name) ? mg_held_field(L, index, name, type, holder) : NULL;
}

void mg_symbols_field(lua_State *L, int index, const char *name, uint8_t bytes[MG_MAX_SYMBOLS]) {
  size_t size;
  lua_getfield(L, index, name);
  const char *given = luaL_checklstring(L, -1, &size);
  memcpy(bytes, given, size < MG_MAX_SYMBOLS ? size : MG_MAX_SYMBOLS);
  lua_pop(L, 1);
}

void mg_open_plant(lua_State *L) {
  mg_open_plant_formulas(L);
  mg_open_census(L);
  mg_open_environment(L);
  mg_open_stance(L);
  mg_open_plant_survey(L);
  mg_open_plant_meshes(L);
  mg_open_batches(L);
}
