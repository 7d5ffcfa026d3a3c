#ifndef MG_BIND_BODY_H
#define MG_BIND_BODY_H

#include <lua.h>

/* Each adds its functions to the table on top of the stack. */
void mg_open_solids(lua_State *L);
void mg_open_texels(lua_State *L);
void mg_open_drape(lua_State *L);

/* The `push_results` of a task whose one result is the first object that it holds. */
int mg_push_first_held(lua_State *L, void *kernel);

#endif
