// Joins embedded WGSL files into one module, and reads its bindings. A file may have these lines besides plain WGSL:
//
//   `//!include PATH` Another file, which is added once. The path of a header in `shared_headers` (src/CMakeLists.txt)
//                     gives its constants and records, as cmake/wgsl_from_header.cmake translates them.
//   `//!define NAME`  Defines a name for the whole module, as ShaderOptions can.
//   `//!if NAME`      Keeps the lines up to `//!else` or `//!endif` only if the name is defined. These do not nest.
//   `//!insert NAME`  The text that ShaderOptions gives for the name, if any.
//
// A binding takes one line and has no number: `@group(0) @binding(auto) var<storage, read> heap: array<vec4u>;`.
// C++ binds it by its name. A uniform with `@binding(slot)` or `@binding(second_slot)` is one slot of its buffer, which
// `Program::at` chooses at each use.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/descriptors.h"

namespace brazier::gpu {

struct ShaderOptions {
    std::vector<std::string_view> defines{};
    /// Plain WGSL that the insertions need, so only a module with an `//!insert` line gets it. It goes first, so that
    /// the compiler's line numbers are its own.
    std::string_view prefix{};
    std::map<std::string_view, std::string> insertions{};
};

/// The bindings of a module. A binding's number is its place in both lists.
struct Bindings {
    std::vector<std::string> names;
    std::vector<Binding> kinds;
};

struct ShaderSource {
    std::string text;
    Bindings bindings;
};

/// Throws GpuFailure for a file that is not embedded, or for a directive or a binding that it cannot read.
ShaderSource shader_source(std::string_view path, const ShaderOptions& options = {});

}  // namespace brazier::gpu
