/* Gray-Scott in floats as a compiler likes it: a halo in place of the modulo, so that the inner loop vectorises. */
#include <lauxlib.h>
#include <lua.h>
#include <stdlib.h>
#include <string.h>

#define LAPLACIAN(c)                                                                   \
  (((c)[i - 1] + (c)[i + 1] + (c)[i - row] + (c)[i + row] - 4 * (c)[i]) * (4.0F / 6) + \
   ((c)[i - row - 1] + (c)[i - row + 1] + (c)[i + row - 1] + (c)[i + row + 1] - 4 * (c)[i]) * (1.0F / 6))

static void fill_halo(int n, float *cells) {
  int row = n + 2;
  for (int y = 1; y <= n; y++) {
    cells[y * row] = cells[y * row + n];
    cells[y * row + n + 1] = cells[y * row + 1];
  }
  memcpy(cells, cells + n * row, (size_t)row * sizeof *cells);
  memcpy(cells + (n + 1) * row, cells + row, (size_t)row * sizeof *cells);
}

static void step(int n, float *restrict u, float *restrict v, float *restrict next_u, float *restrict next_v) {
  int row = n + 2;
  fill_halo(n, u);
  fill_halo(n, v);
  for (int y = 1; y <= n; y++) {
    for (int i = y * row + 1; i <= y * row + n; i++) {
      float reaction = u[i] * v[i] * v[i];
      next_u[i] = u[i] + 0.16F * LAPLACIAN(u) - reaction + 0.055F * (1 - u[i]);
      next_v[i] = v[i] + 0.08F * LAPLACIAN(v) + reaction - 0.117F * v[i];
    }
  }
}

/* vectorised(size, steps) -> one cell, so that the work cannot be optimised away */
static int vectorised(lua_State *L) {
  int n = (int)luaL_checkinteger(L, 1), steps = (int)luaL_checkinteger(L, 2), cells = (n + 2) * (n + 2);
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
  lua_pushnumber(L, v[n + 3]);
  return 1;
}

int luaopen_baseline_vectorised_native(lua_State *L) {
  lua_pushcfunction(L, vectorised);
  return 1;
}
