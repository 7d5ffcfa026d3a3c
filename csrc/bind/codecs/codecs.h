/* The parts of the bindings for files. Each adds its functions to the table on top of the stack. */
#ifndef MG_CODECS_H
#define MG_CODECS_H

#include "bind/bind.h"

void mg_open_pictures(lua_State *L);
void mg_open_packing(lua_State *L);
void mg_open_unpacking(lua_State *L);
void mg_open_flatten(lua_State *L);

#endif
