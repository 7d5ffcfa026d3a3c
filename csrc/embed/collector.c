#include "embed/collector.h"

#include <limits.h>
#include <math.h>

#include "core/base/platform.h"

enum { LEAST_ALLOWANCE = 24 << 20 };

/* Collecting takes a share of each call's time, which rises from 0 to this as the cycle uses up its allowance. */
static const double LARGEST_SHARE = 0.5;

/* The most seconds that count of one call or one step. The clock also runs during a wait for a file or the processor.
 * A frame that is late already should not pay for that wait, and nor should it pass for collecting. */
static const double LONGEST_COUNTED = 0.001;

static void begin_cycle(MgCollector *collector) {
  size_t half = *collector->memory / 2;
  collector->allowance = half > LEAST_ALLOWANCE ? half : LEAST_ALLOWANCE;
  collector->added = 0;
}

/* The finalizer of an object that nothing refers to. Setting its metatable again has the next cycle call it too. */
static int on_end_of_cycle(lua_State *L) {
  begin_cycle(lua_touserdata(L, lua_upvalueindex(1)));
  lua_getmetatable(L, 1);
  lua_setmetatable(L, 1);
  return 0;
}

void mg_open_collector(lua_State *L, MgCollector *collector, const size_t *memory) {
  *collector = (MgCollector){.memory = memory};
  begin_cycle(collector);
  lua_newuserdatauv(L, 0, 0);
  lua_newtable(L);
  lua_pushlightuserdata(L, collector);
  lua_pushcclosure(L, on_end_of_cycle, 1);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}

void mg_before_call(MgCollector *collector) {
  collector->memory_before = *collector->memory;
  collector->time_before = mg_clock();
}

static size_t allowance_left(const MgCollector *collector) {
  return collector->added < collector->allowance ? collector->allowance - collector->added : 0;
}

/* Lua's own pacing then waits until this many bytes have been allocated. Restarting clears what it thinks it owes, and
 * a negative step is the opposite of allocating. */
static void hold_back_lua(lua_State *L, size_t bytes) {
  size_t kilobytes = bytes / 1024;
  if (kilobytes == 0) return;
  lua_gc(L, LUA_GCRESTART);
  lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX / 1024 ? -(int)kilobytes : -(INT_MAX / 1024));
}

void mg_collect_after_call(lua_State *L, MgCollector *collector) {
  if (*collector->memory > collector->memory_before) collector->added += *collector->memory - collector->memory_before;
  double share = LARGEST_SHARE * (1 - (double)allowance_left(collector) / (double)collector->allowance);
  double now = mg_clock();
  collector->owed += share * fmin(now - collector->time_before, LONGEST_COUNTED);
  while (collector->owed > 0) {
    double started = now;
    if (lua_gc(L, LUA_GCSTEP, 0) == 1) {
      begin_cycle(collector); /* the finalizer has done so too, unless memory once ran out as it was called */
      collector->owed = 0;
    }
    now = mg_clock();
    collector->owed -= fmin(now - started, LONGEST_COUNTED);
  }
  hold_back_lua(L, allowance_left(collector));
}
