#pragma once

#include <span>

#include "rules/body.h"

namespace quake {

/// What a practice player would press. It has no memory, and knows only what a client would: `rivals` are where the
/// others were at the tick `seen`.
Input play_as_bot(std::uint32_t character, const Body& self, std::span<const Vec> rivals, const Floor& floor,
                  Tick seen);

}  // namespace quake
