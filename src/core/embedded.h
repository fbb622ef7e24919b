// Shaders and built-in effects, compiled into the library by cmake/embed.cmake.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace brazier {

struct EmbeddedFile {
    std::string_view path;  ///< Such as "shaders/math/hash.wgsl" or "library/fire.json".
    std::string_view text;  ///< A zero follows it, for C.
};

std::span<const EmbeddedFile> embedded_files();

inline std::optional<std::string_view> find_embedded(std::string_view path) {
    const auto files = embedded_files();
    const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
    return file == files.end() ? std::nullopt : std::optional(file->text);
}

}  // namespace brazier
