#include "bind/module.h"

#include <lauxlib.h>

#ifdef _WIN32
#define MG_EXPORT __declspec(dllexport)
#else
#define MG_EXPORT __attribute__((visibility("default")))
#endif

/* A host that links statically puts this in package.preload["morphogen.core"]. */
MG_EXPORT int luaopen_morphogen_core(lua_State *L) {
  luaL_checkversion(L);
  lua_newtable(L);
  mg_open_objects(L);
  mg_open_tasks(L);
  mg_open_maths(L);
  mg_open_text(L);
  mg_open_tables(L);
  mg_open_platform(L);
  mg_open_image(L);
  mg_open_mesh(L);
  mg_open_formula(L);
  mg_open_sandbox(L);
  mg_open_genome(L);
  mg_open_field(L);
  mg_open_grammar(L);
  mg_open_shapes(L);
  mg_open_body(L);
  mg_open_contact(L);
  mg_open_codecs(L);
  mg_open_render(L);
  return 1;
}
