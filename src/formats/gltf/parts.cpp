#include "formats/gltf/parts.h"

#include <glm/matrix.hpp>

#include "core/color.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/primitive.h"
#include "formats/gltf/skins.h"
#include "mesh/checks.h"
#include "mesh/rig_checks.h"

namespace brazier::gltf {
namespace {

/// A mesh where a node shows it.
struct MeshUse {
    const Node& node;  ///< In a file with no nodes, the mesh itself.
    const Node& mesh;
    mat4 matrix;

    [[nodiscard]] Node instancing() const { return node["extensions"][kInstancing]["attributes"]; }
};

/// One of a node's instances, or the node itself.
struct MeshCopy {
    mat4 matrix;                  ///< To the node's space.
    std::optional<vec4> color{};  ///< Linear.
};

/// A primitive's own, in its mesh's space. All but the positions may be empty.
struct Vertices {
    const AccessorData& positions;
    AccessorData normals, colors, tangents;
    std::vector<Vec2> uvs, second_uvs;
    std::vector<mat4> skinning;  ///< For each, in place of its node's matrix.
};

Model::Tangent place_tangent(vec4 own, const mat4& matrix, bool is_mirrored) {
    // Exporters may write NaN where UVs have no area.
    if (!finite(own)) return {};
    return {.direction = to_public(mat3(matrix) * vec3(own)), .flipped = (own.w < 0) != is_mirrored};
}

void append_copy(const Vertices& vertices, std::span<const std::uint32_t> indices, const mat4& node,
                 const MeshCopy& copy, Model::Part& part) {
    Geometry& mesh = part.geometry;
    const mat4 placed = node * copy.matrix;
    const auto& [positions, normals, colors, tangents, uvs, second_uvs, skinning] = vertices;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const bool is_mirrored = glm::determinant(mat3(skinning.empty() ? placed : skinning[0])) < 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        for (const std::size_t corner : {0, is_mirrored ? 2 : 1, is_mirrored ? 1 : 2})
            mesh.indices.push_back(first + indices[at + corner]);
    }
    mesh.uvs.insert(mesh.uvs.end(), uvs.begin(), uvs.end());
    part.second_uvs.insert(part.second_uvs.end(), second_uvs.begin(), second_uvs.end());
    for (std::size_t number = 0; number < positions.size(); ++number) {
        const mat4& matrix = skinning.empty() ? placed : skinning[number];
        mesh.positions.push_back(to_public(matrix * positions.row(number)));
        if (normals.size() > 0) mesh.normals.push_back(to_public(transform_normal(mat3(matrix), normals.row(number))));
        if (tangents.size() > 0) part.tangents.push_back(place_tangent(tangents.row(number), matrix, is_mirrored));
        if (colors.size() == 0 && !copy.color) continue;
        mesh.colors.push_back(
            color_of_linear((colors.size() > 0 ? colors.row(number) : vec4(1)) * copy.color.value_or(vec4(1))));
    }
}

enum class VectorKind : std::uint8_t { Point, Offset, Normal };

/// The rows of a table for each copy in turn. A normal keeps its length, so that morph targets can add to it.
std::vector<Vec3> copied(const AccessorData& table, std::span<const MeshCopy> copies, VectorKind kind) {
    std::vector<Vec3> vectors;
    vectors.reserve(table.size() * copies.size());
    for (const MeshCopy& copy : copies) {
        for (std::size_t number = 0; number < table.size(); ++number) {
            const vec3 own = table.row(number);
            vectors.push_back(to_public(kind == VectorKind::Normal
                                            ? transform_normal(mat3(copy.matrix), own) * glm::length(own)
                                            : vec3(copy.matrix * vec4(own, kind == VectorKind::Point ? 1 : 0))));
        }
    }
    return vectors;
}

class PartReader {
public:
    PartReader(File& file, const NodeTree& tree, Model& model)
        : file_(file), tree_(tree), model_(model), materials_(file, model), skins_(file, tree, model.rig) {}

    void read() {
        // All are paid for before any is built, so that a refusal is quick.
        for_each_primitive([this](const MeshUse& use, const Node& primitive) {
            primitive.spend(LoadBudget::Of::Triangles, measure_primitive(file_, primitive) * count_copies(use));
        });
        for_each_primitive([this](const MeshUse& use, const Node& primitive) {
            if (is_drawn(primitive)) add_part(use, primitive);
        });
    }

private:
    template <class Visit>
    void for_each_primitive(const Visit& visit) {
        const auto visit_mesh = [&visit](const MeshUse& use) {
            for (const Node& primitive : use.mesh["primitives"].list()) visit(use, primitive);
        };
        for (const Node* node : tree_.nodes()) {
            if (const Node mesh = (*node)["mesh"])
                visit_mesh({.node = *node, .mesh = file_.item("meshes", mesh), .matrix = *tree_.matrix(*node)});
        }
        if (!file_.list("nodes").empty()) return;
        for (const Node& mesh : file_.list("meshes")) visit_mesh({.node = mesh, .mesh = mesh, .matrix = mat4(1)});
    }

    double count_copies(const MeshUse& use) {
        const Node attributes = use.instancing();
        double count = 1;
        for (const std::string_view name : attributes.keys())
            count = std::max(count, count_rows(file_, attributes[name]));
        return count;
    }

    std::vector<MeshCopy> read_copies(const MeshUse& use) {
        const Node attributes = use.instancing();
        const auto count = static_cast<std::size_t>(count_copies(use));
        const auto column = [&](std::string_view name, const AccessorKind& kind) {
            AccessorData table = read_accessor(file_, attributes[name], kind);
            if (table.size() > 0 && table.size() != count)
                attributes[name].refuse("it has ", table.size(), " rows, but there are ", count, " instances");
            return table;
        };
        const AccessorData translations = column("TRANSLATION", {.types = {"VEC3"}});
        const AccessorData rotations = column("ROTATION", {.types = {"VEC4"}});
        const AccessorData scales = column("SCALE", {.types = {"VEC3"}});
        const AccessorData colors = column("_COLOR_0", {.types = {"VEC3", "VEC4"}});  // As three.js exports them.
        std::vector<MeshCopy> copies(count);
        for (std::size_t number = 0; number < count; ++number) {
            const auto row_or = [number](const AccessorData& table, vec4 usual) {
                return table.size() > 0 ? table.row(number) : usual;
            };
            copies[number].matrix =
                compose_matrix(row_or(translations, vec4(0)), row_or(rotations, {0, 0, 0, 1}), row_or(scales, vec4(1)));
            if (colors.size() > 0) copies[number].color = colors.row(number);
        }
        return copies;
    }

    /// For a part that has its joints. `copies` are in the space of its node.
    void read_skin_vertices(const MeshUse& use, const Node& source, const Primitive& primitive,
                            const Vertices& vertices, std::span<const MeshCopy> copies, Skin& skin) {
        const AccessorData& positions = primitive.positions();
        const AccessorData& normals = vertices.normals;
        skin.positions = copied(positions, copies, VectorKind::Point);
        skin.normals = copied(normals, copies, VectorKind::Normal);
        skin.tangents = copied(vertices.tangents, copies, VectorKind::Offset);
        if (!skins_.morphs(use.node)) return;
        skin.node = tree_.number(use.node).value();
        for (const Node& target : source["targets"].list_or_none()) {
            target.spend(LoadBudget::Of::Steps, static_cast<double>(skin.positions.size() - positions.size()));
            const AccessorData moved = primitive.change(target, "POSITION", {.types = {"VEC3"}}, positions.size());
            const AccessorData turned = primitive.change(target, "NORMAL", {.types = {"VEC3"}}, normals.size());
            skin.targets.push_back({.positions = copied(moved, copies, VectorKind::Offset),
                                    .normals = copied(turned, copies, VectorKind::Normal)});
        }
    }

    /// The first set or the second. Empty if the primitive lacks it.
    std::vector<Vec2> read_uvs(const Primitive& primitive, std::span<const UvMapping> mappings, std::size_t which) {
        const bool is_used = which < mappings.size();
        if (!is_used && which > 0) return {};
        const UvMapping mapping = is_used ? mappings[which] : UvMapping{};
        const std::string name = concat("TEXCOORD_", mapping.set);
        const AccessorData table = primitive.attribute(name, {.types = {"VEC2"}});
        if (is_used && table.size() == 0)
            file_.warn(concat("a primitive lacks the ", name, " that its material needs, so ",
                              which == 0 ? "it shows one texel of each map" : "its other UVs stand for that"));
        std::vector<Vec2> uvs(table.size());
        for (std::size_t number = 0; number < uvs.size(); ++number)
            uvs[number] = mapping.apply({.x = table.row(number).x, .y = table.row(number).y});
        return uvs;
    }

    void add_part(const MeshUse& use, const Node& source) {
        const auto& [material, mappings] = materials_.get(source["material"]);
        const Primitive primitive(file_, source, use.node["weights"] ? use.node["weights"] : use.mesh["weights"]);
        if (primitive.indices().empty()) {
            file_.warn("its primitives with fewer than three corners are left out");
            return;
        }
        Model::Part& part = model_.parts.emplace_back();
        part.name = read_name(use.node);
        part.material = material;
        Vertices vertices{.positions = primitive.positions(),
                          .normals = primitive.attribute("NORMAL", {.types = {"VEC3"}}),
                          .colors = primitive.attribute("COLOR_0", {.types = {"VEC3", "VEC4"}}),
                          .tangents = {},
                          .uvs = read_uvs(primitive, mappings, 0),
                          .second_uvs = read_uvs(primitive, mappings, 1),
                          .skinning = {}};
        if (vertices.normals.size() > 0 && model_.materials[material].normal_map.image)
            vertices.tangents = primitive.attribute("TANGENT", {.types = {"VEC4", "VEC3"}});
        if (use.node["skin"] && !use.instancing() && tree_.number(use.node))
            vertices.skinning = skins_.bind_to_skin(use.node, source["attributes"], primitive, part.skin);

        const Geometry& mesh = part.geometry;
        const std::vector<MeshCopy> copies = read_copies(use);
        for (const MeshCopy& copy : copies) {
            // A bad index would pass once there are more vertices.
            if (mesh.positions.size() == vertices.positions.size())
                with_errors_at(source, [&mesh] { check_mesh(mesh); });
            append_copy(vertices, primitive.indices(), use.matrix, copy, part);
        }
        if (part.skin.joints.empty()) skins_.bind_to_node(use.node, mesh.positions.size(), part.skin);
        if (!part.skin.joints.empty()) read_skin_vertices(use, source, primitive, vertices, copies, part.skin);
        with_errors_at(source, [&] {
            check_mesh(mesh);
            check_part_details(part);
            check_part_skin(model_.rig, part);
        });
    }

    File& file_;
    const NodeTree& tree_;
    Model& model_;
    Materials materials_;
    Skins skins_;
};

}  // namespace

void read_parts(File& file, const NodeTree& tree, Model& model) { PartReader(file, tree, model).read(); }

}  // namespace brazier::gltf
