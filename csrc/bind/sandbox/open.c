#include "bind/module.h"

void mg_open_sandbox(lua_State *L) { (void)L; }
