/* Each adds its functions to the table on top of the stack. */
#ifndef MG_BIND_CONTACT_H
#define MG_BIND_CONTACT_H

#include "bind/bind.h"

void mg_open_changes(lua_State *L);
void mg_open_limbs(lua_State *L);

#endif
