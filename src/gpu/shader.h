#pragma once

#include <initializer_list>
#include <memory>

#include "gpu/layout.h"

namespace brazier::gpu {

/// A compute or render pipeline. Those from one Shader share their layout and their bind groups.
class Pipeline {
public:
    Pipeline() = default;
    Pipeline(std::shared_ptr<Layout> layout, Object object) : layout_(std::move(layout)), object_(std::move(object)) {}

    /// With a resource for each binding of its shader, by name, in either list. Call it at each use: see Layout.
    [[nodiscard]] Program bind(std::initializer_list<Resource> resources, std::span<const Resource> more = {}) const {
        return {.pipeline = object_.ref(), .bind_group = layout_->bind({resources.begin(), resources.size()}, more)};
    }
    /// With the resources and slots of a program from the same Shader.
    [[nodiscard]] Program bind_like(Program other) const {
        other.pipeline = object_.ref();
        return other;
    }

    [[nodiscard]] const Object& object() const { return object_; }

private:
    std::shared_ptr<Layout> layout_;
    Object object_;
};

/// An embedded WGSL file with all that it includes. It is needed only while its pipelines are made.
class Shader {
public:
    Shader(Device& device, std::string_view path, const ShaderOptions& options = {})
        : device_(device), path_(path), source_(shader_source(path, options)) {}

    [[nodiscard]] Pipeline kernel(std::string_view entry, Need need = Need::AtOnce);
    /// Fills in the label, the source and the layout of `desc`.
    [[nodiscard]] Pipeline pipeline(RenderDesc desc);

private:
    std::shared_ptr<Layout> layout(bool compute);

    Device& device_;
    std::string path_;
    ShaderSource source_;
    std::shared_ptr<Layout> compute_layout_, render_layout_;
};

}  // namespace brazier::gpu
