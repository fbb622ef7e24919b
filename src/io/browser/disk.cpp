#include "io/disk.h"

namespace brazier {

std::optional<std::string> read_from_disk(std::string_view /*path*/) { return std::nullopt; }

}  // namespace brazier
