#pragma once

#include "effect/user_functions.h"
#include "gpu/device.h"
#include "gpu/shader_source.h"

namespace brazier {

/// Puts the host's WGSL functions for motion and look into our shaders.
class UserShaders {
public:
    /// `wgsl` must outlive it. Throws BadArgument, with the line, if they do not compile.
    UserShaders(gpu::Device& device, const UserFunctions& wgsl);

    /// The host's text, and the calls that shaders/particle/user_functions.wgsl inserts.
    [[nodiscard]] const gpu::ShaderOptions& options() const { return options_; }

private:
    gpu::ShaderOptions options_;
};

}  // namespace brazier
