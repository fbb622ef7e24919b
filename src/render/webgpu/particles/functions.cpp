#include "render/webgpu/particles/functions.h"

#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "gpu/shader_source.h"

namespace brazier {
namespace {

/// The compiler's own words, from the first place that it names in the host's text.
[[noreturn]] void refuse(const UserFunctions& wgsl, std::string_view message) {
    constexpr std::string_view kPrefix = UserFunctions::kPrefix;
    const auto lines = static_cast<std::size_t>(std::ranges::count(wgsl.text(), '\n')) + 1;
    std::size_t line = lines + 1;
    if (const std::size_t place = message.find("wgsl:"); place != std::string_view::npos)
        std::from_chars(message.data() + place + 5, message.data() + message.size(), line);
    if (const std::size_t cause = message.find("error: "); cause != std::string_view::npos)
        message.remove_prefix(cause + 7);
    std::string words(message.substr(0, message.find_last_not_of(" \n") + 1));
    for (std::size_t at = 0; (at = words.find(kPrefix, at)) != std::string::npos;) words.erase(at, kPrefix.size());
    fail(ErrorCode::BadArgument, wgsl.label(), line <= lines ? concat(":", line) : "", ": ", words);
}

}  // namespace

Functions::Functions(gpu::Device& device, const UserFunctions& wgsl)
    : prelude_(concat(wgsl.text(), "\n", gpu::shader_source({"render/webgpu/particles/functions.wgsl"}))) {
    for (const UserFunctions::Kind kind : {UserFunctions::Kind::Motion, UserFunctions::Kind::Look}) {
        std::string calls;
        for (const std::string& name : wgsl.names(kind)) {
            calls += concat("if (number == ", wgsl.number(kind, name), "u) { return ", UserFunctions::kPrefix, name,
                            "(input); }");
        }
        const std::string marker = concat("//!calls ", UserFunctions::kInputTypes[static_cast<std::size_t>(kind)]);
        prelude_.replace(prelude_.rfind(marker), marker.size(), calls);
    }
    if (wgsl.text().empty()) return;
    try {
        // Alone, so that they cannot come to lean on a name of ours.
        const gpu::Layout nothing = device.compute_layout({});
        const gpu::Object trial = device.kernel("try_functions", nothing, prelude_);
        device.build_pipelines(gpu::Need::AtOnce);
    } catch (const Error& error) {
        refuse(wgsl, error.what());
    }
}

std::string Functions::source(std::initializer_list<std::string_view> files) const {
    return prelude_ + gpu::shader_source(files);
}

}  // namespace brazier
