/* Hulls, and the methods of frames that need one: contact with the floor, and secondary motion. */
#include "bind/body/frames.h"
#include "bind/module.h"
#include "core/body/overlay.h"
#include "core/body/secondary.h"

enum { MOST_JOINTS = 1024 };

const MgHull *mg_check_hull(lua_State *L, int index, const MgFrames *frames) {
  MgHull *hull = mg_check_object(L, index, &MG_HULL_TYPE);
  luaL_argcheck(L, hull->skeleton == frames->skeleton, index, "the hull is another skeleton's");
  mg_hull_finish(hull);
  return hull;
}

/* hull(skeleton) -> an empty hull */
static int hull_new(lua_State *L) {
  const MgSkeleton *skeleton = mg_check_object(L, 1, &MG_SKELETON_TYPE);
  luaL_argcheck(L, skeleton->count > 0, 1, "expected a joint");
  MgHull *hull = mg_new_object(L, &MG_HULL_TYPE);
  mg_hold(L, -1, 1);
  return mg_hull_init(hull, mg_heap(L), skeleton) ? 1 : mg_no_memory(L);
}

/* hull:add(mesh, first vertex, last vertex), counted from 1 */
static int hull_add(lua_State *L) {
  MgHull *hull = mg_check_object(L, 1, &MG_HULL_TYPE);
  const MgMesh *mesh = mg_check_object(L, 2, &MG_MESH_TYPE);
  luaL_argcheck(L, !hull->is_finished, 1, "the hull is in use");
  size_t first = (size_t)mg_check_range(L, 3, 1, (lua_Integer)mesh->vertex_count) - 1;
  size_t end = (size_t)mg_check_range(L, 4, 1, (lua_Integer)mesh->vertex_count);
  if (mesh->joints) mg_hull_add(hull, mesh, first, end);
  return 0;
}

/* hull:center(joint) -> the middle of what the joint carries */
static int hull_center(lua_State *L) {
  MgHull *hull = mg_check_object(L, 1, &MG_HULL_TYPE);
  mg_hull_finish(hull);
  mg_push_floats(L, hull->joints[mg_check_node(L, 2, hull->skeleton)].center, 3);
  return 1;
}

/* hull:overlay(pose, clip, time, amount), which is pose:add but for the floor */
static int hull_overlay(lua_State *L) {
  MgHull *hull = mg_check_object(L, 1, &MG_HULL_TYPE);
  MgPose *pose = mg_check_object(L, 2, &MG_POSE_TYPE);
  const MgClip *clip = mg_check_object(L, 3, &MG_CLIP_TYPE);
  luaL_argcheck(L, hull->skeleton->count <= pose->skeleton->count, 2, "the pose is another skeleton's");
  mg_hull_finish(hull);
  mg_overlay(pose, hull, clip, (float)mg_check_finite(L, 4), mg_clampf((float)mg_check_finite(L, 5), 0, 1));
  return 0;
}

/* frames:lowest(hull, joints, ceiling?) -> for each frame, the height of the lowest point that they carry, or the
 * ceiling if that is lower; nothing if there is neither */
static int frames_lowest(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  const MgHull *hull = mg_check_hull(L, 2, frames);
  size_t joints[MOST_JOINTS], count = mg_check_joints(L, 3, frames, joints, 0, MOST_JOINTS);
  float heights[MG_MAX_FRAMES];
  mg_frames_lowest(frames, hull, joints, count, lua_isnoneornil(L, 4) ? INFINITY : (float)mg_check_finite(L, 4),
                   heights);
  if (heights[0] == INFINITY) return 0;
  mg_push_floats(L, heights, frames->count);
  return 1;
}

/* A chain is a list of joints, with its `reach`. */
static void check_chain(lua_State *L, int index, const MgFrames *frames, MgBoneChain *chain) {
  chain->count = mg_check_joints(L, index, frames, chain->joints, 1, MG_MAX_CHAIN_BONES);
  luaL_argcheck(L, mg_floats_field(L, index, "reach", chain->reach, 3), index, "expected a reach");
}

/* frames:trail(chain, amount, speed, least length) */
static int frames_trail(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  MgBoneChain chain;
  check_chain(L, 2, frames, &chain);
  mg_trail(frames, &chain, (float)mg_check_finite(L, 3), (float)mg_check_finite(L, 4), (float)mg_check_finite(L, 5));
  return 0;
}

static size_t check_colliders(lua_State *L, int index, const MgFrames *frames, MgCollider *colliders) {
  luaL_checktype(L, index, LUA_TTABLE);
  size_t count = lua_rawlen(L, index);
  luaL_argcheck(L, count <= MG_MAX_COLLIDERS, index, "too many colliders");
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TTABLE, index, "expected tables");
    MgCollider *collider = &colliders[i];
    *collider =
        (MgCollider){.joint = (size_t)mg_integer_field(L, -1, "joint", 1, (lua_Integer)frames->skeleton->count) - 1};
    mg_floats_field(L, -1, "center", collider->center, 3);
    mg_floats_field(L, -1, "radii", collider->radii, 3);
    luaL_argcheck(L, glm_vec3_min(collider->radii) > 0, index, "expected radii above 0");
    lua_pop(L, 1);
  }
  return count;
}

/* frames:keep_clear(hull, chains, { { joint, center, radii }, ... }, first frame, last frame), counted from 1 */
static int frames_keep_clear(lua_State *L) {
  MgFrames *frames = mg_check_frames(L);
  const MgHull *hull = mg_check_hull(L, 2, frames);
  luaL_checktype(L, 3, LUA_TTABLE);
  MgCollider colliders[MG_MAX_COLLIDERS];
  size_t collider_count = check_colliders(L, 4, frames, colliders), chain_count = lua_rawlen(L, 3);
  size_t first = (size_t)mg_check_range(L, 5, 1, (lua_Integer)frames->count) - 1;
  size_t end = (size_t)mg_check_range(L, 6, 1, (lua_Integer)frames->count);
  MgBoneChain *chains = lua_newuserdatauv(L, chain_count * sizeof *chains, 0);
  for (size_t i = 0; i < chain_count; i++) {
    lua_rawgeti(L, 3, (lua_Integer)i + 1);
    check_chain(L, lua_gettop(L), frames, &chains[i]);
    lua_pop(L, 1);
  }
  for (size_t frame = first; frame < end; frame++) {
    mg_keep_clear(frames, hull, frame, chains, chain_count, colliders, collider_count);
  }
  return 0;
}

static void release_hull(void *hull) { mg_hull_release(hull); }

static const luaL_Reg METHODS[] = {{"add", hull_add}, {"center", hull_center}, {"overlay", hull_overlay}, {NULL, NULL}};

const MgType MG_HULL_TYPE = {"morphogen.hull", sizeof(MgHull), release_hull, METHODS, NULL};

void mg_open_hulls(lua_State *L) {
  static const luaL_Reg OF_FRAMES[] = {
      {"lowest", frames_lowest}, {"trail", frames_trail}, {"keep_clear", frames_keep_clear}, {NULL, NULL}};
  mg_register_type(L, &MG_HULL_TYPE);
  mg_add_methods(L, &MG_FRAMES_TYPE, OF_FRAMES);
  lua_pushcfunction(L, hull_new);
  lua_setfield(L, -2, "hull");
}
