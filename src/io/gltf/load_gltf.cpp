// assimp decodes the file. Its JSON is walked beside the result, to name places and to catch what assimp passes over.
#include <algorithm>
#include <cstring>

#include "brazier/gltf.hpp"
#include "core/color.h"
#include "io/files.h"
#include "io/gltf/importer.h"
#include "io/gltf/materials.h"
#include "io/json_text.h"
#include "io/scene/values.h"
#include "scenery/packed_mesh.h"

namespace brazier {
namespace {

constexpr int kTriangleList = 4;
constexpr std::uint64_t kMostCorners = 1U << 25U;
constexpr auto kKnownExtensions = std::to_array<std::string_view>(
    {"KHR_texture_transform", "KHR_materials_emissive_strength", "KHR_materials_unlit", "EXT_texture_webp"});

std::string_view json_of(std::string_view bytes, std::string_view path) {
    constexpr std::size_t kHeaders = 20;
    if (!bytes.starts_with("glTF")) return bytes;
    std::uint32_t length = 0;
    if (bytes.size() >= kHeaders) std::memcpy(&length, &bytes[12], sizeof length);
    if (bytes.size() < kHeaders + std::size_t{length}) fail(ErrorCode::BadFile, path, ": the file is cut short");
    return bytes.substr(kHeaders, length);
}

/// The item of a top-level list that `index` names.
Node item_of(const std::vector<Node>& list, const Node& index) {
    if (list.empty()) index.refuse("the list that this refers to is empty");
    return list[static_cast<std::size_t>(index.integer(0, static_cast<int>(list.size()) - 1))];
}

aiMatrix4x4 in_model(const aiNode* node) {
    return node == nullptr ? aiMatrix4x4() : in_model(node->mParent) * node->mTransformation;
}

/// For each vertex: its node's transform, or the blend of its joints'.
std::vector<aiMatrix4x4> vertex_transforms(const aiScene& scene, const aiMesh& mesh, const aiMatrix4x4& own) {
    std::vector<aiMatrix4x4> sums(mesh.mNumVertices, own * 0.0F);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiMatrix4x4 rest = in_model(scene.mRootNode->FindNode(bone->mName)) * bone->mOffsetMatrix;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mVertexId < sums.size())
                sums[weight.mVertexId] = sums[weight.mVertexId] + (rest * weight.mWeight);
        }
    }
    for (aiMatrix4x4& sum : sums) sum = sum.d4 > 0 ? sum * (1 / sum.d4) : own;
    return sums;
}

Geometry to_geometry(const aiMesh& mesh, const std::vector<aiMatrix4x4>& transforms, const gltf::UvMapping& mapping) {
    Geometry geometry;
    const auto to_vec3 = [](const aiVector3D& v) { return vec3(v.x, v.y, v.z); };
    for (unsigned number = 0; number < mesh.mNumVertices; ++number) {
        const aiMatrix4x4& m = transforms[number];
        geometry.positions.push_back(to_public(to_vec3(m * mesh.mVertices[number])));
        if (mesh.HasNormals()) {
            const mat3 axes(m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3);
            const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                 glm::cross(axes[0], axes[1]));
            const vec3 normal = cofactors * to_vec3(mesh.mNormals[number]) * (m.Determinant() < 0 ? -1.0F : 1.0F);
            geometry.normals.push_back(to_public(normal / std::max(glm::length(normal), 1e-30F)));
        }
        if (mesh.HasTextureCoords(mapping.set)) {
            const aiVector3D& uv = mesh.mTextureCoords[mapping.set][number];
            geometry.uvs.push_back(mapping.apply({.x = uv.x, .y = 1 - uv.y}));  // assimp's V runs upward.
        }
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& c = mesh.mColors[0][number];
            geometry.colors.push_back({.r = to_display(c.r), .g = to_display(c.g), .b = to_display(c.b), .a = c.a});
        }
    }
    const unsigned second = !transforms.empty() && transforms[0].Determinant() < 0 ? 2 : 1;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        geometry.indices.insert(geometry.indices.end(),
                                {face.mIndices[0], face.mIndices[second], face.mIndices[3 - second]});
    return geometry;
}

class Loader {
public:
    Loader(std::string_view path, const Node& root)
        : path_(path),
          root_(root),
          nodes_(root["nodes"].list_or_none()),
          meshes_(root["meshes"].list_or_none()),
          accessors_(root["accessors"].list_or_none()),
          materials_(root["materials"].list_or_none()) {}

    Model load(std::string bytes) {
        if (const Node version = root_["asset"]["version"]; !version.text().starts_with("2."))
            version.refuse("only glTF 2 can be read, not ", in_quotes(version.text()));
        note_extensions();
        const std::vector<Node> scenes = root_["scenes"].list(1);
        const std::vector<Node> roots = (root_["scene"] ? item_of(scenes, root_["scene"]) : scenes[0])["nodes"].list(1);
        std::vector<bool> reached(nodes_.size());
        for (const Node& index : roots) check_tree(index, reached, 0);

        model_.files.emplace_back(path_);
        const auto scene = gltf::import_scene(path_, std::move(bytes), model_.files);
        gltf::Materials materials(*scene, path_, model_);
        if (roots.size() == 1) add_node(*scene, *scene->mRootNode, item_of(nodes_, roots[0]), materials);
        if (roots.size() > 1) add_children(*scene, *scene->mRootNode, roots, materials);
        if (model_.parts.empty()) fail(ErrorCode::BadFile, path_, ": its scene has no triangles");
        model_.files.insert(model_.files.end(), materials.files().begin(), materials.files().end());
        return std::move(model_);
    }

private:
    void warn(std::string warning) {
        if (std::ranges::find(model_.warnings, warning) == model_.warnings.end())
            model_.warnings.push_back(std::move(warning));
    }

    void note_extensions() {
        const auto known = [](const Node& name) {
            return std::ranges::find(kKnownExtensions, name.text()) != kKnownExtensions.end();
        };
        for (const Node& name : root_["extensionsRequired"].list_or_none()) {
            if (!known(name)) name.refuse(in_quotes(name.text()), " is not supported; export the model without it");
        }
        for (const Node& name : root_["extensionsUsed"].list_or_none()) {
            if (!known(name))
                warn(concat("the extension ", in_quotes(name.text()), " is not supported, and is left out"));
        }
        if (!root_["animations"].list_or_none().empty()) warn("its animations are left out");
    }

    /// Before assimp follows it, since a node with two parents could be copied without end.
    void check_tree(const Node& index, std::vector<bool>& reached, int depth) const {
        const Node node = item_of(nodes_, index);
        const auto number = static_cast<std::size_t>(index.number());
        if (reached[number]) index.refuse("node ", number, " is in the scene twice");
        if (depth > kDeepestNesting) index.refuse("nodes are nested more than ", kDeepestNesting, " deep");
        reached[number] = true;
        for (const std::string_view key : {"matrix", "translation", "rotation", "scale"}) {
            for (const Node& part : node[key].list_or_none()) static_cast<void>(part.number());
        }
        if (node["mesh"]) item_of(meshes_, node["mesh"]);
        for (const Node& child : node["children"].list_or_none()) check_tree(child, reached, depth + 1);
    }

    void add_children(const aiScene& scene, const aiNode& parent, const std::vector<Node>& indices,
                      gltf::Materials& materials) {
        for (std::size_t number = 0; number < std::min<std::size_t>(indices.size(), parent.mNumChildren); ++number)
            add_node(scene, *parent.mChildren[number], item_of(nodes_, indices[number]), materials);
    }

    void add_node(const aiScene& scene, const aiNode& node, const Node& source, gltf::Materials& materials) {
        const std::vector<Node> primitives =
            source["mesh"] ? item_of(meshes_, source["mesh"])["primitives"].list(node.mNumMeshes, node.mNumMeshes)
                           : std::vector<Node>();
        for (std::size_t number = 0; number < primitives.size(); ++number) {
            const Node& primitive = primitives[number];
            const aiMesh& mesh = *scene.mMeshes[node.mMeshes[number]];
            if (!check_primitive(primitive, mesh)) continue;
            const Node material =
                primitive["material"] ? item_of(materials_, primitive["material"]) : primitive["material"];
            const auto& [own_number, uvs] = materials.get(mesh.mMaterialIndex, material);
            model_.parts.push_back({.name = std::string(source["name"].text_or("")),
                                    .geometry = to_geometry(mesh, vertex_transforms(scene, mesh, in_model(&node)), uvs),
                                    .material = own_number});
            scene::blaming(primitive, [this] { check_mesh(model_.parts.back().geometry); });
        }
        add_children(scene, node, source["children"].list_or_none(), materials);
    }

    /// Whether it has triangles.
    bool check_primitive(const Node& primitive, const aiMesh& mesh) {
        const int mode = primitive["mode"] ? primitive["mode"].integer(0, 6) : kTriangleList;
        if (mode < kTriangleList) {
            warn("its points and lines are left out");
            return false;
        }
        const Node order = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
        const double corners = item_of(accessors_, order)["count"].number(3);
        if (mesh.mNumFaces < (mode == kTriangleList ? std::floor(corners / 3) : corners - 2))
            order.refuse("an index is past the last vertex");
        corners_ += std::max<std::uint64_t>(3 * std::uint64_t{mesh.mNumFaces}, mesh.mNumVertices);
        if (corners_ > kMostCorners)
            primitive.refuse("with this, the model has more than ", kMostCorners / 3, " triangles");
        if (mesh.HasBones()) warn("it is skinned, and is shown in its rest pose");
        if (primitive["targets"]) warn("its morph targets are left out");
        return true;
    }

    std::string_view path_;
    Node root_;
    std::vector<Node> nodes_, meshes_, accessors_, materials_;
    Model model_;
    std::uint64_t corners_ = 0;
};

}  // namespace

Model load_gltf(std::string_view path) {
    std::string bytes = read_file(path);
    const bool binary = bytes.starts_with("glTF");
    const Document document(json_of(bytes, path), std::string(path), !binary);
    if (!binary) {
        bytes = to_utf8(bytes);
        make_strict(bytes);
    }
    return Loader(path, document.root()).load(std::move(bytes));
}

}  // namespace brazier
