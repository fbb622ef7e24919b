#include "gpu/shader_source.h"

#include <vector>

#include "core/embedded.h"
#include "core/text.h"

namespace brazier::gpu {

std::string shader_source(std::initializer_list<std::string_view> paths) {
    constexpr std::string_view kInclude = "//!include ";
    std::vector<std::string_view> files(paths);
    std::string source;
    // WGSL's declarations may stand in any order, so an included file can simply follow.
    for (std::size_t next = 0; next < files.size(); ++next) {
        const auto text = find_embedded(files[next]);
        if (!text) fail(ErrorCode::GpuFailure, "the shader ", files[next], " is not in this build");
        source += *text;
        for (std::size_t at = text->find(kInclude); at != std::string_view::npos; at = text->find(kInclude, at)) {
            at += kInclude.size();
            const std::string_view path = text->substr(at, text->find_first_of("\r\n", at) - at);
            if (std::ranges::find(files, path) == files.end()) files.push_back(path);
        }
    }
    return source;
}

}  // namespace brazier::gpu
