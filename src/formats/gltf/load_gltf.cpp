#include "brazier/gltf.hpp"
#include "formats/gltf/animations.h"
#include "formats/gltf/cameras.h"
#include "formats/gltf/dependencies.h"
#include "formats/gltf/draco_header.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/lights.h"
#include "formats/gltf/parts.h"

namespace brazier {
namespace gltf {
namespace {

void check_version_and_extensions(File& file) {
    const Node root = file.root();
    if (const Node version = root["asset"]["version"]; !version.text().starts_with("2."))
        version.refuse("only glTF 2 can be read, not ", in_quotes(version.text()));
    for (const Node& name : root["extensionsRequired"].list_or_none(kMaxExtensions)) {
        if (!is_known_extension(name.text()))
            name.refuse(in_quotes(name.text()), " is not supported; export the model without it");
    }
    for (const Node& name : root["extensionsUsed"].list_or_none(kMaxExtensions)) {
        if (!is_known_extension(name.text()))
            file.warn(concat("the extension ", in_quotes(name.text()), " is not supported, and is left out"));
    }
}

/// For what a model can be shown without. A fault there costs it only the rest of those things.
template <class Read>
void read_if_sound(File& file, std::string_view things, const Read& read) {
    try {
        read();
    } catch (const Error& error) {
        if (!file.context().budget().cause().empty()) throw;
        file.warn(concat("some of its ", things, " are left out: ", error.what()));
    }
}

Model load(std::string_view path, LoadContext& context) {
    Model model;
    File file(path, context, model);
    check_version_and_extensions(file);
    const NodeTree tree(file);
    read_animations(file, tree, model.rig);
    read_parts(file, tree, model);
    if (model.parts.empty()) file.warn("it has no triangles");
    read_if_sound(file, "lights", [&] { read_lights(file, tree, model); });
    read_if_sound(file, "cameras", [&] { read_cameras(file, tree, model); });
    for (std::string& typo : file.typo_warnings()) file.warn(std::move(typo));
    return model;
}

}  // namespace
}  // namespace gltf

const ModelLoader* gltf_loader() {
    static constexpr ModelLoader kLoader{
        .load = gltf::load, .dependencies = gltf::dependencies_of, .measure_mesh = gltf::measure_draco};
    return &kLoader;
}

Model load_gltf(std::string_view path, const Host& host) { return load_model(*gltf_loader(), path, host); }

}  // namespace brazier
