/* The textbook nine-point Gray-Scott loop: floats, wrapped by modulo. At 80 cells and 600 steps it is the yardstick. */
#include <lauxlib.h>
#include <lua.h>
#include <stdlib.h>

#define LAPLACIAN(c)                                                                       \
  (((c)[row + w] + (c)[row + e] + (c)[up + x] + (c)[down + x] - 4 * (c)[i]) * (4.0F / 6) + \
   ((c)[up + w] + (c)[up + e] + (c)[down + w] + (c)[down + e] - 4 * (c)[i]) * (1.0F / 6))

static void step(int n, const float *u, const float *v, float *next_u, float *next_v) {
  for (int y = 0; y < n; y++) {
    for (int x = 0; x < n; x++) {
      int w = (x + n - 1) % n, e = (x + 1) % n;
      int up = (y + n - 1) % n * n, down = (y + 1) % n * n, row = y * n, i = row + x;
      float reaction = u[i] * v[i] * v[i];
      float du = 0.16F * LAPLACIAN(u) - reaction + 0.055F * (1 - u[i]);
      float dv = 0.08F * LAPLACIAN(v) + reaction - 0.117F * v[i];
      next_u[i] = u[i] + du;
      next_v[i] = v[i] + dv;
    }
  }
}

/* textbook(size, steps) -> one cell, so that the work cannot be optimised away */
static int textbook(lua_State *L) {
  int n = (int)luaL_checkinteger(L, 1), steps = (int)luaL_checkinteger(L, 2), cells = n * n;
  float *u = lua_newuserdatauv(L, 4 * (size_t)cells * sizeof *u, 0);
  float *v = u + cells, *other_u = v + cells, *other_v = other_u + cells;
  for (int i = 0; i < cells; i++) {
    u[i] = 0.5F;
    v[i] = 0.2F + 0.1F * (float)rand() / (float)RAND_MAX;
  }
  for (int done = 0; done < steps; done += 2) {
    step(n, u, v, other_u, other_v);
    step(n, other_u, other_v, u, v);
  }
  lua_pushnumber(L, v[0]);
  return 1;
}

int luaopen_baseline_textbook(lua_State *L) {
  lua_pushcfunction(L, textbook);
  return 1;
}
