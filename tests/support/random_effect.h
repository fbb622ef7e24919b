#pragma once

#include <brazier/effect.hpp>
#include <cstdint>
#include <string>

namespace brazier::test {

/// The text of a valid effect, with a number "power" from 0 to 2 among its parameters.
std::string random_effect(std::uint32_t seed, Tier tier = Tier::Analytic);

}  // namespace brazier::test
