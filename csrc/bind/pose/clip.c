/* A clip is filled a track at a time, so that a job can yield in between. */
#include <string.h>

#include "bind/module.h"
#include "bind/pose/pose.h"

/* clip() */
static int clip_new(lua_State *L) {
  mg_new_object(L, &MG_CLIP_TYPE);
  return 1;
}

static int option_field(lua_State *L, const char *name, const char *fallback, const char *const *options) {
  lua_getfield(L, 2, name);
  return luaL_checkoption(L, -1, fallback, options);
}

static size_t length_field(lua_State *L, const char *name) {
  return lua_getfield(L, 2, name) == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
}

/* clip:add { node, path, times, values or packed, interpolation? } */
static int clip_add(lua_State *L) {
  static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
  static const char *const INTERPOLATIONS[] = {"linear", "step", "cubic", NULL};
  MgClip *clip = mg_check_object(L, 1, &MG_CLIP_TYPE);
  luaL_checktype(L, 2, LUA_TTABLE);
  MgTrack track = {.node = (size_t)mg_integer_field(L, 2, "node", 1, INT32_MAX) - 1};
  track.path = (MgPath)option_field(L, "path", NULL, PATHS);
  track.interpolation = (MgInterpolation)option_field(L, "interpolation", "linear", INTERPOLATIONS);
  track.key_count = length_field(L, "times");
  size_t size = 0;
  const char *packed = lua_getfield(L, 2, "packed") == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
  size_t numbers = packed ? size / sizeof(float) : length_field(L, "values");
  size_t slots = track.key_count * (track.interpolation == MG_KEYS_CUBIC ? 3 : 1);
  track.width = slots > 0 ? numbers / slots : 0;
  bool fits = track.path == MG_PATH_WEIGHTS ? track.width > 0 : track.width == (track.path == MG_PATH_ROTATION ? 4 : 3);
  luaL_argcheck(L, fits, 2, "expected a value for each time");

  size_t needed = clip->number_count + track.key_count + numbers;
  if (!mg_reserve(mg_heap(L), &clip->tracks, &clip->capacity, clip->count + 1, sizeof track) ||
      !mg_reserve(mg_heap(L), &clip->numbers, &clip->number_capacity, needed, sizeof(float))) {
    return mg_no_memory(L);
  }
  track.first = clip->number_count;
  float *times = clip->numbers + track.first;
  mg_floats_field(L, 2, "times", times, track.key_count);
  if (packed) {
    memcpy(times + track.key_count, packed, numbers * sizeof(float));
  } else {
    mg_floats_field(L, 2, "values", times + track.key_count, numbers);
  }
  track.keys_a_second = (float)(track.key_count - 1) / mg_maxf(times[track.key_count - 1], 1e-6F);
  clip->tracks[clip->count++] = track;
  clip->number_count = needed;
  return 0;
}

/* clip:sample(track, time) -> the track's value */
static int clip_sample(lua_State *L) {
  const MgClip *clip = mg_check_object(L, 1, &MG_CLIP_TYPE);
  const MgTrack *track = &clip->tracks[mg_check_range(L, 2, 1, (lua_Integer)clip->count) - 1];
  float time = (float)mg_check_finite(L, 3), *value = lua_newuserdatauv(L, track->width * sizeof *value, 0);
  mg_track_sample(clip, track, time, value);
  mg_push_floats(L, value, track->width);
  return 1;
}

static void release_clip(void *clip) { mg_clip_release(clip); }

static const luaL_Reg METHODS[] = {{"add", clip_add}, {"sample", clip_sample}, {NULL, NULL}};

const MgType MG_CLIP_TYPE = {"morphogen.clip", sizeof(MgClip), release_clip, METHODS, NULL};

void mg_open_clips(lua_State *L) {
  mg_register_type(L, &MG_CLIP_TYPE);
  lua_pushcfunction(L, clip_new);
  lua_setfield(L, -2, "clip");
}
