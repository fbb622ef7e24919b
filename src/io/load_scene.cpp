// From an input of any kind to a scene's model.
#include "io/input.h"
#include "io/load.h"
#include "io/scene/scene_reader.h"

namespace brazier {
namespace {

bool is_glb(std::string_view bytes) { return bytes.starts_with("glTF"); }

InputKind kind_of(const Node& root) {
    if (!root.is_object()) return InputKind::EffectFile;
    if (const Node format = root["format"]; format.is_text() && format.text() == scene::kFormat)
        return InputKind::SceneFile;
    if (root["asset"]) return InputKind::ModelFile;
    return root["objects"] && !root["emitters"] ? InputKind::SceneFile : InputKind::EffectFile;
}

}  // namespace

InputKind kind_of(std::string_view input) {
    const Input read = read_input(input);
    return is_glb(read.bytes) ? InputKind::ModelFile : kind_of(Document(read.bytes, std::string(input)).root());
}

SceneModel load_scene(std::string_view input, const SceneOptions& options) {
    const Input read = read_input(input);
    if (is_glb(read.bytes)) return scene::show_model(input, options);
    const Document document(read.bytes, std::string(input));
    if (kind_of(document.root()) == InputKind::ModelFile) return scene::show_model(input, options);
    SceneModel model = scene::read_scene(document.root(), input, options);
    if (!read.built_in) model.info.files.emplace(model.info.files.begin(), input);
    return model;
}

SceneInfo check_scene(std::string_view input, const SceneOptions& options) { return load_scene(input, options).info; }

}  // namespace brazier
