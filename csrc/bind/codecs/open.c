#include "bind/codecs/codecs.h"
#include "bind/module.h"

void mg_open_codecs(lua_State *L) {
  mg_open_pictures(L);
  mg_open_packing(L);
  mg_open_unpacking(L);
  mg_open_flatten(L);
}
