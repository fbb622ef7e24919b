// The platform's own files. A browser has none.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/text.h"

namespace brazier {

inline void check_file_size(std::string_view path, std::uint64_t bytes) {
    constexpr std::uint64_t kMaxMebibytes = 256;
    if (bytes > kMaxMebibytes << 20U) fail(ErrorCode::BadFile, path, ": it is larger than ", kMaxMebibytes, " MiB");
}

/// Absent if there is no such file. Throws BadFile if there is one that cannot be read.
std::optional<std::string> read_from_disk(std::string_view path);

/// Whether `path`, which need not exist, is in `folder` or below it once all links are followed.
bool lies_within_on_disk(std::string_view folder, std::string_view path);

/// Not defined in a browser.
void write_to_disk(std::string_view path, std::string_view bytes);

}  // namespace brazier
