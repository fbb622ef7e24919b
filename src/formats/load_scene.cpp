// From an input of any kind to a scene's model.
#include "formats/input.h"
#include "formats/load.h"
#include "formats/scene/scene_reader.h"
#include "io/json/json_text.h"

namespace brazier {
namespace {

/// By its outermost keys, since parsing it here too would double the time of a load.
InputKind kind_of_bytes(std::string_view bytes, std::string_view name, Loading& loading) {
    if (bytes.starts_with("glTF")) return InputKind::ModelFile;
    std::string text = to_utf8(bytes, name);
    const auto keys = make_strict(text, name).outermost;
    if (keys.empty())
        static_cast<void>(Document(bytes, std::string(name), loading.load_budget()));  // It may be no JSON.
    if (keys.contains("format") && keys.at("format") == scene::kFormat) return InputKind::SceneFile;
    if (keys.contains("asset")) return InputKind::ModelFile;
    return keys.contains("objects") && !keys.contains("emitters") ? InputKind::SceneFile : InputKind::EffectFile;
}

SceneModel read_any_scene(std::string_view input, const SceneOptions& options, Loading& loading) {
    if (const Input read = read_input(input, loading);
        kind_of_bytes(read.bytes, input, loading) != InputKind::ModelFile) {
        const Document document(read.bytes, std::string(input), loading.load_budget());
        SceneModel model = scene::read_scene(document.root(), input, options, loading);
        if (!read.built_in) model.info.files.emplace(model.info.files.begin(), input);
        return model;
    }
    return scene::show_model(input, options, loading);
}

}  // namespace

InputKind kind_of(std::string_view input, const Host& host) {
    return Loading::run(input, host, [input](Loading& loading) {
        return kind_of_bytes(read_input(input, loading).bytes, input, loading);
    });
}

SceneModel load_scene(std::string_view input, const SceneOptions& options, const Destination& destination) {
    return Loading::run(input, destination, [&](Loading& loading) { return read_any_scene(input, options, loading); });
}

SceneInfo check_scene(std::string_view input, const SceneOptions& options, const Host& host) {
    return load_scene(input, options, host).info;
}

}  // namespace brazier
