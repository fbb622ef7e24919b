#pragma once

#include <cstdint>

namespace brazier {

/// How many groups it takes to hold `items`.
constexpr std::uint32_t ceil_div(std::uint64_t items, std::uint32_t per_group) {
    return static_cast<std::uint32_t>((items + per_group - 1) / per_group);
}

}  // namespace brazier
