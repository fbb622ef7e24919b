#include "formats/gltf/parts.h"

#include <glm/matrix.hpp>

#include "core/color.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/primitive.h"
#include "mesh/checks.h"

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
    mat4 matrix;
    std::optional<vec4> color{};  ///< Linear.
};

/// A primitive's own, in its mesh's space. All but the positions may be empty.
struct Vertices {
    const AccessorData& positions;
    AccessorData normals, colors, uvs;
    UvMapping mapping;
    std::vector<mat4> skinning;  ///< For each, in place of its node's matrix.
};

/// At unit length, or zero. It needs no inverse, and so survives a scale of zero.
vec3 transform_normal(const mat3& axes, vec3 normal) {
    const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    const vec3 turned = cofactors * (glm::determinant(axes) < 0 ? -normal : normal);
    return turned / std::max(glm::length(turned), 1e-30F);
}

void append_copy(const Vertices& vertices, std::span<const std::uint32_t> indices, const MeshCopy& copy,
                 Geometry& mesh) {
    const auto& [positions, normals, colors, uvs, mapping, skinning] = vertices;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const bool is_mirrored = glm::determinant(mat3(skinning.empty() ? copy.matrix : skinning[0])) < 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        for (const std::size_t corner : {0, is_mirrored ? 2 : 1, is_mirrored ? 1 : 2})
            mesh.indices.push_back(first + indices[at + corner]);
    }
    for (std::size_t number = 0; number < positions.size(); ++number) {
        const mat4& matrix = skinning.empty() ? copy.matrix : skinning[number];
        mesh.positions.push_back(to_public(matrix * positions.row(number)));
        if (normals.size() > 0) mesh.normals.push_back(to_public(transform_normal(mat3(matrix), normals.row(number))));
        if (uvs.size() > 0) mesh.uvs.push_back(mapping.apply({.x = uvs.row(number).x, .y = uvs.row(number).y}));
        if (colors.size() == 0 && !copy.color) continue;
        mesh.colors.push_back(
            color_of_linear((colors.size() > 0 ? colors.row(number) : vec4(1)) * copy.color.value_or(vec4(1))));
    }
}

class PartReader {
public:
    PartReader(File& file, const NodeTree& tree, Model& model)
        : file_(file), tree_(tree), model_(model), materials_(file, model) {}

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
                use.matrix *
                compose_matrix(row_or(translations, vec4(0)), row_or(rotations, {0, 0, 0, 1}), row_or(scales, vec4(1)));
            if (colors.size() > 0) copies[number].color = colors.row(number);
        }
        return copies;
    }

    std::vector<mat4> rest_pose(const Node& skin) {
        const std::vector<Node> joints = skin["joints"].list(1);
        const AccessorData binds = read_accessor(file_, skin["inverseBindMatrices"], {.types = {"MAT4"}});
        if (binds.size() > 0 && binds.size() < joints.size()) skin.refuse("it has more joints than bind matrices");
        std::vector<mat4> pose;
        for (const Node& joint : joints) {
            mat4 bind(1);
            for (int at = 0; at < 16 && binds.size() > 0; ++at)
                bind[at / 4][at % 4] = static_cast<float>(binds.numbers[(16 * pose.size()) + at]);
            const mat4* placed = tree_.matrix(file_.item("nodes", joint));
            if (placed == nullptr) joint.refuse("this joint is not in the scene");
            pose.push_back(*placed * bind);
        }
        return pose;
    }

    /// For each vertex, the blend of its joints' matrices. Empty if it has no skin.
    std::vector<mat4> read_skinning(const MeshUse& use, const Node& attributes, const Primitive& primitive) {
        if (!use.node["skin"] || use.instancing()) return {};
        const std::vector<mat4> pose = rest_pose(file_.item("skins", use.node["skin"]));
        std::vector<mat4> sums(primitive.positions().size(), mat4(0));
        for (int set = 0; attributes[concat("JOINTS_", set)]; ++set) {
            file_.warn("it is skinned, and is shown in its rest pose");
            const Node index = attributes[concat("JOINTS_", set)];
            static_cast<void>(attributes[concat("WEIGHTS_", set)].present());
            const AccessorData joints = primitive.attribute(concat("JOINTS_", set), {.types = {"VEC4"}, .whole = true});
            const AccessorData weights = primitive.attribute(concat("WEIGHTS_", set), {.types = {"VEC4"}});
            for (std::size_t at = 0; at < joints.numbers.size(); ++at) {
                if (joints.numbers[at] < 0 || joints.numbers[at] >= static_cast<double>(pose.size()))
                    index.refuse("vertex ", at / 4, " names joint ", joints.numbers[at], ", but the skin has ",
                                 pose.size());
                sums[at / 4] +=
                    pose[static_cast<std::size_t>(joints.numbers[at])] * static_cast<float>(weights.numbers[at]);
            }
        }
        for (mat4& sum : sums) sum = sum[3].w > 0 ? sum / sum[3].w : use.matrix;
        return sums;
    }

    void add_part(const MeshUse& use, const Node& source) {
        const auto& [material, mapping] = materials_.get(source["material"]);
        const Primitive primitive(file_, source, use.node["weights"] ? use.node["weights"] : use.mesh["weights"]);
        if (primitive.indices().empty()) {
            file_.warn("its primitives with fewer than three corners are left out");
            return;
        }
        const std::string uv_set = concat("TEXCOORD_", mapping ? mapping->set : 0);
        const Vertices vertices{.positions = primitive.positions(),
                                .normals = primitive.attribute("NORMAL", {.types = {"VEC3"}}),
                                .colors = primitive.attribute("COLOR_0", {.types = {"VEC3", "VEC4"}}),
                                .uvs = primitive.attribute(uv_set, {.types = {"VEC2"}}),
                                .mapping = mapping.value_or(UvMapping{}),
                                .skinning = read_skinning(use, source["attributes"], primitive)};
        if (mapping && vertices.uvs.size() == 0)
            file_.warn(concat("a primitive lacks the ", uv_set,
                              " that its material needs, so it shows one texel of each map"));

        Geometry mesh;
        for (const MeshCopy& copy : read_copies(use)) {
            // A bad index would pass once there are more vertices.
            if (mesh.positions.size() == vertices.positions.size())
                with_errors_at(source, [&mesh] { check_mesh(mesh); });
            append_copy(vertices, primitive.indices(), copy, mesh);
        }
        with_errors_at(source, [&mesh] { check_mesh(mesh); });
        model_.parts.push_back({.name = read_name(use.node), .geometry = std::move(mesh), .material = material});
    }

    File& file_;
    const NodeTree& tree_;
    Model& model_;
    Materials materials_;
};

}  // namespace

void read_parts(File& file, const NodeTree& tree, Model& model) { PartReader(file, tree, model).read(); }

}  // namespace brazier::gltf
