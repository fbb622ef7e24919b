// Finding an input, and telling its format by its content.
#pragma once

#include <string>
#include <string_view>

#include "brazier/scene.hpp"
#include "formats/common/load_context.h"
#include "io/json/json_parser.h"

namespace brazier {

struct Input {
    std::string bytes;
    bool built_in = false;
};

/// A built-in effect or scene by its name, or else a file. Throws BadFile.
Input read_input(std::string_view name, LoadContext& context);

/// JSON that is no scene or model counts as an effect. Throws BadFile for what is not JSON at all.
InputKind kind_of_bytes(std::string_view bytes, std::string_view name, LoadContext& context);

bool is_quarks_export(const JsonValue& root);

}  // namespace brazier
