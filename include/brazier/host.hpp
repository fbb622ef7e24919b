// What a game can do in Brazier's place.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace brazier {

/// A file's bytes, as from an archive, or nothing if there is no such file. It is asked for the path that you gave, and
/// for those that the file names, joined to its folder by "/". While one is set, Brazier never touches the disk.
using ReadFile = std::function<std::optional<std::string>(std::string_view path)>;

/// Takes a warning: one line, which names its cause.
using WriteLog = std::function<void(std::string_view message)>;

}  // namespace brazier
