#include "formats/scene/assets.h"

#include "core/ranges.h"
#include "formats/common/geometry_reader.h"
#include "formats/common/values.h"
#include "formats/scene/clip_reader.h"
#include "formats/scene/material_reader.h"

namespace brazier::scene {
namespace {

/// Each is a draw.
constexpr std::size_t kMaxMeshes = 4096;

}  // namespace

Model load_model(std::string_view path, const SceneOptions& options, LoadContext& context) {
    if (options.model_loader == nullptr)
        fail(ErrorCode::BadFile, path, ": a model needs SceneOptions::model_loader, such as gltf_loader()");
    return options.model_loader->load(path, context);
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
    read_into(fields["simplify"], mesh.simplify);
    if (const Node file = fields["file"]) {
        const Node lights = fields["lights"];
        read_into(lights, mesh.lights);
        fields.refuse_unknown();
        const std::string_view name = file.text();
        mesh.model =
            with_errors_at(file, [&] { return load_model(context_.resolve(path_, name), options_, context_); });
        if (mesh.model->parts.empty()) file.refuse("a mesh needs triangles, and this model has none");
        adopt(name, mesh.model->files, mesh.model->warnings);
        if (!lights && !mesh.model->lights.empty())
            adopt(name, {}, {R"(its lights are left out; give its mesh "lights": true or false)"});
        return mesh;
    }
    const Node levels = fields["levels"];
    mesh.geometry = read_geometry(node, fields);
    for (const Node& level : levels.list_or_none(kMaxLevels - 1)) {
        Fields level_fields(level);
        const double finer = mesh.levels.empty() ? kLongestLength : mesh.levels.back().second;
        const auto pixels = static_cast<float>(level_fields["belowPixels"].number(0, finer));
        mesh.levels.emplace_back(read_geometry(level, level_fields), pixels);
    }
    return mesh;
}

void Assets::read_meshes(const Node& meshes) {
    for (const std::string_view name : meshes.keys(kMaxMeshes)) {
        mesh_names_.add(name);
        model_.meshes.push_back(read_mesh(meshes[name]));
    }
}

void Assets::read_materials(const Node& materials) {
    for (const std::string_view name : materials.keys()) {
        material_names_.add(name);
        model_.materials.push_back(read_material(materials[name], images_));
    }
    adopt(path_, images_.files(), {});
}

Mesh Assets::mesh(const Node& name) const { return {1 + mesh_names_.place_of(name, R"(the file has no "meshes")")}; }

Material Assets::material(const Node& name) const {
    return {name ? 1 + material_names_.place_of(name, R"(the file has no "materials")") : 0};
}

std::size_t Assets::effect(const Node& input) {
    const std::string name(input.text());
    const auto [known, is_new] = effect_places_.try_emplace(name, model_.effects.size());
    if (!is_new) return known->second;
    CompiledEffect compiled = with_errors_at(input, [&] { return load_effect_(name, path_, context_); });
    adopt(name, compiled.info.files, compiled.info.warnings);
    model_.effects.push_back({.name = name, .compiled = std::move(compiled)});
    return known->second;
}

std::size_t Assets::one_shot_effect(const Node& input) {
    const std::size_t place = effect(input);
    if (!model_.effects[place].compiled.info.duration) input.refuse("this effect loops, so its plays would pile up");
    return place;
}

std::size_t Assets::first_clip(const Node& node, Mesh mesh) {
    model_.clips.push_back(read_clip(node));
    const SceneMesh& own = model_.meshes[mesh.id - 1];
    if (own.model) node.spend(LoadBudget::Of::Steps, static_cast<double>(own.model->rig.clips.size()));
    with_errors_at(node, [&] { check_has_clip(own, model_.clips.back().name); });
    return model_.clips.size() - 1;
}

ScenePlay Assets::play(Fields& object) {
    ScenePlay play{.effect = effect(object["effect"])};
    const Node scale = object["scale"];
    read_scale(scale, play.scale);
    for (const float size : {std::abs(play.scale.x), std::abs(play.scale.y), std::abs(play.scale.z)}) {
        if (size < kSmallestLength || size > kLongestLength)
            scale.refuse("on each axis, its size must be from ", kSmallestLength, " to ", kLongestLength, ", not ",
                         size);
    }
    if (const Node order = object["order"]) play.order = order.integer(-kHighestPlayOrder, kHighestPlayOrder);

    const std::vector<ParameterInfo>& known = model_.effects[play.effect].compiled.info.parameters;
    Fields fields(object["parameters"]);
    for (const ParameterInfo& parameter : known) {
        const Node node = fields[parameter.name];
        if (!node) continue;
        auto& value = play.parameters.emplace_back(&parameter - known.data(), parameter.initial).second;
        if (auto* color = std::get_if<Color>(&value)) {
            read_into(node, *color);
        } else if (auto* vector = std::get_if<Vec3>(&value)) {
            read_into(node, *vector);
        } else {
            value = static_cast<float>(node.number());
        }
    }
    fields.refuse_unknown();
    return play;
}

}  // namespace brazier::scene
