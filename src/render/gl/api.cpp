#include "render/gl/api.h"

#include <string_view>

#include "core/text.h"

namespace brazier::gl {

Finder::Finder(Loader loader) : loader_(std::move(loader)) {
    // With no context, some loaders have no functions, and others have ones that do nothing.
    const auto get_string = reinterpret_cast<Call<const char*, Enum>>(loader_("glGetString"));
    const char* given = get_string != nullptr ? get_string(kVersion) : nullptr;
    if (given == nullptr) fail(ErrorCode::NoGpu, "no OpenGL context is current on this thread");
    const std::string_view text = given;
    is_es = text.starts_with("OpenGL ES");
    if (const std::size_t point = text.find('.'); point > 0 && point < text.size() - 1)
        version = (10 * (text[point - 1] - '0')) + (text[point + 1] - '0');
    if (version < (is_es ? 30 : 33))
        fail(ErrorCode::NoGpu, "Brazier needs OpenGL 3.3 or OpenGL ES 3.0, and this context is ", in_quotes(text));
}

Finder::Found Finder::find(const char* name) const {
    const AnyFunction function = loader_(name);
    if (function == nullptr) fail(ErrorCode::NoGpu, "the OpenGL loader did not find ", name);
    return {function};
}

Api::Api(Loader loader) : Finder(std::move(loader)) {
    has_clip_control = !is_es && version >= 45;
    for (Int number = integer(kNumExtensions); number-- > 0 && !has_clip_control;) {
        const std::string_view extension = get_indexed_string(kExtensions, number);
        has_clip_control = extension == "GL_ARB_clip_control" || extension == "GL_EXT_clip_control";
    }
    has_fixed_functions = !is_es && (integer(kContextProfileMask) & kContextCompatibilityProfileBit) != 0;
    max_texture_size = integer(kMaxTextureSize);
    max_draw_buffers = integer(kMaxDrawBuffers);
}

}  // namespace brazier::gl
