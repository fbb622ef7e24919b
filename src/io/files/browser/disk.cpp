#include "io/files/disk.h"

namespace brazier {

std::optional<std::string> read_from_disk(std::string_view /*path*/) { return std::nullopt; }

bool lies_within_on_disk(std::string_view /*folder*/, std::string_view /*path*/) { return false; }

}  // namespace brazier
