/* Paces the private Lua's collector by the clock, so that it never takes a whole frame of the host's.
 *
 * Left alone, Lua works in proportion to the bytes that it allocates. One image or vertex buffer then pays for most of
 * a cycle at once, which is tens of milliseconds in a large game. Here each call ends with a little collecting, in
 * proportion to the time that the call took, and Lua joins in only if that falls behind. */
#ifndef MG_COLLECTOR_H
#define MG_COLLECTOR_H

#include <lua.h>
#include <stddef.h>

typedef struct {
  const size_t *memory; /* the bytes that the instance holds now */
  size_t allowance;     /* how much the calls may add to that during one cycle */
  size_t added;         /* how much they have added during this one */
  double owed;          /* seconds of collecting; below zero after a step that took longer */
  size_t memory_before; /* the latest call */
  double time_before;
} MgCollector;

/* It may raise. The collector must outlive the Lua state. */
void mg_open_collector(lua_State *L, MgCollector *collector, const size_t *memory);

/* These two stand round each call, and never raise. */
void mg_before_call(MgCollector *collector);
void mg_collect_after_call(lua_State *L, MgCollector *collector);

#endif
