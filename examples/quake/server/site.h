#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace quake {

/// What the server will serve, and to whom. No request ever names a file on the disk.
struct Site {
    struct Page {
        std::string_view media_type;
        std::string content;
    };

    std::map<std::string, Page, std::less<>> pages;  ///< By path.
    std::vector<std::string> origins;                ///< That may play, besides the server's own address.

    /// Reads the pages, styles, scripts and modules in the folder itself. Throws if the game's are not among them.
    void load(const std::string& folder);
    /// Null for all else.
    [[nodiscard]] const Page* find(std::string_view target) const;
    /// Takes a request's Origin and Host.
    [[nodiscard]] bool admits(std::string_view origin, std::string_view host) const;
};

}  // namespace quake
