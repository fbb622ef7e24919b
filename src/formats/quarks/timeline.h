// A QuarksPrefab's timeline: when its emitters run, and the keyframe clips that move them.
#pragma once

#include "formats/quarks/translation.h"

namespace brazier::quarks {

/// A clip that plays on a node above an emitter, or on the emitter's own.
struct Clip {
    Node entry;        ///< Of the timeline.
    mat3 to_world{1};  ///< From the axes in which the node's position is given.
    vec3 rest{0};      ///< The position that the file gives the node.
};

/// Starts and ends a system's own emission as a "ps" entry says.
void schedule(SystemImport& to, const Node& entry);

void follow(SystemImport& to, const Clip& clip);

}  // namespace brazier::quarks
