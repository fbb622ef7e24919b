#include "runtime/scenery/packed_mesh.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include "core/aabb.h"
#include "core/text.h"

namespace brazier {
namespace {

/// Of a mesh's size. Many instances that stray by more would change a crowd's colour, however small each is.
constexpr float kLargestError = 0.15F;

/// What a level's error is measured in, besides position.
struct Attributes {
    vec3 normal;
    vec3 color;
    vec3 skin{0};
};

/// For each vertex, the first one at the same position.
std::vector<std::uint32_t> twins_of(const std::vector<VertexCells>& vertices) {
    std::vector<std::uint32_t> twins(vertices.size());
    meshopt_generatePositionRemap(twins.data(), &vertices[0].position.x, vertices.size(), sizeof(VertexCells));
    return twins;
}

/// meshoptimizer's time grows with the square of the triangles that meet at a point.
bool is_crowded(const std::vector<std::uint32_t>& indices, const std::vector<std::uint32_t>& twins) {
    constexpr std::uint64_t kMaxPairsPerCorner = 128;
    std::vector<std::uint32_t> corners_at(twins.size());
    std::uint64_t pairs = 0;
    for (const std::uint32_t index : indices) pairs += corners_at[twins[index]]++;
    return pairs > kMaxPairsPerCorner * indices.size();
}

/// Marks the vertices on a seam of UVs, materials or joints, across which nothing may collapse.
std::vector<unsigned char> seams_of(const PackedMesh& mesh, const std::vector<std::uint32_t>& twins) {
    const auto& [vertices, levels, skin, details] = mesh;
    std::vector<unsigned char> marks(vertices.size());
    for (std::size_t number = 0; number < vertices.size(); ++number) {
        const VertexCells& other = vertices[twins[number]];
        if (other.uv != vertices[number].uv || other.material != vertices[number].material ||
            (!skin.empty() && skin[number] != skin[twins[number]]) ||
            (!details.empty() && details[number].second_uv != details[twins[number]].second_uv))
            marks[number] = meshopt_SimplifyVertex_Protect;
    }
    return marks;
}

std::uint32_t pack_direction(vec3 direction, float sign = 0) {
    return glm::packSnorm3x10_1x2(vec4(direction / std::max(glm::length(direction), 1e-18F), sign));
}

}  // namespace

bool has_details(const Model& model) {
    return std::ranges::any_of(
        model.parts, [](const Model::Part& part) { return !part.tangents.empty() || !part.second_uvs.empty(); });
}

void PackedMesh::append(const MeshData& data, Address material) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    std::vector<std::uint32_t>& indices = levels.back().indices;
    for (std::uint32_t number = 0; number < data.positions.size(); ++number) {
        const vec3 normal = data.normals.empty() ? vec3(0) : to_glm(data.normals[number]);
        vertices.push_back({.position = to_glm(data.positions[number]),
                            .normal = pack_direction(normal),
                            .uv = data.uvs.empty() ? vec2(0) : to_glm(data.uvs[number]),
                            .color = data.colors.empty() ? ~0U : glm::packUnorm4x8(to_glm(data.colors[number])),
                            .material = material});
        if (data.indices.empty()) indices.push_back(first + number);
    }
    for (const std::uint32_t index : data.indices) indices.push_back(first + index);
}

void PackedMesh::append_details(const Model::Part& part) {
    for (std::size_t number = 0; number < part.geometry.positions.size(); ++number) {
        DetailCells detail{.second_uv =
                               part.second_uvs.empty() ? vertices[details.size()].uv : to_glm(part.second_uvs[number])};
        if (!part.tangents.empty()) {
            const auto& [direction, flipped] = part.tangents[number];
            const bool is_bound = !part.skin.joints.empty() && !part.skin.tangents.empty();
            detail.tangent = pack_direction(to_glm(direction), flipped ? -1 : 1);
            detail.bound_tangent = pack_direction(to_glm(is_bound ? part.skin.tangents[number] : direction));
        }
        details.push_back(detail);
    }
}

void PackedMesh::merge_vertices() {
    std::vector<std::uint32_t> used;
    for (const Level& level : levels) used.insert(used.end(), level.indices.begin(), level.indices.end());
    std::vector<std::uint32_t> places(vertices.size());
    std::vector<VertexCells> distinct(meshopt_generateVertexRemap(
        places.data(), used.data(), used.size(), vertices.data(), vertices.size(), sizeof(VertexCells)));
    meshopt_remapVertexBuffer(distinct.data(), vertices.data(), vertices.size(), sizeof(VertexCells), places.data());
    vertices = std::move(distinct);
    for (auto& [indices, below_pixels] : levels)
        meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), places.data());
}

void PackedMesh::optimize() {
    if (skin_signatures.empty() && details.empty()) merge_vertices();
    const std::vector<std::uint32_t> twins = twins_of(vertices);
    for (auto& [indices, below_pixels] : levels) {
        if (!is_crowded(indices, twins))
            meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    }
}

void PackedMesh::simplify() {
    const std::vector<std::uint32_t> twins = twins_of(vertices);
    if (is_crowded(levels[0].indices, twins)) return;
    Aabb bounds;
    std::vector<Attributes> attributes;
    for (const VertexCells& vertex : vertices) {
        bounds = bounds.with(vertex.position);
        attributes.push_back(
            {.normal = glm::unpackSnorm3x10_1x2(vertex.normal), .color = glm::unpackUnorm4x8(vertex.color)});
    }
    // A straight limb must keep the vertices at which it bends.
    for (std::size_t number = 0; number < skin_signatures.size(); ++number)
        attributes[number].skin = skin_signatures[number];
    const float* positions = &vertices[0].position.x;
    const float unit = meshopt_simplifyScale(positions, vertices.size(), sizeof(VertexCells));
    const std::vector<unsigned char> seams = seams_of(*this, twins);
    constexpr std::array kWeights = {0.5F, 0.5F, 0.5F, 1.0F, 1.0F, 1.0F, 0.5F, 0.5F, 0.5F};
    const std::size_t measured = skin_signatures.empty() ? 6 : kWeights.size();

    const std::vector<std::uint32_t> full = levels[0].indices;
    float finer_pixels = 1e9F;
    for (std::uint32_t level = 1; level < kMaxLevels; ++level) {
        std::vector<std::uint32_t> indices(full.size());
        float error = 0;
        // The last aims to be small enough to be drawn as a speck.
        const std::size_t triangles = level + 1 == kMaxLevels
                                          ? std::min<std::size_t>(full.size() / 3, kMaxSpeckTriangles)
                                          : full.size() / 3 >> (2 * level);
        indices.resize(meshopt_simplifyWithAttributes(
            indices.data(), full.data(), full.size(), positions, vertices.size(), sizeof(VertexCells),
            &attributes[0].normal.x, sizeof(Attributes), kWeights.data(), measured, seams.data(), 3 * triangles,
            kLargestError, meshopt_SimplifyPermissive, &error));
        if (indices.empty() || 4 * indices.size() > 3 * levels.back().indices.size()) continue;
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
        finer_pixels = std::min(finer_pixels, 2 * glm::length(bounds.extent()) / std::max(error * unit, 1e-30F));
        levels.push_back({.indices = std::move(indices), .below_pixels = finer_pixels});
    }
}

}  // namespace brazier
