/* The parts of this folder. Each adds its functions to the table on top of the stack. */
#ifndef MG_SHAPES_H
#define MG_SHAPES_H

#include <lua.h>

#include "core/mesh/sweep.h"

void mg_open_sweep(lua_State *L);
void mg_open_assemble(lua_State *L);
void mg_open_surface(lua_State *L);
void mg_open_deform(lua_State *L);
void mg_open_stencil(lua_State *L);

/* Reads a flat list of rings, as sweep() takes it, into memory that it pushes. */
MgRing *mg_push_rings(lua_State *L, int index, size_t *count);

#endif
