#include "io/files.h"

#include <algorithm>

#include "io/disk.h"

namespace brazier {
namespace {

#ifdef _WIN32
constexpr std::string_view kSeparators = "/\\:";
#else
constexpr std::string_view kSeparators = "/";
#endif

/// Where the file's own name begins.
std::size_t name_start(std::string_view path) { return path.find_last_of(kSeparators) + 1; }

bool is_absolute(std::string_view path) { return path.starts_with('/') || path.find(":/") == 1; }

}  // namespace

std::optional<std::string> find_file(std::string_view path, const ReadFile& reader) {
    std::optional<std::string> bytes = reader ? reader(path) : read_from_disk(path);
    if (bytes) check_file_size(path, bytes->size());
    return bytes;
}

std::string read_file(std::string_view path, const ReadFile& reader) {
    std::optional<std::string> bytes = find_file(path, reader);
    if (!bytes) fail(ErrorCode::BadFile, path, ": there is no such file");
    return std::move(*bytes);
}

std::string path_beside(std::string_view document, std::string_view path) {
    std::string forward(path);
    std::ranges::replace(forward, '\\', '/');
    return is_absolute(forward) ? forward : concat(document.substr(0, name_start(document)), forward);
}

std::string stem_of(std::string_view path) {
    const std::string_view name = path.substr(name_start(path));
    const std::size_t dot = name.rfind('.');
    return std::string(dot == 0 ? name : name.substr(0, dot));
}

}  // namespace brazier
