/* The parts of morphogen.core. Each adds its functions to the table on top of the stack, and leaves it there. */
#ifndef MG_MODULE_H
#define MG_MODULE_H

#include <lua.h>

void mg_open_objects(lua_State *L);
void mg_open_tasks(lua_State *L);
void mg_open_maths(lua_State *L);
void mg_open_text(lua_State *L);
void mg_open_tables(lua_State *L);
void mg_open_platform(lua_State *L);
void mg_open_image(lua_State *L);
void mg_open_mesh(lua_State *L);
void mg_open_formula(lua_State *L);
void mg_open_sandbox(lua_State *L);
void mg_open_genome(lua_State *L);
void mg_open_field(lua_State *L);
void mg_open_grammar(lua_State *L);
void mg_open_shapes(lua_State *L);
void mg_open_body(lua_State *L);
void mg_open_contact(lua_State *L);
void mg_open_codecs(lua_State *L);
void mg_open_render(lua_State *L);

#endif
