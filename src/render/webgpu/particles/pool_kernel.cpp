#include "render/webgpu/particles/pool_kernel.h"

#include <utility>

namespace brazier {

PoolKernel::PoolKernel(const ParticleContext& context, std::string_view path, std::string_view entry,
                       std::vector<std::string_view> defines)
    : context_(context),
      path_(path),
      entry_(entry),
      defines_(std::move(defines)),
      usual_(context.shader(path, defines_).kernel(entry, gpu::Need::Later)) {}

gpu::Program PoolKernel::bind(std::initializer_list<gpu::Resource> resources,
                              std::span<const gpu::Resource> more) const {
    const PoolBuffer& pool = context_.stores.pool;
    if (!pool.overflows()) return usual_.bind(resources, more);
    if (!overflowing_) {
        std::vector defines = defines_;
        defines.emplace_back("POOL_OVERFLOWS");
        overflowing_ = context_.shader(path_, std::move(defines)).kernel(entry_, gpu::Need::Later);
    }
    with_overflow_.assign(more.begin(), more.end());
    with_overflow_.emplace_back("pool_overflow", pool.overflow());
    return overflowing_->bind(resources, with_overflow_);
}

}  // namespace brazier
