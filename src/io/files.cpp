#include "io/files.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "core/text.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestFile = 256U << 20U;

fs::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string to_string(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(std::string_view path) {
    std::error_code error;
    const fs::file_status status = fs::status(to_path(path), error);
    if (!error && !fs::is_regular_file(status))
        fail(ErrorCode::BadFile, path, ": this is ", fs::is_directory(status) ? "a folder, " : "", "not a file");
    const std::uintmax_t size = fs::file_size(to_path(path), error);
    if (error) fail(ErrorCode::BadFile, path, ": cannot read it: ", error.message());
    if (size > kLargestFile) fail(ErrorCode::BadFile, path, ": it is larger than ", kLargestFile >> 20U, " MiB");

    std::string bytes(size, '\0');
    std::ifstream file(to_path(path), std::ios::binary);
    if (!file) fail(ErrorCode::BadFile, path, ": cannot read it: ", last_system_error());
    file.read(bytes.data(), static_cast<std::streamsize>(size));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

void write_file(std::string_view path, std::string_view bytes) {
    std::ofstream file(to_path(path), std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) fail(ErrorCode::BadFile, path, ": cannot write it: ", last_system_error());
}

std::string path_beside(std::string_view document, std::string_view path) {
    std::string forward(path);
    std::ranges::replace(forward, '\\', '/');
    return to_string(to_path(document).parent_path() / to_path(forward));
}

std::string stem_of(std::string_view path) { return to_string(to_path(path).stem()); }

bool file_exists(std::string_view path) {
    std::error_code ignored;
    return fs::exists(to_path(path), ignored);
}

}  // namespace brazier
