#include "io/files/paths.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/text.h"

namespace brazier {
namespace {

#ifdef _WIN32
constexpr std::string_view kSeparators = "/\\:";
#else
constexpr std::string_view kSeparators = "/";
#endif

/// The drive and slashes with which an absolute path begins.
std::string_view root_of(std::string_view path) {
    const std::size_t drive = path.size() > 1 && path[1] == ':' ? 2 : 0;
    return path.substr(0, path.find_first_not_of('/', drive));
}

std::string with_slashes(std::string_view given) {
    std::string path(given);
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string normalised(std::string_view given) {
    const std::string path = kSeparators.find('\\') != std::string::npos ? with_slashes(given) : std::string(given);
    const std::string_view root = root_of(path);
    std::vector<std::string_view> names;
    for (std::string_view rest = std::string_view(path).substr(root.size()); !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        if (name == ".." && !names.empty() && names.back() != "..") {
            names.pop_back();
        } else if (!name.empty() && name != ".") {
            names.push_back(name);
        }
    }
    std::string joined(root);
    for (const std::string_view& name : names) joined.append(&name == names.data() ? "" : "/").append(name);
    return joined;
}

/// The length of the "../" with which it begins.
std::size_t climb_of(std::string_view path) {
    std::size_t length = 0;
    while (path.substr(length).starts_with("../")) length += 3;
    return length;
}

}  // namespace

std::string_view folder_of(std::string_view path) { return path.substr(0, path.find_last_of(kSeparators) + 1); }

std::string stem_of(std::string_view path) {
    const std::string_view name = path.substr(folder_of(path).size());
    const std::size_t dot = name.rfind('.');
    return std::string(dot == 0 ? name : name.substr(0, dot));
}

std::string path_beside(std::string_view document, std::string_view path) {
    const std::string forward = with_slashes(path);
    return normalised(root_of(forward).empty() ? concat(folder_of(document), forward) : forward);
}

bool lies_within(std::string_view folder, std::string_view path) {
    std::string prefix = normalised(folder);
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
    const std::string whole = normalised(path) + '/';
    // A folder above this one holds what climbs no higher.
    if (climb_of(prefix) == prefix.size()) return root_of(whole).empty() && climb_of(whole) <= prefix.size();
    if (!whole.starts_with(prefix)) return false;
    const std::string_view rest = std::string_view(whole).substr(prefix.size());
    return root_of(rest).empty() && climb_of(rest) == 0;
}

std::string unescaped(std::string_view url) {
    std::string text;
    for (std::size_t at = 0; at < url.size(); ++at) {
        unsigned char byte = 0;
        const bool escape = url[at] == '%' && at + 2 < url.size() &&
                            std::from_chars(&url[at + 1], &url[at + 1] + 2, byte, 16).ptr == &url[at + 1] + 2;
        text += escape ? static_cast<char>(byte) : url[at];
        at += escape ? 2 : 0;
    }
    return text;
}

}  // namespace brazier
