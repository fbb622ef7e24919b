#pragma once

#include "io/json/json.h"

namespace brazier {

/// Reads the fields that begin each of our own formats. It refuses another format, a later version, and a key that is
/// given twice anywhere in the file.
void read_header(Fields& fields, std::string_view format, int latest_version);

}  // namespace brazier
