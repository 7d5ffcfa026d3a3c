/* The frames of a clip that is being baked. Most of its methods take series, which frames.h explains. */
#include "bind/body/frames.h"

#include "bind/module.h"
#include "core/body/leg_ik.h"

MgFrames *mg_check_frames(lua_State *L) { return mg_check_object(L, 1, &MG_FRAMES_TYPE); }

void mg_check_series(lua_State *L, int index, const MgFrames *frames, float values[MG_MAX_FRAMES]) {
  if (lua_istable(L, index)) {
    mg_check_floats(L, index, values, frames->count);
    return;
  }
  float value = lua_isnoneornil(L, index) ? 0 : (float)mg_check_finite(L, index);
  for (size_t frame = 0; frame < frames->count; frame++) values[frame] = value;
}

size_t mg_check_joints(lua_State *L, int index, const MgFrames *frames, size_t *joints, size_t fewest, size_t most) {
  luaL_checktype(L, index, LUA_TTABLE);
  size_t count = lua_rawlen(L, index);
  luaL_argcheck(L, count >= fewest && count <= most, index, "too few joints, or too many");
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    joints[i] = mg_check_node(L, -1, frames->skeleton);
    lua_pop(L, 1);
  }
  return count;
}

/* frames(skeleton, count, the seconds between two, whether they loop) -> frames at rest */
static int frames_new(lua_State *L) {
  MgFrames wanted = {.skeleton = mg_check_object(L, 1, &MG_SKELETON_TYPE), .loops = lua_toboolean(L, 4)};
  wanted.count = (size_t)mg_check_range(L, 2, 1, MG_MAX_FRAMES);
  wanted.step = mg_maxf((float)mg_check_finite(L, 3), 1e-6F);
  MgFrames *frames = mg_new_object(L, &MG_FRAMES_TYPE);
  *frames = wanted;
  mg_hold(L, -1, 1);
  return mg_frames_init(frames, mg_heap(L)) ? 1 : mg_no_memory(L);
}

/* frames:sample(clip) */
static int frames_sample(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  const MgClip *clip = mg_check_object(L, 2, &MG_CLIP_TYPE);
  for (size_t frame = 0; frame < frames->count; frame++) {
    MgChannels channels = {.transforms = mg_frame(frames, frame)};
    mg_sample_clip(frames->skeleton, clip, (float)frame * frames->step, channels);
  }
  return 0;
}

static void turn_further(versor rotation, versor turn) {
  versor before;
  glm_quat_copy(rotation, before);
  glm_quat_mul(before, turn, rotation);
}

/* frames:turn(joint, pitches, yaws, rolls): turns the joint further, about its own axes */
static int frames_turn(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  size_t joint = mg_check_node(L, 2, frames->skeleton);
  float angles[3][MG_MAX_FRAMES];
  for (int i = 0; i < 3; i++) mg_check_series(L, 3 + i, frames, angles[i]);
  for (size_t frame = 0; frame < frames->count; frame++) {
    versor turn;
    mg_turn_of_angles(angles[0][frame], angles[1][frame], angles[2][frame], turn);
    turn_further(mg_frame(frames, frame)[joint].rotation, turn);
  }
  return 0;
}

/* frames:swing(joint, unit axis, series, factor, constant): turns it further by constant + factor * series degrees */
static int frames_swing(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  size_t joint = mg_check_node(L, 2, frames->skeleton);
  float axis[3], series[MG_MAX_FRAMES];
  mg_check_floats(L, 3, axis, 3);
  mg_check_series(L, 4, frames, series);
  float factor = (float)mg_check_finite(L, 5), constant = (float)mg_check_finite(L, 6);
  for (size_t frame = 0; frame < frames->count; frame++) {
    versor turn;
    mg_quat_about(axis, constant + factor * series[frame], turn);
    turn_further(mg_frame(frames, frame)[joint].rotation, turn);
  }
  return 0;
}

/* frames:move(joint, xs, ys, zs): moves it further, in its parent's axes */
static int frames_move(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  size_t joint = mg_check_node(L, 2, frames->skeleton);
  for (int axis = 0; axis < 3; axis++) {
    float series[MG_MAX_FRAMES];
    mg_check_series(L, 3 + axis, frames, series);
    for (size_t frame = 0; frame < frames->count; frame++) {
      mg_frame(frames, frame)[joint].translation[axis] += series[frame];
    }
  }
  return 0;
}

/* frames:solve_leg(joints from the hip down, knee, squash, and the foot's xs, ys, zs, pitches and yaws in the world) */
static int frames_solve_leg(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  const MgSkeleton *skeleton = frames->skeleton;
  size_t joints[MG_MAX_LEG_BONES + 1] = {0};
  MgLeg leg = {.bone_count = mg_check_joints(L, 2, frames, joints, 3, MG_MAX_LEG_BONES + 1) - 1};
  leg.knee = (float)mg_check_finite(L, 3);
  leg.squash = (float)mg_check_finite(L, 4);
  for (size_t i = 0; i <= leg.bone_count; i++) {
    glm_vec3_copy(skeleton->rest.transforms[joints[i]].translation, i == 0 ? leg.hip : leg.bones[i - 1]);
  }
  mg_leg_prepare(&leg);
  float foot[5][MG_MAX_FRAMES];
  for (int i = 0; i < 5; i++) mg_check_series(L, 5 + i, frames, foot[i]);
  for (size_t frame = 0; frame < frames->count; frame++) {
    MgTransform *all = mg_frame(frames, frame), posed[MG_MAX_LEG_BONES + 1];
    MgTransform goal = {.translation = {foot[0][frame], foot[1][frame], foot[2][frame]}};
    mg_turn_of_angles(foot[3][frame], foot[4][frame], 0, goal.rotation);
    mg_leg_ik(&leg, mg_locate(skeleton, all, skeleton->parents[joints[0]]), goal, posed);
    for (size_t i = 0; i <= leg.bone_count; i++) all[joints[i]] = posed[i];
  }
  return 0;
}

/* frames:keys(joint, "rotation" or "translation", tolerance)
 * -> the keys as packed floats, how many they are, and whether any is not at rest */
static int frames_keys(lua_State *L) {
  static const char *const PATHS[] = {[MG_PATH_TRANSLATION] = "translation", [MG_PATH_ROTATION] = "rotation", NULL};
  MgFrames *frames = mg_check_frames(L);
  size_t joint = mg_check_node(L, 2, frames->skeleton);
  MgPath path = (MgPath)luaL_checkoption(L, 3, NULL, PATHS);
  const MgTransform *rest = &frames->skeleton->rest.transforms[joint];
  const float *at_rest = path == MG_PATH_ROTATION ? rest->rotation : rest->translation;
  float tolerance = (float)mg_check_finite(L, 4), keys[(MG_MAX_FRAMES + 1) * 4];
  size_t width = path == MG_PATH_ROTATION ? 4 : 3, count = width * mg_frames_keys(frames, joint, path, tolerance, keys);
  bool moves = false;
  for (size_t i = 0; i < count && !moves; i++) moves = fabsf(keys[i] - at_rest[i % width]) > 1e-6F;
  lua_pushlstring(L, (const char *)keys, count * sizeof *keys);
  lua_pushinteger(L, (lua_Integer)(count / width));
  lua_pushboolean(L, moves);
  return 3;
}

static void release_frames(void *frames) { mg_frames_release(frames); }

static const luaL_Reg METHODS[] = {{"sample", frames_sample},
                                   {"turn", frames_turn},
                                   {"swing", frames_swing},
                                   {"move", frames_move},
                                   {"solve_leg", frames_solve_leg},
                                   {"keys", frames_keys},
                                   {NULL, NULL}};

const MgType MG_FRAMES_TYPE = {"morphogen.frames", sizeof(MgFrames), release_frames, METHODS, NULL};

void mg_open_frames(lua_State *L) {
  mg_register_type(L, &MG_FRAMES_TYPE);
  lua_pushcfunction(L, frames_new);
  lua_setfield(L, -2, "frames");
}
