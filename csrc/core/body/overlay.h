/* Lays a clip over a pose, as a mood is laid over a walk, without pushing the body through the floor. */
#ifndef MG_OVERLAY_H
#define MG_OVERLAY_H

#include "core/body/hull.h"

#define MG_MAX_OVERLAY_JOINTS 256

/* As `mg_pose_add`, but each joint takes only as much of its turn as keeps all that hangs from it above y = 0, or no
 * lower than it was. The hull must be finished, and its joints must be the first of the pose's nodes. One that has
 * more than MG_MAX_OVERLAY_JOINTS sets no limit. */
void mg_overlay(MgPose *pose, const MgHull *hull, const MgClip *clip, float time, float amount);

#endif
