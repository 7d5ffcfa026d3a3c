/* What the files of this folder share. */
#ifndef MG_SHAPES_H
#define MG_SHAPES_H

#include "bind/bind.h"
#include "core/mesh/sweep.h"

/* A traced spine. */
typedef struct {
  size_t count;
  MgRing *rings;
  float (*rotations)[4];
} MgPath;

extern const MgType MG_PATH_TYPE;

/* Each adds its functions to the table on top of the stack. */
void mg_open_spine(lua_State *L);
void mg_open_sweep(lua_State *L);
void mg_open_blade(lua_State *L);
void mg_open_crossing(lua_State *L);
void mg_open_assemble(lua_State *L);
void mg_open_surface(lua_State *L);
void mg_open_deform(lua_State *L);
void mg_open_stencil(lua_State *L);

#endif
