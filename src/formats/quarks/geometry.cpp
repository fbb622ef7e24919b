#include "formats/quarks/geometry.h"

#include <algorithm>

#include "effect/model.h"
#include "formats/quarks/geometry/builders.h"

namespace brazier::quarks {
namespace {

// To build a vertex, and to write a vector or an index as JSON.
constexpr double kStepsPerVertex = 8, kStepsPerVector = 25, kStepsPerIndex = 3;

/// "Sphere" for a SphereGeometry, and for the SphereBufferGeometry of older releases.
std::string_view kind_of_geometry(std::string_view type) {
    for (const std::string_view suffix : {"Geometry", "Buffer"}) {
        if (type.ends_with(suffix) && type != suffix) type.remove_suffix(suffix.size());
    }
    return type;
}

std::vector<Node> shapes_of(SystemImport& to, const Node& geometry) {
    std::vector<Node> shapes;
    for (const Node& uuid : geometry["shapes"].list_or_none()) {
        if (const auto shape = to.asset(Table::Shapes, uuid, "its geometry lacks that part")) shapes.push_back(*shape);
    }
    return shapes;
}

/// False if the kind is not known.
bool build_parametric(std::string_view kind, const Parameters& given, const std::vector<Node>& shapes,
                      TriangleList& list) {
    if (kind == "Shape") {
        build_shapes(shapes, given, list);
    } else if (kind == "Extrude") {
        build_extrusions(shapes, {.node = given.node["options"], .fineness = given.fineness}, list);
    } else {
        return build_primitive(kind, given, list) || build_polyhedron(kind, given, list);
    }
    return true;
}

}  // namespace

std::optional<TriangleList> triangles_of(SystemImport& to, const Node& geometry) {
    constexpr int kTries = 32;
    const std::string_view type = geometry["type"].text_or("");
    if (type == "BufferGeometry" || type == "InstancedBufferGeometry") return build_buffer(geometry["data"]);

    const std::vector<Node> shapes = shapes_of(to, geometry);
    for (int attempt = 0; attempt < kTries; ++attempt) {
        TriangleList list;
        if (!build_parametric(kind_of_geometry(type), {.node = geometry, .fineness = std::pow(0.8, attempt)}, shapes,
                              list)) {
            to.warn("its geometry is a ", in_quotes(type), ", which three.js does not load either");
            return std::nullopt;
        }
        geometry.spend(LoadBudget::Of::Steps, kStepsPerVertex * static_cast<double>(list.vertices.size()));
        if (list.overflowed) continue;
        if (attempt > 0) to.warn("its geometry is given fewer segments, to fit ", kMaxParticleTriangles, " triangles");
        return list;
    }
    geometry.refuse("this has more than ", kMaxParticleTriangles, " triangles, even with few segments");
}

Json mesh_of(const SystemImport& to, const TriangleList& list, const mat3& axes, VertexParts parts) {
    const auto lacks_normal = [&list](std::uint32_t index) { return list.vertices[index].normal == dvec3(0); };
    const bool has_surface = parts != VertexParts::Positions;
    const bool has_normals = has_surface && std::ranges::none_of(list.indices, lacks_normal);
    to.system.spend(LoadBudget::Of::Steps,
                    (kStepsPerVector * (has_surface ? 3 : 1) * static_cast<double>(list.vertices.size())) +
                        (kStepsPerIndex * static_cast<double>(list.indices.size())));
    Json mesh = {{"type", has_surface ? "triangles" : "mesh"}};
    for (const auto& [position, normal, uv, color] : list.vertices) {
        mesh["positions"].push_back(list_of(axes * vec3(position)));
        if (has_surface) mesh["uvs"].push_back(Json::list({as_float(uv.x), as_float(1 - uv.y)}));
        if (has_normals) mesh["normals"].push_back(list_of(axes * vec3(normal)));
        if (parts == VertexParts::SurfaceAndColors) mesh["colors"].push_back(list_of(glm::clamp(color, 0.0F, 1.0F)));
    }
    for (const std::uint32_t index : list.indices) mesh["indices"].push_back(static_cast<int>(index));
    return mesh;
}

}  // namespace brazier::quarks
