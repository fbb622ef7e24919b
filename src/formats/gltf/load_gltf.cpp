// The walk over a glTF scene, and its primitives.
#include <algorithm>
#include <bit>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <numeric>

#include "brazier/gltf.hpp"
#include "core/color.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/dependencies.h"
#include "formats/gltf/materials.h"
#include "mesh/checks.h"

namespace brazier {
namespace gltf {
namespace {

using glm::mat4;

constexpr std::size_t kMaxExtensions = 256;
constexpr auto kKnownExtensions =
    std::to_array<std::string_view>({"KHR_texture_transform", "KHR_materials_emissive_strength", "KHR_materials_unlit",
                                     "KHR_mesh_quantization", "EXT_texture_webp"});

int mode_of(const Node& primitive) {
    return primitive["mode"] ? primitive["mode"].integer(0, kTriangleFan) : kTriangleList;
}

mat4 local_matrix(const Node& node) {
    if (node["matrix"]) return std::bit_cast<mat4>(numbers_or<16>(node["matrix"], {}));
    const auto turn = std::bit_cast<vec4>(numbers_or<4>(node["rotation"], {0, 0, 0, 1}));
    if (glm::length(turn) < 1e-6F) node["rotation"].refuse("a quaternion cannot have zero length");
    mat4 matrix = glm::mat4_cast(glm::normalize(quat(turn.w, vec3(turn))));
    const auto scale = numbers_or<3>(node["scale"], {1, 1, 1});
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = vec4(std::bit_cast<vec3>(numbers_or<3>(node["translation"], {})), 1);
    return matrix;
}

std::vector<std::uint32_t> to_triangles(const AccessorData& order, int mode, bool mirrored) {
    std::vector<std::uint32_t> indices;
    for (std::size_t last = 2; last < order.size(); last += mode == kTriangleList ? 3 : 1) {
        std::array corners = {order.numbers[mode == kTriangleFan ? 0 : last - 2], order.numbers[last - 1],
                              order.numbers[last]};
        if (mirrored != (mode == kTriangleStrip && last % 2 == 1)) std::swap(corners[1], corners[2]);
        for (const double corner : corners)
            indices.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(corner)));
    }
    return indices;
}

class Loader {
public:
    Loader(std::string_view path, LoadContext& context)
        : file_(path, context, model_.files), materials_(file_, model_) {}

    Model load() {
        const Node root = file_.root();
        if (const Node version = root["asset"]["version"]; !version.text().starts_with("2."))
            version.refuse("only glTF 2 can be read, not ", in_quotes(version.text()));
        note_extensions(root);
        const Node scene = root["scene"] ? file_.item("scenes", root["scene"]) : root["scenes"].list(1)[0];
        for (const Node& index : scene["nodes"].list(1)) place(index, mat4(1), 0);
        // All are paid for before any is built, so that a refusal is quick.
        for_each_primitive([this](const Node&, const Node& primitive) { pay_for(primitive); });
        for_each_primitive([this](const Node& node, const Node& primitive) { add_part(node, primitive); });
        if (model_.parts.empty()) scene.refuse("it has no triangles");
        for (std::string& typo : file_.typo_warnings()) warn(std::move(typo));
        return std::move(model_);
    }

private:
    void warn(std::string warning) {
        if (std::ranges::find(model_.warnings, warning) == model_.warnings.end())
            model_.warnings.push_back(std::move(warning));
    }

    void note_extensions(const Node& root) {
        const auto known = [](const Node& name) {
            return std::ranges::find(kKnownExtensions, name.text()) != kKnownExtensions.end();
        };
        for (const Node& name : root["extensionsRequired"].list_or_none()) {
            if (!known(name)) name.refuse(in_quotes(name.text()), " is not supported; export the model without it");
        }
        for (const Node& name : root["extensionsUsed"].list_or_none(kMaxExtensions)) {
            if (!known(name))
                warn(concat("the extension ", in_quotes(name.text()), " is not supported, and is left out"));
        }
        if (!root["animations"].list_or_none().empty()) warn("its animations are left out");
    }

    void place(const Node& index, const mat4& parent, std::size_t depth) {
        const Node& node = file_.item("nodes", index);
        const mat4 matrix = parent * local_matrix(node);
        if (!placed_.emplace(&node, matrix).second) index.refuse(node.path(), " is in the scene twice");
        if (depth > kMaxNesting) index.refuse("nodes are nested more than ", kMaxNesting, " deep");
        in_order_.push_back(&node);
        for (const Node& child : node["children"].list_or_none()) place(child, matrix, depth + 1);
    }

    /// Empty if it is absent.
    AccessorData attribute(const Node& index, std::size_t vertices, std::initializer_list<std::string_view> types,
                           bool whole = false) {
        AccessorData table = read_accessor(file_, index, types, whole);
        if (index && table.size() != vertices)
            index.refuse("it has ", table.size(), " rows, but there are ", vertices, " positions");
        return table;
    }

    std::vector<mat4> rest_pose(const Node& skin) {
        const std::vector<Node> joints = skin["joints"].list(1);
        const AccessorData binds = read_accessor(file_, skin["inverseBindMatrices"], {"MAT4"});
        if (binds.size() > 0 && binds.size() < joints.size()) skin.refuse("it has more joints than bind matrices");
        std::vector<mat4> pose;
        for (const Node& joint : joints) {
            mat4 bind(1);
            for (int at = 0; at < 16 && binds.size() > 0; ++at)
                bind[at / 4][at % 4] = static_cast<float>(binds.numbers[(16 * pose.size()) + at]);
            const auto found = placed_.find(&file_.item("nodes", joint));
            if (found == placed_.end()) joint.refuse("this joint is not in the scene");
            pose.push_back(found->second * bind);
        }
        return pose;
    }

    /// For each vertex: its node's transform, or the blend of its joints'.
    std::vector<mat4> transforms(const Node& node, const Node& attributes, std::size_t vertices) {
        const std::vector<mat4> pose =
            node["skin"] ? rest_pose(file_.item("skins", node["skin"])) : std::vector<mat4>();
        std::vector<mat4> sums(vertices, mat4(0));
        for (int set = 0; !pose.empty() && attributes[concat("JOINTS_", set)]; ++set) {
            warn("it is skinned, and is shown in its rest pose");
            const Node index = attributes[concat("JOINTS_", set)];
            const AccessorData joints = attribute(index, vertices, {"VEC4"}, true);
            const AccessorData weights = attribute(attributes[concat("WEIGHTS_", set)].present(), vertices, {"VEC4"});
            for (std::size_t at = 0; at < joints.numbers.size(); ++at) {
                if (joints.numbers[at] < 0 || joints.numbers[at] >= static_cast<double>(pose.size()))
                    index.refuse("vertex ", at / 4, " names joint ", joints.numbers[at], ", but the skin has ",
                                 pose.size());
                sums[at / 4] +=
                    pose[static_cast<std::size_t>(joints.numbers[at])] * static_cast<float>(weights.numbers[at]);
            }
        }
        for (mat4& sum : sums) sum = sum[3].w > 0 ? sum / sum[3].w : placed_.at(&node);
        return sums;
    }

    template <class Visit>
    void for_each_primitive(const Visit& visit) {
        for (const Node* node : in_order_) {
            if (!(*node)["mesh"]) continue;
            for (const Node& primitive : file_.item("meshes", (*node)["mesh"])["primitives"].list())
                visit(*node, primitive);
        }
    }

    void pay_for(const Node& primitive) {
        const auto rows = [this](const Node& index) {
            return index ? file_.item("accessors", index)["count"].number(1) : 0;
        };
        const int mode = mode_of(primitive);
        if (mode < kTriangleList) return;
        primitive.spend(LoadBudget::Of::Triangles,
                        std::max(rows(primitive["attributes"]["POSITION"]),
                                 rows(primitive["indices"]) / (mode == kTriangleList ? 3 : 1)));
    }

    void add_part(const Node& node, const Node& primitive) {
        const int mode = mode_of(primitive);
        if (mode < kTriangleList) {
            warn("its points and lines are left out");
            return;
        }
        if (primitive["targets"]) warn("its morph targets are left out");
        const auto& [material, mapping] = materials_.get(primitive["material"]);
        const Node attributes = primitive["attributes"];
        const AccessorData positions = read_accessor(file_, attributes["POSITION"].present(), {"VEC3"});
        const std::size_t vertices = positions.size();
        const AccessorData normals = attribute(attributes["NORMAL"], vertices, {"VEC3"});
        const AccessorData colors = attribute(attributes["COLOR_0"], vertices, {"VEC3", "VEC4"});
        const AccessorData uvs =
            attribute(mapping ? attributes[concat("TEXCOORD_", mapping->set)].present() : attributes["TEXCOORD_0"],
                      vertices, {"VEC2"});
        AccessorData order = read_accessor(file_, primitive["indices"], {"SCALAR"}, true);
        if (order.size() == 0) {
            order = {.width = 1, .numbers = std::vector<double>(vertices)};
            std::iota(order.numbers.begin(), order.numbers.end(), 0);
        }

        const std::vector<mat4> moves = transforms(node, attributes, vertices);
        Geometry mesh;
        mesh.indices = to_triangles(order, mode, glm::determinant(mat3(moves[0])) < 0);
        for (std::size_t number = 0; number < vertices; ++number) {
            const mat3 axes(moves[number]);
            mesh.positions.push_back(to_public(moves[number] * positions.row(number)));
            if (normals.size() > 0) {
                const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                     glm::cross(axes[0], axes[1]));
                const vec3 normal = cofactors * vec3(normals.row(number)) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F);
                mesh.normals.push_back(to_public(normal / std::max(glm::length(normal), 1e-30F)));
            }
            if (uvs.size() > 0)
                mesh.uvs.push_back(
                    mapping.value_or(UvMapping{}).apply({.x = uvs.row(number).x, .y = uvs.row(number).y}));
            if (colors.size() > 0) {
                const vec4 c = colors.row(number);
                mesh.colors.push_back({.r = to_display(c.x), .g = to_display(c.y), .b = to_display(c.z), .a = c.w});
            }
        }
        if (mesh.indices.empty()) primitive.refuse("it has fewer than three corners");
        with_errors_at(primitive, [&mesh] { check_mesh(mesh); });
        model_.parts.push_back(
            {.name = std::string(node["name"].name()), .geometry = std::move(mesh), .material = material});
    }

    Model model_;
    File file_;
    Materials materials_;
    std::map<const Node*, mat4> placed_;
    std::vector<const Node*> in_order_;
};

}  // namespace
}  // namespace gltf

const ModelLoader* gltf_loader() {
    static constexpr ModelLoader kLoader{
        .load = [](std::string_view path, LoadContext& context) { return gltf::Loader(path, context).load(); },
        .dependencies = gltf::dependencies_of};
    return &kLoader;
}

Model load_gltf(std::string_view path, const Host& host) { return load_model(*gltf_loader(), path, host); }

}  // namespace brazier
