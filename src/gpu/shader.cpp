#include "gpu/shader.h"

namespace brazier::gpu {

std::shared_ptr<Layout> Shader::layout(bool compute) {
    std::shared_ptr<Layout>& layout = compute ? compute_layout_ : render_layout_;
    if (!layout) layout = std::make_shared<Layout>(device_, path_, source_.bindings, compute);
    return layout;
}

Pipeline Shader::kernel(std::string_view entry, Need need) {
    const ComputeDesc desc{
        .label = entry, .source = source_.text, .entry = entry, .layout = layout(true)->ref(), .need = need};
    return {layout(true), device_.pipeline(desc)};
}

Pipeline Shader::pipeline(RenderDesc desc) {
    desc.label = path_;
    desc.source = source_.text;
    desc.layout = layout(false)->ref();
    return {layout(false), device_.pipeline(desc)};
}

}  // namespace brazier::gpu
