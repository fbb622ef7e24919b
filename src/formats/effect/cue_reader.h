#pragma once

#include "formats/effect/value_reader.h"

namespace brazier {

inline constexpr std::size_t kMaxCues = 64;

CueModel read_cue(const Node& node, const ValueReader& values);

}  // namespace brazier
