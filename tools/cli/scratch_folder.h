#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace cli {

/// A new folder among the system's temporary ones, until this goes.
class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = std::filesystem::temp_directory_path() / ("brazier-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ScratchFolder(ScratchFolder&&) = delete;
    ScratchFolder& operator=(ScratchFolder&&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    /// In UTF-8, which `string()` is not on Windows.
    [[nodiscard]] std::string file(const std::string& name) const {
        const std::u8string path = (path_ / name).u8string();
        return {path.begin(), path.end()};
    }

private:
    std::filesystem::path path_;
};

}  // namespace cli
