#include "io/scene/assets.h"

#include <algorithm>

#include "io/files.h"
#include "io/load.h"
#include "io/scene/geometry_reader.h"
#include "io/scene/material_reader.h"
#include "io/scene/values.h"
#include "scenery/records.h"

namespace brazier::scene {
namespace {

std::uint64_t place_of(const Node& name, const std::vector<std::string_view>& names, std::string_view list) {
    if (names.empty()) name.refuse(in_quotes(name.text()), " is not known: the file has no \"", list, "\"");
    return name.choice(names) + 1;
}

}  // namespace

Model load_model(std::string_view path, const SceneOptions& options, const ReadFile& reader) {
    if (!options.load_model)
        fail(ErrorCode::BadFile, path, ": a model needs SceneOptions::load_model, such as load_gltf");
    return options.load_model(path, reader);
}

void Assets::adopt(std::string_view source, const std::vector<std::string>& files,
                   const std::vector<std::string>& warnings) {
    model_.info.files.insert(model_.info.files.end(), files.begin(), files.end());
    for (const std::string& warning : warnings)
        model_.info.warnings.push_back(concat(in_quotes(source), ": ", warning));
}

SceneMesh Assets::read_mesh(const Node& node) {
    Fields fields(node);
    SceneMesh mesh;
    read(fields["simplify"], mesh.simplify);
    if (const Node file = fields["file"]) {
        fields.refuse_unknown();
        const std::string_view name = file.text();
        mesh.model = blaming(file, [&] { return load_model(path_beside(path_, name), options_, reader_); });
        adopt(name, mesh.model->files, mesh.model->warnings);
        return mesh;
    }
    const Node levels = fields["levels"];
    mesh.geometry = read_geometry(node, fields);
    for (const Node& level : levels ? levels.list(0, kMostLevels - 1) : std::vector<Node>()) {
        Fields level_fields(level);
        const double finer = mesh.levels.empty() ? kLongestLength : mesh.levels.back().second;
        const auto pixels = static_cast<float>(level_fields["belowPixels"].number(0, finer));
        mesh.levels.emplace_back(read_geometry(level, level_fields), pixels);
    }
    return mesh;
}

void Assets::read_meshes(const Node& meshes) {
    mesh_names_ = meshes.keys();
    for (const std::string_view name : mesh_names_) model_.meshes.push_back(read_mesh(meshes[name]));
}

void Assets::read_materials(const Node& materials) {
    material_names_ = materials.keys();
    for (const std::string_view name : material_names_)
        model_.materials.push_back(read_material(materials[name], images_));
    adopt(path_, images_.files(), {});
}

Mesh Assets::mesh(const Node& name) const { return {place_of(name, mesh_names_, "meshes")}; }

Material Assets::material(const Node& name) const { return {name ? place_of(name, material_names_, "materials") : 0}; }

std::size_t Assets::effect(const Node& input) {
    const std::string_view name = input.text();
    const std::string source =
        name.find_first_of("./\\") == std::string_view::npos ? std::string(name) : path_beside(path_, name);
    auto& effects = model_.effects;
    const auto place =
        static_cast<std::size_t>(std::ranges::find(effects, source, &SceneEffect::input) - effects.begin());
    if (place < effects.size()) return place;
    effects.push_back({.input = source, .info = blaming(input, [&] { return check_effect(source, reader_); })});
    adopt(name, effects.back().info.files, effects.back().info.warnings);
    return place;
}

std::size_t Assets::brief_effect(const Node& input) {
    const std::size_t place = effect(input);
    if (!model_.effects[place].info.duration) input.refuse("this effect loops, so its plays would pile up");
    return place;
}

ScenePlay Assets::play(const Node& input, const Node& parameters) {
    ScenePlay play{.effect = effect(input)};
    const std::vector<ParameterInfo>& known = model_.effects[play.effect].info.parameters;
    Fields fields(parameters);
    for (const ParameterInfo& parameter : known) {
        const Node node = fields[parameter.name];
        if (!node) continue;
        auto& value = play.parameters.emplace_back(parameter.name, parameter.initial).second;
        if (auto* color = std::get_if<Color>(&value)) {
            read(node, *color);
        } else {
            value = static_cast<float>(node.number());
        }
    }
    fields.refuse_unknown();
    return play;
}

}  // namespace brazier::scene
