#include "formats/load/input.h"

#include <algorithm>

#include "brazier/effect.hpp"
#include "brazier/scene.hpp"
#include "core/embedded.h"
#include "core/heap_sort.h"
#include "core/text.h"
#include "formats/scene/scene_reader.h"
#include "io/files/paths.h"

namespace brazier {
namespace {

constexpr std::string_view kEffects = "library/", kScenes = "library/scenes/";

std::vector<std::string> names_in(std::string_view folder) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with(folder) && file.path.rfind('/') < folder.size()) names.push_back(stem_of(file.path));
    }
    heap_sort(names);
    return names;
}

InputKind kind_of_json(const JsonValue& root) {
    const auto has = [&root](std::string_view key) { return root.find(key) != nullptr; };
    if (root["format"].text() == scene::kFormat) return InputKind::SceneFile;
    if (has("asset")) return InputKind::ModelFile;
    return has("objects") && !has("emitters") ? InputKind::SceneFile : InputKind::EffectFile;
}

}  // namespace

std::vector<std::string> builtin_effects() { return names_in(kEffects); }

std::vector<std::string> builtin_scenes() { return names_in(kScenes); }

Input read_input(std::string_view name, LoadContext& context) {
    if (!is_builtin_name(name)) return {.bytes = context.read(name)};
    for (const std::string_view folder : {kEffects, kScenes}) {
        if (const auto text = find_embedded(concat(folder, name, ".json")))
            return {.bytes = std::string(*text), .built_in = true};
    }
    std::vector<std::string> names = builtin_effects();
    for (std::string& scene : builtin_scenes()) names.push_back(std::move(scene));
    fail(ErrorCode::BadFile, "there is no built-in ", in_quotes(name),
         " (a path needs a dot or a slash, and in npm the other effects are imports from brazier/effects/); ",
         suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

InputKind kind_of_bytes(std::string_view bytes, std::string_view name, LoadContext& context) {
    if (bytes.starts_with("glTF")) return InputKind::ModelFile;
    // A syntax error after the first key is left for the format's reader to report.
    if (const JsonValue root = parse_json(bytes, name, 0).root; !root.members().empty()) return kind_of_json(root);
    return kind_of_json(Document(bytes, std::string(name), context.budget()).unchecked_root());
}

bool is_quarks_export(const JsonValue& root) { return root["object"] && !root["format"] && !root["emitters"]; }

}  // namespace brazier
