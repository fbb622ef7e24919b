#include "server/site.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace quake {

void Site::load(const std::string& folder) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kMediaTypes{{
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".wasm", "application/wasm"},
    }};
    const auto unreadable = [](const std::string& name) {
        return std::runtime_error(name + " cannot be read; ./run quake builds it");
    };
    std::error_code missing;  // Then there are no entries, which is reported below.
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        for (const auto& [extension, media_type] : kMediaTypes) {
            if (entry.path().extension() != extension) continue;
            const std::ifstream file(entry.path(), std::ios::binary);
            std::ostringstream content;
            if (!file) throw unreadable(entry.path().string());
            content << file.rdbuf();
            pages["/" + entry.path().filename().string()] = {.media_type = media_type, .content = content.str()};
        }
    }
    for (const char* path : {"/index.html", "/quake.css", "/quake.js", "/quake.wasm"}) {
        if (!pages.contains(path)) throw unreadable(folder + path);
    }
}

const Site::Page* Site::find(std::string_view target) const {
    const std::string_view path = target.substr(0, target.find('?'));
    const auto found = pages.find(path == "/" ? "/index.html" : path);
    return found != pages.end() ? &found->second : nullptr;
}

bool Site::admits(std::string_view origin, std::string_view host) const {
    if (std::ranges::find(origins, origin) != origins.end()) return true;
    // Anyone can point a name of theirs at this machine, so only addresses are trusted to be ours.
    const std::string_view name = host.substr(0, host.find(':'));
    const bool is_address = host.starts_with('[') || name.find_first_not_of("0123456789.") == std::string_view::npos;
    return !name.empty() && (is_address || name == "localhost") && origin == "http://" + std::string(host);
}

}  // namespace quake
