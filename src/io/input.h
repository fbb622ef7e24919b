#pragma once

#include <string>
#include <string_view>

namespace brazier {

struct Input {
    std::string bytes;
    bool built_in = false;
};

/// A built-in effect or scene by its name, or else a file. Throws BadFile.
Input read_input(std::string_view name);

}  // namespace brazier
