#include "io/files/disk.h"

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "core/text.h"
#include "io/files/paths.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

fs::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace

std::optional<std::string> read_from_disk(std::string_view path) {
    std::error_code error;
    const fs::file_status status = fs::status(to_path(path), error);
    if (status.type() == fs::file_type::not_found) return std::nullopt;
    if (!error && !fs::is_regular_file(status))
        fail(ErrorCode::BadFile, path, ": this is ", fs::is_directory(status) ? "a folder, " : "", "not a file");
    const std::uintmax_t size = fs::file_size(to_path(path), error);
    if (error) fail(ErrorCode::BadFile, path, ": cannot read it: ", error.message());
    check_file_size(path, size);

    std::string bytes(size, '\0');
    std::ifstream file(to_path(path), std::ios::binary);
    if (!file) fail(ErrorCode::BadFile, path, ": cannot read it: ", last_system_error());
    file.read(bytes.data(), static_cast<std::streamsize>(size));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

bool lies_within_on_disk(std::string_view folder, std::string_view path) {
    const auto spelling = [](const fs::path& whole) {
        const std::u8string text = whole.generic_u8string();
        return std::string(text.begin(), text.end());
    };
    try {
        const fs::path root = fs::absolute(to_path(folder.empty() ? "." : folder));
        const fs::path file = fs::absolute(to_path(path));
        // Another drive is refused unseen: on Windows, to look at a network path is to log in there.
        return file.root_name() == root.root_name() &&
               lies_within(spelling(fs::weakly_canonical(root)), spelling(fs::weakly_canonical(file)));
    } catch (const fs::filesystem_error& error) {
        fail(ErrorCode::BadFile, path, ": cannot read it: ", error.code().message());
    }
}

void write_to_disk(std::string_view path, std::string_view bytes) {
    std::ofstream file(to_path(path), std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) fail(ErrorCode::BadFile, path, ": cannot write it: ", last_system_error());
}

}  // namespace brazier
