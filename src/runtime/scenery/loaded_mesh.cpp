#include "runtime/scenery/loaded_mesh.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

namespace brazier {
namespace {

constexpr std::uint32_t kVertexCells = kCells<VertexCells>;
/// In the order that suits a vertex cache, these few are neighbours.
constexpr std::uint32_t kTrianglesPerLeaf = 4;
/// Of a triangle's size. Without it, a ray could slip between two.
constexpr float kOverlap = 1e-5F;

MeshRecord describe(const PackedMesh& mesh) {
    Aabb bounds;
    for (const VertexCells& vertex : mesh.vertices) bounds = bounds.with(vertex.position);
    MeshRecord record{.center = bounds.center(),
                      .radius = glm::length(bounds.extent()),
                      .extent = bounds.extent(),
                      .levels = static_cast<std::uint32_t>(mesh.levels.size())};
    for (std::uint32_t level = 0; level < record.levels; ++level) {
        record.triangles[level] = static_cast<std::uint32_t>(mesh.levels[level].indices.size() / 3);
        record.below_pixels[static_cast<int>(level)] = mesh.levels[level].below_pixels;
    }
    return record;
}

/// With one to spare, since vertices must begin at a multiple of their size.
std::uint32_t cells_for(const PackedMesh& mesh) {
    std::uint64_t indices = 0;
    for (const PackedMesh::Level& level : mesh.levels) indices += level.indices.size();
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(
        1 + (mesh.vertices.size() * kVertexCells) + mesh.details.size() + ((indices + 3) / 4), ~0U));
}

bool meets_box(vec3 origin, vec3 direction, float reach, const Aabb& box) {
    const float margin = kOverlap * (glm::length(box.extent()) + glm::distance(origin, box.center()));
    float entry = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float low = box.min[axis] - margin - origin[axis];
        const float high = box.max[axis] + margin - origin[axis];
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        entry = std::max(entry, (direction[axis] > 0 ? low : high) / direction[axis]);
        reach = std::min(reach, (direction[axis] > 0 ? high : low) / direction[axis]);
    }
    return entry <= reach;
}

}  // namespace

LoadedMesh::LoadedMesh(const PackedMesh& mesh, std::vector<std::shared_ptr<const LoadedMaterial>> materials, Heap& heap,
                       Heap& geometry)
    : heap_(heap),
      geometry_(geometry),
      materials_(std::move(materials)),
      record_(describe(mesh)),
      record_block_(heap, kCells<MeshRecord>),
      geometry_block_(geometry, cells_for(mesh)),
      tree_(std::max(glm::length(record_.center) + record_.radius, 1e-20F) * 0x1p-24F),
      has_details_(!mesh.details.empty()) {
    const std::uint32_t first_vertex = this->first_vertex();
    geometry.write_bytes(first_vertex * kVertexCells, std::as_bytes(std::span(mesh.vertices)));
    const Address details = (first_vertex + static_cast<std::uint32_t>(mesh.vertices.size())) * kVertexCells;
    if (has_details_) geometry.write_bytes(details, std::as_bytes(std::span(mesh.details)));
    std::uint32_t word = (details + static_cast<std::uint32_t>(mesh.details.size())) * 4;
    for (std::uint32_t level = 0; level < record_.levels; ++level) {
        record_.first_index[level] = word;
        for (const std::uint32_t index : mesh.levels[level].indices) geometry.set_word(word++, first_vertex + index);
    }
    heap.write(address(), record_);

    for (const auto& material : materials_) {
        if (has_details_) {
            auto record = heap.read<MaterialRecord>(material->address());
            record.details = details - first_vertex;
            heap.write(material->address(), record);
        }
        traits_.opaque |= material->traits().opaque;
        traits_.blended |= material->traits().blended;
        traits_.special |= material->traits().special;
    }
    const std::span<const std::uint32_t> indices = mesh.levels[0].indices;
    const vec3 margin(record_.radius * kOverlap);
    for (std::size_t first = 0; first < indices.size(); first += std::size_t{3} * kTrianglesPerLeaf) {
        Aabb box;
        for (const std::uint32_t index :
             indices.subspan(first, std::min(indices.size() - first, std::size_t{3} * kTrianglesPerLeaf)))
            box = box.with(mesh.vertices[index].position);
        tree_.place(static_cast<std::uint32_t>(first / 3 / kTrianglesPerLeaf),
                    {.min = box.min - margin, .max = box.max + margin}, 1);
    }
}

std::array<VertexCells, 3> LoadedMesh::triangle(std::uint32_t number, std::span<const vec3> posed) const {
    const auto corner = [&](std::uint32_t which) {
        const std::uint32_t index = geometry_.word(record_.first_index[0] + (3 * number) + which);
        auto vertex = geometry_.read<VertexCells>(index * kVertexCells);
        if (!posed.empty()) vertex.position = posed[index - first_vertex()];
        return vertex;
    };
    return {corner(0), corner(1), corner(2)};
}

std::vector<Vec3> LoadedMesh::corners() const {
    std::vector<Vec3> positions;
    for (std::uint32_t number = 0; number < record_.triangles[0]; ++number) {
        for (const VertexCells& vertex : triangle(number)) positions.push_back(to_public(vertex.position));
    }
    return positions;
}

Geometry LoadedMesh::triangles(std::uint32_t level, Address material) const {
    constexpr std::uint32_t kUnused = ~0U;
    const std::uint32_t first_vertex = geometry_block_.address() / kVertexCells;
    std::vector<std::uint32_t> numbers((geometry_block_.cells() / kVertexCells) + 1, kUnused);
    const auto vertex_at = [this](std::uint32_t word) {
        return geometry_.read<VertexCells>(geometry_.word(word) * kVertexCells);
    };
    Geometry made;
    for (std::uint32_t corner = 0; corner < 3 * record_.triangles[level]; ++corner) {
        const std::uint32_t word = record_.first_index[level] + corner;
        if (material != 0 && vertex_at(word - (corner % 3)).material != material) continue;
        std::uint32_t& number = numbers[geometry_.word(word) - first_vertex];
        if (number == kUnused) {
            number = static_cast<std::uint32_t>(made.positions.size());
            const VertexCells vertex = vertex_at(word);
            made.positions.push_back(to_public(vertex.position));
            made.normals.push_back(to_public(glm::unpackSnorm3x10_1x2(vertex.normal)));
            made.uvs.push_back({.x = vertex.uv.x, .y = vertex.uv.y});
            made.colors.push_back(to_color(glm::unpackUnorm4x8(vertex.color)));
        }
        made.indices.push_back(number);
    }
    return made;
}

std::optional<LoadedMesh::Hit> LoadedMesh::cast(vec3 origin, vec3 direction, float reach, Address material,
                                                const ClipBlend* pose) const {
    if (pose != nullptr && !meets_box(origin, direction, reach, rig->box(*pose))) return std::nullopt;
    const std::vector<vec3> posed = pose != nullptr ? rig->positions(*pose) : std::vector<vec3>();
    std::optional<Hit> nearest;
    // Möller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection", 1997.
    const auto test = [&](std::uint32_t number) {
        const auto [a, b, c] = triangle(number, posed);
        const glm::dvec3 first_edge = b.position - a.position;
        const glm::dvec3 second_edge = c.position - a.position;
        const glm::dvec3 normal = glm::cross(first_edge, second_edge);
        const glm::dvec3 offset = glm::dvec3(origin) - glm::dvec3(a.position);
        const glm::dvec3 moment = glm::cross(offset, glm::dvec3(direction));
        const double approach = -glm::dot(normal, glm::dvec3(direction));
        const double u = glm::dot(second_edge, moment) / approach;
        const double v = -glm::dot(first_edge, moment) / approach;
        const double distance = glm::dot(normal, offset) / approach;
        if (!(u >= -kOverlap && v >= -kOverlap && u + v <= 1 + kOverlap && distance >= 0 && distance <= reach)) return;
        const std::uint32_t flags = heap_.read<MaterialRecord>(material != 0 ? material : a.material).flags;
        if (approach < 0 && (flags & flag_if(true, MaterialFlag::TwoSided)) == 0) return;
        reach = static_cast<float>(distance);
        nearest = {.distance = reach, .normal = glm::normalize(normal * approach)};
    };
    if (pose != nullptr) {
        // The tree is of the pose at rest, and refitting it would take longer than this.
        for (std::uint32_t number = 0; number < record_.triangles[0]; ++number) test(number);
        return nearest;
    }
    tree_.cast(origin, direction, 1, reach, [&](std::uint32_t leaf) {
        const std::uint32_t end = std::min((leaf + 1) * kTrianglesPerLeaf, record_.triangles[0]);
        for (std::uint32_t number = leaf * kTrianglesPerLeaf; number < end; ++number) test(number);
    });
    return nearest;
}

}  // namespace brazier
