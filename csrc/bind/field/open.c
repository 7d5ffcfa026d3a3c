#include "bind/module.h"

void mg_open_field(lua_State *L) { (void)L; }
