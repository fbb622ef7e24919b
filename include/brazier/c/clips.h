// Playing a model's clips on its instances. See docs/crowds.md.
//
// Generated from brazier/clips.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

typedef struct BrazierClipInfo {
    const char* name;
    double duration;  ///< Seconds.
} BrazierClipInfo;
BRAZIER_LIST(BrazierClipInfos, BrazierClipInfo);

typedef struct BrazierClipOptions {
    double time;     ///< Seconds into the clip at which it begins. One that runs backward takes zero for its end.
    float speed;     ///< From -100 to 100. Below zero it runs backward, and at zero it holds a pose.
    bool loop;       ///< Otherwise it holds its last pose, and its end is reported.
    double fade;     ///< Seconds in which it takes over from the pose before, which goes on moving meanwhile.
    double stagger;  ///< Each instance adds up to this many seconds to `time`, so that a crowd is not in step.
    double age;      ///< It began this many seconds ago, as for an event that arrived late.
} BrazierClipOptions;
BRAZIER_API BrazierClipOptions brazier_default_clip_options(void);

typedef struct BrazierClipState {
    const char* name;
    double time;  ///< Seconds from the clip's beginning.
    float speed;  ///< Seconds of the clip for each second of the world. Below zero it runs backward.
    bool loop;
    bool ended;  ///< It does not loop, and holds its last pose.
} BrazierClipState;

typedef struct BrazierClipEnd {
    BrazierInstance instance;
    uint64_t user_id;  ///< The instance's.
    const char* name;  ///< The clip's.
} BrazierClipEnd;
BRAZIER_LIST(BrazierClipEnds, BrazierClipEnd);

/// Where a joint is in the world.
typedef struct BrazierJointPose {
    float matrix[16];  ///< From the joint's space to the world. The other fields are its parts.
    BrazierVec3 position;
    BrazierQuat rotation;
    BrazierVec3 scale;
} BrazierJointPose;

/// A place on an instance. The position, rotation and scale are in the joint's space.
typedef struct BrazierJointOffset {
    const char* joint;  ///< The name of any node of its model. Empty for the instance's own origin.
    BrazierVec3 position;
    BrazierQuat rotation;
    BrazierVec3 scale;
} BrazierJointOffset;
BRAZIER_API BrazierJointOffset brazier_default_joint_offset(void);

BRAZIER_END_C
