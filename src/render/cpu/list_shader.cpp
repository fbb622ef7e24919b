#include "brazier/draw_list.hpp"
#include "core/embedded.h"
#include "core/text.h"

namespace brazier {

ListShader list_shader(ShaderLanguage language) {
    const auto stages = [](std::string_view vertex, std::string_view fragment) {
        return ListShader{.vertex = find_embedded(vertex).value(), .fragment = find_embedded(fragment).value()};
    };
    switch (language) {
        case ShaderLanguage::Wgsl: return stages("render/cpu/generated/list.wgsl", "render/cpu/generated/list.wgsl");
        case ShaderLanguage::Glsl330:
            return stages("render/cpu/generated/list_330.vert", "render/cpu/generated/list_330.frag");
        case ShaderLanguage::GlslEs300:
            return stages("render/cpu/generated/list_es300.vert", "render/cpu/generated/list_es300.frag");
    }
    fail(ErrorCode::BadArgument, "the shader language is not known");
}

}  // namespace brazier
