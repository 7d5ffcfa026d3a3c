#include "core/body/reach.h"

#include "bind/body/open.h"

static MgChain check_chain(lua_State *L, int index) {
  MgChain chain;
  luaL_checktype(L, index, LUA_TTABLE);
  for (int i = 1; i <= 5; i++) lua_rawgeti(L, index, i);
  for (int i = 0; i < 3; i++) mg_check_floats(L, i - 5, chain.offsets[i], 3);
  chain.bend = (float)mg_check_finite(L, -2);
  chain.squash = (float)mg_check_finite(L, -1);
  lua_pop(L, 5);
  return chain;
}

static MgStance check_stance(lua_State *L, int index) {
  MgStance stance;
  mg_check_floats(L, index, stance.position, 3);
  mg_check_floats(L, index + 1, stance.rotation, 4);
  return stance;
}

/* reach({ three offsets, bend, squash }, base position, base rotation, goal position, goal rotation)
 * -> the three joints' rotations, and the last two's translations */
static int reach(lua_State *L) {
  MgChain chain = check_chain(L, 1);
  MgStance base = check_stance(L, 2), goal = check_stance(L, 4), posed[3];
  mg_reach(chain, base, goal, posed);
  for (int i = 0; i < 3; i++) mg_push_floats(L, posed[i].rotation, 4);
  for (int i = 1; i < 3; i++) mg_push_floats(L, posed[i].position, 3);
  return 5;
}

void mg_open_reach(lua_State *L) {
  lua_pushcfunction(L, reach);
  lua_setfield(L, -2, "reach");
}
