// What a game decides for Brazier: where files come from, and where warnings go.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace brazier {

struct Image;

/// Its functions are called on the thread that called Brazier, and may not call Brazier themselves. Paths are UTF-8.
struct Host {
    /// A file's bytes, as from an archive, or nothing if there is no such file. It is asked for the path that you gave,
    /// and for those that the file names, joined to its folder by "/". While it is set, Brazier never touches the disk.
    std::function<std::optional<std::string>(std::string_view path)> read_file{};
    /// A file may name only what is in this folder or below it. Default: the folder of the file that you name.
    std::string asset_folder{};
    /// Hears the warnings of each file that a world loads, and of the first time that a budget runs out.
    std::function<void(std::string_view message)> log{};
    /// Where a file's "/textures/smoke.png" is looked for, as a web server would. Default: nowhere.
    std::string root_folder{};
    /// Fills the pixels of `image`, which has its size already, from the bytes of a KTX2 file. False if it cannot.
    std::function<bool(std::string_view bytes, Image& image)> transcode_ktx2{};
};

}  // namespace brazier
