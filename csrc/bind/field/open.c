#include "bind/field/field.h"
#include "bind/module.h"

/* Everything goes in the table `core.field`. */
void mg_open_field(lua_State *L) {
  lua_newtable(L);
  mg_open_simulations(L);
  mg_open_tiles(L);
  mg_open_gpu(L);
  lua_setfield(L, -2, "field");
}
