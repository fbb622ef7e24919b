#pragma once

#include <string>

#include "effect/user_functions.h"
#include "gpu/device.h"

namespace brazier {

/// The host's WGSL functions for motion and look.
class Functions {
public:
    /// Throws BadArgument, with the line, if they do not compile.
    Functions(gpu::Device& device, const UserFunctions& wgsl);

    /// The embedded files, after the host's functions and what calls them by number.
    [[nodiscard]] std::string source(std::initializer_list<std::string_view> files) const;

private:
    std::string prelude_;
};

}  // namespace brazier
