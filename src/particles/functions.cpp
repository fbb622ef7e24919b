#include "particles/functions.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "core/text.h"
#include "gpu/shader_source.h"

namespace brazier {
namespace {

constexpr auto kInputTypes = std::to_array<std::string_view>({"MotionInput", "LookInput"});
/// web/src/gpu/pipelines.ts takes it out of messages too.
constexpr std::string_view kPrefix = "hosts_own_";

/// Names and single symbols, without comments.
std::vector<std::string_view> tokens_of(std::string_view text) {
    const auto in_name = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
    };
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        auto length = static_cast<std::size_t>(
            std::max<std::ptrdiff_t>(std::ranges::find_if_not(text, in_name) - text.begin(), 1));
        if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/"), text.size()) + 2;
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(std::min(length, text.size()));
    }
    return tokens;
}

/// The text with a prefix on each name that it declares, so that none can clash with ours, today's or a later
/// release's.
std::string with_own_names(std::string_view text, const std::vector<std::string_view>& tokens) {
    constexpr auto kDeclarers = std::to_array<std::string_view>({"fn", "const", "struct", "alias", "var", "override"});
    std::set<std::string_view> declared;
    std::ptrdiff_t depth = 0;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        depth += (*token == "{" ? 1 : 0) - (*token == "}" ? 1 : 0);
        if (depth != 0 || std::ranges::find(kDeclarers, *token) == kDeclarers.end()) continue;
        auto name = token + 1;
        if (name != tokens.end() && *name == "<") name = std::find(name, tokens.end() - 1, ">") + 1;
        if (name != tokens.end()) declared.insert(*name);
    }

    std::string renamed;
    bool in_struct = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view token = tokens[at];
        in_struct = token == "struct" || (in_struct && token != "}");
        const bool is_member = (at > 0 && (tokens[at - 1] == "." || tokens[at - 1] == "@")) ||
                               (in_struct && at + 1 < tokens.size() && tokens[at + 1] == ":");
        if (is_member || !declared.contains(token)) continue;
        const auto before = static_cast<std::size_t>(token.data() - text.data());
        renamed.append(text.substr(0, before)).append(kPrefix);
        text.remove_prefix(before);
    }
    return renamed.append(text);
}

/// The compiler's own words, from the first place that it names in the host's text.
[[noreturn]] void refuse(const ShaderText& wgsl, std::string_view message) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(wgsl.text, '\n')) + 1;
    std::size_t line = lines + 1;
    if (const std::size_t place = message.find("wgsl:"); place != std::string_view::npos)
        std::from_chars(message.data() + place + 5, message.data() + message.size(), line);
    if (const std::size_t cause = message.find("error: "); cause != std::string_view::npos)
        message.remove_prefix(cause + 7);
    std::string words(message.substr(0, message.find_last_not_of(" \n") + 1));
    for (std::size_t at = 0; (at = words.find(kPrefix, at)) != std::string::npos;) words.erase(at, kPrefix.size());
    fail(ErrorCode::BadArgument, wgsl.name, line <= lines ? concat(":", line) : "", ": ", words);
}

}  // namespace

Functions::Functions(gpu::Device& device, const ShaderText& wgsl) {
    const std::vector<std::string_view> tokens = tokens_of(wgsl.text);
    prelude_ =
        concat(with_own_names(wgsl.text, tokens), "\n", gpu::shader_source({"particles/shaders/functions.wgsl"}));
    for (std::size_t kind = 0; kind < names_.size(); ++kind) {
        std::string calls;
        for (std::size_t at = 0; at + 6 < tokens.size(); ++at) {
            if (tokens[at] != "fn" || tokens[at + 5] != kInputTypes[kind] || tokens[at + 6] != ")") continue;
            names_[kind].emplace_back(tokens[at + 1]);
            calls +=
                concat("if (number == ", names_[kind].size(), "u) { return ", kPrefix, tokens[at + 1], "(input); }");
        }
        const std::string marker = concat("//!calls ", kInputTypes[kind]);
        prelude_.replace(prelude_.rfind(marker), marker.size(), calls);
    }
    if (wgsl.text.empty()) return;
    try {
        // Alone, so that they cannot come to lean on a name of ours.
        const gpu::Layout nothing = device.compute_layout({});
        const gpu::Object trial = device.kernel("try_functions", nothing, prelude_);
        device.backend().build_pipelines(gpu::Need::AtOnce);
    } catch (const Error& error) {
        refuse(wgsl, error.what());
    }
}

std::string Functions::source(std::initializer_list<std::string_view> files) const {
    return prelude_ + gpu::shader_source(files);
}

std::uint32_t Functions::number(Kind kind, std::string_view name) const {
    if (name.empty()) return 0;
    const std::vector<std::string>& names = names_[static_cast<std::size_t>(kind)];
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin()) + 1;
    fail(ErrorCode::BadFile, "the world was given no function ", in_quotes(name), " of a ",
         kInputTypes[static_cast<std::size_t>(kind)],
         names.empty() ? "" : "; " + suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace brazier
