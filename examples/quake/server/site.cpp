#include "server/site.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace quake {

void Site::load(const std::string& folder) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kFiles{{
        {"/index.html", "text/html; charset=utf-8"},
        {"/quake.css", "text/css; charset=utf-8"},
        {"/quake.js", "text/javascript; charset=utf-8"},
        {"/quake.wasm", "application/wasm"},
    }};
    for (const auto& [path, media_type] : kFiles) {
        const std::string name = folder + std::string(path);
        const std::ifstream file(name, std::ios::binary);
        std::ostringstream content;
        if (!(content << file.rdbuf())) throw std::runtime_error(name + " cannot be read; ./run quake builds it");
        pages[std::string(path)] = {.media_type = media_type, .content = content.str()};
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
