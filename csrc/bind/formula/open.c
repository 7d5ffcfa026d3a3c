#include "bind/module.h"

void mg_open_formula(lua_State *L) { (void)L; }
