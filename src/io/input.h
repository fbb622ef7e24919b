#pragma once

#include <string>
#include <string_view>

#include "brazier/host.hpp"

namespace brazier {

struct Input {
    std::string bytes;
    bool built_in = false;
};

/// A built-in effect or scene by its name, or else a file. Throws BadFile.
Input read_input(std::string_view name, const ReadFile& reader);

}  // namespace brazier
