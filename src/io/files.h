#pragma once

#include <string>
#include <string_view>

#include "brazier/host.hpp"

namespace brazier {

/// Through `reader`, or else from the disk. Throws BadFile, naming the path and the cause. Paths are UTF-8.
std::string read_file(std::string_view path, const ReadFile& reader);

/// The same, but absent if there is no such file.
std::optional<std::string> find_file(std::string_view path, const ReadFile& reader);

/// `path` as a document at `document` means it. Backslashes count as slashes.
std::string path_beside(std::string_view document, std::string_view path);

/// The file's name without folder or extension.
std::string stem_of(std::string_view path);

}  // namespace brazier
