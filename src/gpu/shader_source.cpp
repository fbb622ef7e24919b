#include "gpu/shader_source.h"

#include <algorithm>
#include <utility>

#include "core/embedded.h"
#include "core/text.h"

namespace brazier::gpu {
namespace {

constexpr std::string_view kDirective = "//!";
constexpr std::string_view kBindingStart = "@group(0) @binding(";

/// The text of a declaration that shows each kind.
constexpr auto kBindingKinds = std::to_array<std::pair<std::string_view, Binding>>({
    {"(auto) var<uniform> ", Binding::Uniform},
    {"slot) var<uniform> ", Binding::UniformSlot},
    {"(auto) var<storage, read> ", Binding::Read},
    {"(auto) var<storage, read_write> ", Binding::Write},
    {": texture_2d<f32>;", Binding::Texture},
    {": texture_2d_array<f32>;", Binding::LayeredTexture},
    {": texture_2d<u32>;", Binding::UintTexture},
    {": texture_multisampled_2d<f32>;", Binding::MultisampledTexture},
    {": texture_depth_2d;", Binding::Depth},
    {": texture_depth_multisampled_2d;", Binding::MultisampledDepth},
    {": texture_storage_2d_array<r32uint,", Binding::LayeredWords},
    {": texture_storage_2d_array<rgba16float,", Binding::LayeredColors},
    {": texture_multisampled_2d<u32>;", Binding::MultisampledUintTexture},
    {": sampler;", Binding::Sampler},
});

/// Removes the first word or line from `text`, with the character that ends it, and returns it.
std::string_view take_until(std::string_view& text, char end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// Calls `on_directive(word, argument)` or `on_code(line)` for each line of a file that its conditions keep.
template <class OnDirective, class OnCode>
void read_lines(std::string_view path, const std::vector<std::string_view>& defines, const OnDirective& on_directive,
                const OnCode& on_code) {
    const auto file = find_embedded(path);
    if (!file) fail(ErrorCode::GpuFailure, "the shader ", path, " is not in this build");
    bool kept = true;
    for (std::string_view text = *file; !text.empty();) {
        std::string_view line = take_until(text, '\n');
        if (!line.starts_with(kDirective)) {
            if (kept) on_code(line);
            continue;
        }
        line.remove_prefix(kDirective.size());
        const std::string_view word = take_until(line, ' ');
        if (word == "if") {
            kept = std::ranges::find(defines, line) != defines.end();
        } else if (word == "else" || word == "endif") {
            kept = !kept || word == "endif";
        } else if (word != "include" && word != "define" && word != "insert") {
            fail(ErrorCode::GpuFailure, path, " has the unknown directive ", kDirective, word);
        } else if (kept) {
            on_directive(word, line);
        }
    }
}

Binding kind_of(std::string_view declaration) {
    for (const auto& [sign, kind] : kBindingKinds) {
        if (declaration.find(sign) != std::string_view::npos) return kind;
    }
    fail(ErrorCode::GpuFailure, "this is no kind of binding that Brazier knows: ", declaration);
}

/// Numbers the declarations, and adds them to the module.
void add_bindings(ShaderSource& source, std::vector<std::string_view> declarations) {
    // WebGPU takes the offsets of slots in the order of their bindings' numbers.
    std::ranges::partition(declarations, [](std::string_view line) {
        return !line.substr(kBindingStart.size()).starts_with("second_slot");
    });
    for (const std::string_view line : declarations) {
        const std::string_view before_type = line.substr(0, line.find(':'));
        source.text += concat(kBindingStart, source.bindings.names.size(),
                              line.substr(line.find(')', kBindingStart.size())), "\n");
        source.bindings.names.emplace_back(before_type.substr(before_type.rfind(' ') + 1));
        source.bindings.kinds.push_back(kind_of(line));
    }
}

}  // namespace

ShaderSource shader_source(std::string_view path, const ShaderOptions& options) {
    // WGSL's declarations may stand in any order, so an included file can simply follow.
    std::vector files = {path};
    std::vector defines = options.defines;
    std::string_view prefix;
    for (std::size_t next = 0; next < files.size(); ++next) {
        const auto gather = [&](std::string_view word, std::string_view argument) {
            if (word == "insert") prefix = options.prefix;
            if (word == "define") defines.push_back(argument);
            if (word == "include" && std::ranges::find(files, argument) == files.end()) files.push_back(argument);
        };
        read_lines(files[next], defines, gather, [](std::string_view /*line*/) {});
    }

    ShaderSource source{.text = concat(prefix, "\n"), .bindings = {}};
    std::vector<std::string_view> declarations;
    const auto insert = [&](std::string_view word, std::string_view name) {
        if (word == "insert" && options.insertions.contains(name)) source.text += options.insertions.at(name);
    };
    const auto add = [&](std::string_view line) {
        if (line.starts_with(kBindingStart)) {
            declarations.push_back(line);
        } else {
            source.text.append(line).push_back('\n');
        }
    };
    for (const std::string_view file : files) read_lines(file, defines, insert, add);
    add_bindings(source, std::move(declarations));
    return source;
}

}  // namespace brazier::gpu
