/* Adds its functions to the table on top of the stack. */
#ifndef MG_BIND_FORMULA_H
#define MG_BIND_FORMULA_H

#include "bind/bind.h"

void mg_open_assembler(lua_State *L);

#endif
