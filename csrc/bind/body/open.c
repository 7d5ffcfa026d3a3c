#include "bind/body/open.h"

#include "bind/module.h"

int mg_push_first_held(lua_State *L, void *kernel) {
  (void)kernel;
  lua_getiuservalue(L, 1, 1);
  lua_rawgeti(L, -1, 1);
  return 1;
}

void mg_open_body(lua_State *L) {
  mg_open_solids(L);
  mg_open_texels(L);
  mg_open_drape(L);
}
