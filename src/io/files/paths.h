// Paths as text, in UTF-8. Nothing here touches a disk.
#pragma once

#include <string>
#include <string_view>

namespace brazier {

/// With its last separator. Empty if the path names no folder.
std::string_view folder_of(std::string_view path);

/// The file's name without folder or extension.
std::string stem_of(std::string_view path);

/// `path` as a document at `document` means it, with no "." and with ".." only at its start. Backslashes count as
/// slashes.
std::string path_beside(std::string_view document, std::string_view path);

/// Judged by their spelling alone.
bool lies_within(std::string_view folder, std::string_view path);

/// With each "%20" and its like as the byte that it stands for.
std::string unescaped(std::string_view url);

}  // namespace brazier
