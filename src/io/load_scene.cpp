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

SceneModel read_any_scene(std::string_view input, const SceneOptions& options, Loading& loading) {
    if (const Input read = read_input(input, loading); !is_glb(read.bytes)) {
        // A model's loader parses it again, and only that counts.
        const Allowance before = loading.allowance();
        const Document document(read.bytes, std::string(input), loading.allowance());
        if (kind_of(document.root()) != InputKind::ModelFile) {
            SceneModel model = scene::read_scene(document.root(), input, options, loading);
            if (!read.built_in) model.info.files.emplace(model.info.files.begin(), input);
            return model;
        }
        loading.allowance() = before;
    }
    return scene::show_model(input, options, loading);
}

}  // namespace

InputKind kind_of(std::string_view input, const Host& host) {
    return Loading::run(input, host, [input](Loading& loading) {
        const Input read = read_input(input, loading);
        if (is_glb(read.bytes)) return InputKind::ModelFile;
        return kind_of(Document(read.bytes, std::string(input), loading.allowance()).root());
    });
}

SceneModel load_scene(std::string_view input, const SceneOptions& options, const Host& host) {
    return Loading::run(input, host, [&](Loading& loading) { return read_any_scene(input, options, loading); });
}

SceneInfo check_scene(std::string_view input, const SceneOptions& options, const Host& host) {
    return load_scene(input, options, host).info;
}

}  // namespace brazier
