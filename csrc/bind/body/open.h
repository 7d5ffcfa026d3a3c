#ifndef MG_BIND_BODY_H
#define MG_BIND_BODY_H

#include "bind/bind.h"

/* Each adds its functions to the table on top of the stack. */
void mg_open_solids(lua_State *L);
void mg_open_texels(lua_State *L);
void mg_open_drape(lua_State *L);
void mg_open_reach(lua_State *L);

/* The `push_results` of a task whose one result is the first object that it holds. */
int mg_push_first_held(lua_State *L, void *kernel);

/* Checks that the grid at `index` has a value for each vertex, and keeps it alive for the task. */
const float *mg_hold_vertex_column(lua_State *L, int task, int index, const MgMesh *mesh);

#endif
