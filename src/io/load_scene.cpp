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

InputKind kind_of(std::string_view input, const ReadFile& read_file) {
    const Input read = read_input(input, read_file);
    return is_glb(read.bytes) ? InputKind::ModelFile : kind_of(Document(read.bytes, std::string(input)).root());
}

SceneModel load_scene(std::string_view input, const SceneOptions& options, const ReadFile& reader) {
    const Input read = read_input(input, reader);
    if (is_glb(read.bytes)) return scene::show_model(input, options, reader);
    const Document document(read.bytes, std::string(input));
    if (kind_of(document.root()) == InputKind::ModelFile) return scene::show_model(input, options, reader);
    SceneModel model = scene::read_scene(document.root(), input, options, reader);
    if (!read.built_in) model.info.files.emplace(model.info.files.begin(), input);
    return model;
}

SceneInfo check_scene(std::string_view input, const SceneOptions& options, const ReadFile& read_file) {
    return load_scene(input, options, read_file).info;
}

}  // namespace brazier
