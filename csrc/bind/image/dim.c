#include "core/image/dim.h"

#include "bind/bind.h"
#include "bind/module.h"

enum { MOST_SHRINKING = 2 };

/* dim(image, three linear factors, 1 or 2 times smaller) -> task -> a new image */
static int dim_image(lua_State *L) {
  static const MgTaskKind KIND = {sizeof(MgDimming), mg_dimming_next, NULL, mg_push_first_held};
  enum { SOURCE = 1, FACTORS, SHRINKING, TASK };
  lua_settop(L, SHRINKING);
  const MgImage *source = mg_check_object(L, SOURCE, &MG_IMAGE_TYPE);
  lua_Integer shrinking = mg_check_range(L, SHRINKING, 1, MOST_SHRINKING);
  luaL_argcheck(L, source->width % shrinking == 0 && source->height % shrinking == 0, SHRINKING, "expected a divisor");
  MgDimming *dimming = mg_new_task(L, &KIND);
  mg_check_floats(L, FACTORS, dimming->factors, 3);
  dimming->source = source;
  dimming->image = mg_push_image(L, source->width / shrinking, source->height / shrinking);
  mg_hold(L, TASK, -1);
  mg_hold(L, TASK, SOURCE);
  lua_settop(L, TASK);
  return 1;
}

void mg_open_dimming(lua_State *L) {
  lua_pushcfunction(L, dim_image);
  lua_setfield(L, -2, "dim");
}
