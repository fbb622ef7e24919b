#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// A kernel that includes pool.wgsl. Few pools outgrow their buffer, so the variant that reaches past it is made only
/// when it is first needed.
class PoolKernel {
public:
    /// The strings must be literals.
    PoolKernel(const ParticleContext& context, std::string_view path, std::string_view entry,
               std::vector<std::string_view> defines = {});

    [[nodiscard]] bool is_built() const { return context_.device.is_built(usual_.object()); }
    /// As `Pipeline::bind`, to which it adds the pool's texture if there is one.
    [[nodiscard]] gpu::Program bind(std::initializer_list<gpu::Resource> resources,
                                    std::span<const gpu::Resource> more = {}) const;

private:
    const ParticleContext& context_;
    std::string_view path_, entry_;
    std::vector<std::string_view> defines_;
    gpu::Pipeline usual_;
    mutable std::optional<gpu::Pipeline> overflowing_;
    mutable std::vector<gpu::Resource> with_overflow_;
};

}  // namespace brazier
