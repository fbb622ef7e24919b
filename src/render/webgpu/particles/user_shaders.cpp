#include "render/webgpu/particles/user_shaders.h"

#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "gpu/shader.h"

namespace brazier {
namespace {

/// Throws the compiler's message, with the line that it names if that is in the host's text.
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

UserShaders::UserShaders(gpu::Device& device, const UserFunctions& wgsl) : options_{.prefix = wgsl.text()} {
    for (const UserFunctions::Kind kind : {UserFunctions::Kind::Motion, UserFunctions::Kind::Look}) {
        std::string& calls = options_.insertions[UserFunctions::kInputTypes[static_cast<std::size_t>(kind)]];
        for (const std::string& name : wgsl.names(kind)) {
            calls += concat("if (number == ", wgsl.number(kind, name), "u) { return ", UserFunctions::kPrefix, name,
                            "(input); }");
        }
    }
    if (wgsl.text().empty()) return;
    try {
        // They are compiled alone first, so that they cannot come to depend on a name of ours.
        const gpu::Pipeline trial =
            gpu::Shader(device, "render/webgpu/particles/user_shaders.wgsl", options_).kernel("try_functions");
        device.build_pipelines(gpu::Need::AtOnce);
    } catch (const Error& error) {
        refuse(wgsl, error.what());
    }
}

}  // namespace brazier
