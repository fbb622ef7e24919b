#include "effect_library.h"

#include <boost/dll/runtime_symbol_info.hpp>
#include <filesystem>

namespace cli {

std::map<std::string, std::string> installed_effects() {
    const auto text_of = [](const std::filesystem::path& path) {
        const std::u8string text = path.u8string();
        return std::string(text.begin(), text.end());
    };
    const auto folder = (boost::dll::program_location().parent_path() / BRAZIER_TO_EFFECTS).lexically_normal();
    std::map<std::string, std::string> paths;
    std::error_code absent;  // The command works without them.
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (entry.path().extension() == ".json") paths.emplace(text_of(entry.path().stem()), text_of(entry.path()));
    }
    return paths;
}

}  // namespace cli
