#include "bind/module.h"

void mg_open_contact(lua_State *L) { (void)L; }
