#pragma once

#include <string>
#include <string_view>

namespace brazier {

/// Throws BadFile, naming the path and the cause. Paths are UTF-8.
std::string read_file(std::string_view path);

void write_file(std::string_view path, std::string_view bytes);

/// `path` as a document at `document` means it. Backslashes count as slashes.
std::string path_beside(std::string_view document, std::string_view path);

/// The file's name without folder or extension.
std::string stem_of(std::string_view path);

bool file_exists(std::string_view path);

}  // namespace brazier
