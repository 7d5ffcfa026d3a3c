#include "bind/module.h"

void mg_open_shapes(lua_State *L) { (void)L; }
