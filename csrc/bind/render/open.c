#include "bind/module.h"

void mg_open_render(lua_State *L) { (void)L; }
