// Faults that cannot be found by trying, since the try would lose the device. Nothing else goes by an adapter's name.
#pragma once

#include <string_view>

namespace brazier::gpu {

/// Arm's GPUs are lost when the vertices of one pass take 180 MB. It takes a driver's name or a browser's.
inline bool is_lost_in_long_passes(std::string_view adapter) {
    return adapter.starts_with("arm ") || adapter.find("Mali") != std::string_view::npos ||
           adapter.find("Immortalis") != std::string_view::npos;
}

}  // namespace brazier::gpu
