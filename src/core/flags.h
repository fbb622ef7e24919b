#pragma once

#include <cstdint>

namespace brazier {

template <class Flag>
constexpr std::uint32_t flag_if(bool condition, Flag flag) {
    return condition ? static_cast<std::uint32_t>(flag) : 0;
}

}  // namespace brazier
