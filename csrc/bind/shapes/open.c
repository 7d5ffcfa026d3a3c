#include "bind/module.h"
#include "bind/shapes/shapes.h"

void mg_open_shapes(lua_State *L) {
  mg_open_spine(L);
  mg_open_sweep(L);
  mg_open_blade(L);
  mg_open_crossing(L);
  mg_open_assemble(L);
  mg_open_surface(L);
  mg_open_deform(L);
  mg_open_stencil(L);
}
