#pragma once

#include <cstdint>
#include <string>

namespace brazier::test {

/// The text of a valid effect of the analytic tier, with a number "power" from 0 to 2 among its parameters.
std::string random_effect(std::uint32_t seed);

}  // namespace brazier::test
