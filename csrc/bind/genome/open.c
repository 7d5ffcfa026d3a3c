#include "bind/module.h"

void mg_open_genome(lua_State *L) { (void)L; }
