#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace brazier::gpu {

/// Joins embedded WGSL files, and those that they name in `//!include PATH` lines, each once.
/// A header's path gives its constants and records as WGSL (cmake/wgsl_from_header.cmake).
std::string shader_source(std::initializer_list<std::string_view> paths);

}  // namespace brazier::gpu
