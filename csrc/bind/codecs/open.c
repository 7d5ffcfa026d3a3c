#include "bind/module.h"

void mg_open_codecs(lua_State *L) { (void)L; }
