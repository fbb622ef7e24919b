#pragma once

#include <string>
#include <vector>

#include "brazier/world.hpp"
#include "gpu/device.h"

namespace brazier {

/// The host's WGSL functions for motion and look.
class Functions {
public:
    enum class Kind : std::uint8_t { Motion, Look };

    /// Throws BadArgument, with the line, if they do not compile.
    Functions(gpu::Device& device, const ShaderText& wgsl);

    /// The embedded files, after the host's functions and what calls them by number.
    [[nodiscard]] std::string source(std::initializer_list<std::string_view> files) const;
    /// Zero for an empty name. Throws BadFile for one that is not known.
    [[nodiscard]] std::uint32_t number(Kind kind, std::string_view name) const;

private:
    std::array<std::vector<std::string>, 2> names_;
    std::string prelude_;
};

}  // namespace brazier
