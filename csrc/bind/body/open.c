#include "bind/body/open.h"

#include "bind/module.h"

int mg_push_first_held(lua_State *L, void *kernel) {
  (void)kernel;
  lua_getiuservalue(L, 1, 1);
  lua_rawgeti(L, -1, 1);
  return 1;
}

const float *mg_hold_vertex_column(lua_State *L, int task, int index, const MgMesh *mesh) {
  const MgGrid *grid = mg_check_object(L, index, &MG_GRID_TYPE);
  if ((size_t)grid->width * (size_t)grid->height != mesh->vertex_count) luaL_error(L, "expected a value a vertex");
  mg_hold(L, task, index);
  return grid->values;
}

void mg_open_body(lua_State *L) {
  mg_open_solids(L);
  mg_open_texels(L);
  mg_open_drape(L);
  mg_open_reach(L);
}
