#include "formats/quarks/props.h"

#include <glm/matrix.hpp>

#include "effect/model.h"
#include "formats/quarks/geometry.h"

namespace brazier::quarks {
namespace {

/// A mesh's material heeds its texture's transform, where a particle's does not.
void transform_uvs(const Node& texture, TriangleList& list) {
    const auto pair = [&texture](const char* key, double fallback) {
        const auto parts = texture[key].list_or_none();
        return parts.size() == 2 ? dvec2(parts[0].number(), parts[1].number()) : dvec2(fallback);
    };
    const dvec2 center = pair("center", 0);
    const dvec2 repeat = pair("repeat", 1);
    const dvec2 offset = pair("offset", 0);
    const double angle = texture["rotation"].number_or(0);
    for (Vertex& vertex : list.vertices) {
        const dvec2 own = vertex.uv - center;
        vertex.uv = (repeat * ((own * std::cos(angle)) + (dvec2(own.y, -own.x) * std::sin(angle)))) + center + offset;
    }
}

/// An InstancedMesh's geometry once for each instance, in that one's place and colour. It stops once it is past `room`.
TriangleList instances_of(const Node& mesh, const TriangleList& geometry, std::size_t room) {
    const std::vector<Node> numbers = mesh["instanceMatrix"]["array"].list();
    const std::vector<Node> colors = mesh["instanceColor"]["array"].list_or_none();
    const double count = mesh["count"].number_or(Node::kLargest);
    TriangleList list;
    for (std::size_t instance = 0; instance < numbers.size() / 16 && static_cast<double>(instance) < count;
         ++instance) {
        if (list.size() > room) break;
        glm::mat4 matrix;
        for (int at = 0; at < 16; ++at)
            matrix[at / 4][at % 4] = static_cast<float>(numbers[(16 * instance) + at].number());
        const mat3 normal_matrix = glm::transpose(glm::inverse(mat3(matrix)));
        if (!finite(normal_matrix * vec3(1))) continue;  // A scale of zero is the usual way to hide one.
        vec4 tint(1);
        for (int channel = 0; channel < 3 && (3 * instance) + channel < colors.size(); ++channel)
            tint[channel] = static_cast<float>(colors[(3 * instance) + channel].number());

        mesh.spend(LoadBudget::Of::Steps, 4 * static_cast<double>(geometry.vertices.size()));
        for (const std::uint32_t index : geometry.indices)
            list.indices.push_back(index + static_cast<std::uint32_t>(list.vertices.size()));
        for (const auto& [position, normal, uv, color] : geometry.vertices) {
            list.vertices.push_back({.position = dvec3(matrix * vec4(position, 1)),
                                     .normal = unit_or_zero(dvec3(normal_matrix * vec3(normal))),
                                     .uv = uv,
                                     .color = color * tint});
        }
    }
    return list;
}

/// A fault in a prop's geometry does not cost the file its particles.
std::optional<TriangleList> triangles_if_sound(SystemImport& to, const Node& geometry) {
    try {
        return triangles_of(to, geometry);
    } catch (const Error& error) {
        to.warn("it is left out: ", error.what());
        return std::nullopt;
    }
}

bool translate_prop_mesh(SystemImport& to, const std::optional<Node>& material, std::size_t& room) {
    const auto geometry = to.asset(Table::Geometries, to.system["geometry"], "it is left out");
    if (!geometry) return false;
    auto list = room > 0 ? triangles_if_sound(to, *geometry) : std::nullopt;
    const bool has_own_colors = material && to.flag((*material)["vertexColors"]);
    if (list && type_of(to.system) == "InstancedMesh") {
        for (Vertex& vertex : list->vertices) vertex.color = has_own_colors ? vertex.color : vec4(1);
        list = instances_of(to.system, *list, room);
    }
    if (room == 0 || (list && list->size() > room)) {
        to.warn("it is left out, since an effect's ordinary meshes can have only ", kMaxParticleTriangles,
                " triangles; load it as a model");
        room = 0;
        return false;
    }
    if (!list || list->size() == 0) return false;
    room -= list->size();

    if (const auto texture = material ? to.assets.find(Table::Textures, (*material)["map"]) : std::nullopt)
        transform_uvs(*texture, *list);
    const bool colored = has_own_colors || to.system["instanceColor"];
    to.emitter["mesh"] = mesh_of(to, *list, kToYUp, colored ? VertexParts::SurfaceAndColors : VertexParts::Surface);
    return true;
}

}  // namespace

bool is_prop_type(std::string_view type) { return type == "Mesh" || type == "InstancedMesh" || type == "Sprite"; }

bool translate_prop(SystemImport& to, double seconds, std::size_t& room) {
    const Node materials = to.system["material"];
    const std::vector<Node> uuids = materials.is_list() ? materials.list() : std::vector<Node>();
    const Node& uuid = uuids.empty() ? materials : uuids.front();
    if (uuids.size() > 1) to.warn("it has several materials, and is drawn with the first");
    const bool is_sprite = type_of(to.system) == "Sprite";
    to.mode = is_sprite ? Mode::Billboard : Mode::Mesh;
    to.emitter["color"] = "#ffffff";
    // Before anything can leave it out, since a load must decode each image that a scan of the file lists.
    Json sprite = translate_material(to, uuid);
    to.emitter["sprite"] = std::move(sprite);

    const auto material = to.assets.find(Table::Materials, uuid);
    if (!is_sprite && !translate_prop_mesh(to, material, room)) return false;
    if (is_sprite && material) to.emitter["angle"] = as_float((*material)["rotation"].number_or(0) * kDegreesPerRadian);

    const std::vector<Json> scale = node_scale(to, "time");
    to.emitter["size"] = scale.size() == 1 ? scale[0] : 1;
    if (scale.size() == 3)
        to.emitter["proportions"] = Json::list({scale[0], scale[is_sprite ? 1 : 2], scale[is_sprite ? 2 : 1]});
    if (seconds < kLongestSeconds) {
        to.emitter["emit"] = {{"bursts", Json::list({Json{{"count", 1}}})}};
        to.emitter["life"] = as_float(seconds);
    } else {
        to.emitter["emit"] = {{"count", 1}};
    }
    translate_visibility(to, true);
    return true;
}

}  // namespace brazier::quarks
