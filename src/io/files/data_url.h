#pragma once

#include <string>
#include <string_view>

namespace brazier {

/// Base64 only. Throws BadFile.
std::string decode_data_url(std::string_view url);

}  // namespace brazier
