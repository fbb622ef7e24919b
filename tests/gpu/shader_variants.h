// Every module that the embedded WGSL files can make.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/embedded.h"
#include "gpu/shader_source.h"

namespace brazier::test {

/// A header is embedded as its WGSL twin.
inline bool is_wgsl(std::string_view path) { return path.ends_with(".wgsl") || path.ends_with(".h"); }

/// What follows each directive of this kind in a file.
inline std::vector<std::string_view> arguments_of(std::string_view directive, std::string_view text) {
    std::vector<std::string_view> arguments;
    for (std::size_t at = text.find(directive); at != std::string_view::npos; at = text.find(directive, at)) {
        at += directive.size();
        arguments.push_back(text.substr(at, text.find('\n', at) - at));
    }
    return arguments;
}

/// Adds a file and all that it includes, under any condition.
inline void add_with_includes(std::set<std::string_view>& files, std::string_view path) {
    if (!files.insert(path).second) return;
    for (const std::string_view other : arguments_of("//!include ", find_embedded(path).value()))
        add_with_includes(files, other);
}

/// A file's module for each choice of the names that its conditions test.
inline std::set<std::string> variants_of(std::string_view path) {
    std::set<std::string_view> files;
    add_with_includes(files, path);
    std::set<std::string_view> names;
    for (const std::string_view file : files) {
        for (const std::string_view name : arguments_of("//!if ", find_embedded(file).value())) names.insert(name);
    }
    names.erase("HEAP");  // Only heap.wgsl may define it.

    std::set<std::string> variants;
    for (unsigned choice = 0; choice < 1U << names.size(); ++choice) {
        gpu::ShaderOptions options;
        for (unsigned bit = 0; const std::string_view name : names) {
            if (((choice >> bit++) & 1U) != 0) options.defines.push_back(name);
        }
        variants.insert(gpu::shader_source(path, options).text);
    }
    return variants;
}

}  // namespace brazier::test
