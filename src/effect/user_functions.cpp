#include "effect/user_functions.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/text.h"

namespace brazier {
namespace {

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
        renamed.append(text.substr(0, before)).append(UserFunctions::kPrefix);
        text.remove_prefix(before);
    }
    return renamed.append(text);
}

}  // namespace

UserFunctions::UserFunctions(const ShaderText& wgsl, std::span<const MotionFunction> callbacks) : label_(wgsl.name) {
    for (const MotionFunction& callback : callbacks) callbacks_.emplace_back(callback.name);
    const std::vector<std::string_view> tokens = tokens_of(wgsl.text);
    text_ = with_own_names(wgsl.text, tokens);
    for (std::size_t kind = 0; kind < names_.size(); ++kind) {
        // The tokens of `fn name ( input : Type )`.
        for (std::size_t at = 0; at + 6 < tokens.size(); ++at) {
            if (tokens[at] == "fn" && tokens[at + 5] == kInputTypes[kind] && tokens[at + 6] == ")")
                names_[kind].emplace_back(tokens[at + 1]);
        }
    }
}

bool UserFunctions::has_wgsl(Kind kind, std::string_view name) const {
    return std::ranges::count(names(kind), name) > 0;
}

bool UserFunctions::has_callback(std::string_view name) const { return std::ranges::count(callbacks_, name) > 0; }

std::optional<std::size_t> UserFunctions::callback_of(std::uint32_t motion) const {
    const std::span<const std::string> in_wgsl = names(Kind::Motion);
    if (motion > in_wgsl.size()) return motion - in_wgsl.size() - 1;
    const auto found = motion == 0 ? callbacks_.end() : std::ranges::find(callbacks_, in_wgsl[motion - 1]);
    return found == callbacks_.end() ? std::nullopt : std::optional<std::size_t>(found - callbacks_.begin());
}

std::uint32_t UserFunctions::number(Kind kind, std::string_view name) const {
    if (name.empty()) return 0;
    std::vector<std::string> known = names_[static_cast<std::size_t>(kind)];
    if (kind == Kind::Motion) known.insert(known.end(), callbacks_.begin(), callbacks_.end());
    const auto found = std::ranges::find(known, name);
    if (found != known.end()) return static_cast<std::uint32_t>(found - known.begin()) + 1;
    fail(ErrorCode::BadFile, "the world was given no function ", in_quotes(name), " of a ",
         kInputTypes[static_cast<std::size_t>(kind)],
         known.empty() ? "" : "; " + suggest(name, std::vector<std::string_view>(known.begin(), known.end())));
}

}  // namespace brazier
