#include "bind/module.h"
#include "bind/render/render.h"

void mg_open_render(lua_State *L) {
  mg_open_scene(L);
  mg_open_shots(L);
  mg_open_canvas(L);
}
