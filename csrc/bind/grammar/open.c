#include "bind/module.h"

void mg_open_grammar(lua_State *L) { (void)L; }
