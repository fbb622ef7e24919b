// The ordinary meshes and sprites of an export, each as an emitter of one particle that lasts as long as the effect.
#pragma once

#include "formats/quarks/translation.h"

namespace brazier::quarks {

/// Whether objects of this type are drawn as props.
bool is_prop_type(std::string_view type);

/// `to.system` is such an object, which has been placed. It takes its triangles from `room`, or warns and returns
/// false. `seconds` is infinite for an effect that loops.
bool translate_prop(SystemImport& to, double seconds, std::size_t& room);

}  // namespace brazier::quarks
