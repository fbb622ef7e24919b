#include "formats/common/geometry_reader.h"

#include <functional>

#include "formats/common/values.h"
#include "mesh/checks.h"

namespace brazier {
namespace {

enum Type : std::uint8_t { kBox, kPlane, kDisc, kRing, kCylinder, kCone, kSphere, kLathe, kTriangles };
constexpr auto kTypes = std::to_array<std::string_view>(
    {"box", "plane", "disc", "ring", "cylinder", "cone", "sphere", "lathe", "triangles"});

template <class Item>
std::vector<Item> read_items(const Node& list) {
    std::vector<Item> items;
    for (const Node& item : list.list_or_none()) read_into(item.present(), items.emplace_back());
    return items;
}

std::array<UvRect, 6> read_faces(const Node& list) {
    std::array<UvRect, 6> faces{};
    std::size_t number = 0;
    for (const Node& face : list ? list.list(6, 6) : std::vector<Node>()) {
        const std::vector<Node> corners = face.list(2, 2);
        read_into(corners[0], faces[number].min);
        read_into(corners[1], faces[number++].max);
    }
    return faces;
}

Geometry read_triangles(Fields& fields) {
    Geometry mesh{.positions = read_items<Vec3>(fields["positions"].present()),
                  .indices = {},
                  .normals = read_items<Vec3>(fields["normals"]),
                  .uvs = read_items<Vec2>(fields["uvs"]),
                  .colors = read_items<Color>(fields["colors"])};
    for (const Node& index : fields["indices"].list_or_none())
        mesh.indices.push_back(
            static_cast<std::uint32_t>(index.integer(0, static_cast<int>(mesh.positions.size()) - 1)));
    return mesh;
}

/// Reads the fields now, and leaves the checks that name no place until the result is called.
std::function<Geometry()> read_recipe(Fields& fields) {
    const auto length = [&fields](std::string_view key, float value) {
        read_into(fields[key], value, 0, kLongestLength);
        return value;
    };
    const auto sides = [&fields](std::uint32_t value) {
        read_into(fields["sides"], value, 3, 1024);
        return value;
    };
    switch (fields["type"].choice(kTypes)) {
        case kBox: {
            Vec3 size{.x = 1, .y = 1, .z = 1};
            read_scale(fields["size"], size);
            return std::bind_front(make_box, size, read_faces(fields["faces"]));
        }
        case kPlane: return std::bind_front(make_plane, length("width", 1), length("depth", 1));
        case kDisc: return std::bind_front(make_disc, length("radius", 0.5F), sides(32));
        case kRing: return std::bind_front(make_ring, length("innerRadius", 0.25F), length("radius", 0.5F), sides(32));
        case kCylinder: {
            const float radius = length("radius", 0.5F);
            return std::bind_front(make_cylinder, length("topRadius", radius), radius, length("height", 1), sides(24));
        }
        case kCone: return std::bind_front(make_cone, length("radius", 0.5F), length("height", 1), sides(24));
        case kSphere: return std::bind_front(make_sphere, length("radius", 0.5F), sides(32));
        case kLathe: return std::bind_front(make_lathe, read_items<Vec2>(fields["outline"].present()), sides(24));
        default: break;
    }
    return [mesh = read_triangles(fields)] { return mesh; };
}

}  // namespace

Geometry read_geometry(const Node& node, Fields& fields) {
    const auto recipe = read_recipe(fields);
    fields.refuse_unknown();
    Geometry geometry = with_errors_at(node, recipe);
    with_errors_at(node, [&geometry] { check_mesh(geometry); });
    node.spend(LoadBudget::Of::Triangles,
               static_cast<double>(std::max(triangles_in(geometry), geometry.positions.size())));
    return geometry;
}

}  // namespace brazier
