#include "bind/module.h"

void mg_open_body(lua_State *L) { (void)L; }
