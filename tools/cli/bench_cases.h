#pragma once

#include <functional>

#include "commands.h"

namespace cli {

struct Work {
    brazier::Viewpoint viewpoint;
    std::function<void(double time)> update{};  ///< What the host does in each frame, if anything.
};

struct Case {
    std::string_view name;
    std::uint32_t count, small_count;
    bool depth;
    Work (*build)(brazier::World&, std::uint32_t count, const BenchArgs&);
};

std::span<const Case> all_cases();

}  // namespace cli
