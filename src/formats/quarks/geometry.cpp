// three.js geometries as triangles.
#include <algorithm>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr float kMaxSegments = 64;
/// To write it out as JSON.
constexpr double kStepsPerCorner = 80;

std::vector<Corner> buffer_triangles(const Node& data) {
    const auto positions = data["attributes"]["position"]["array"].list();
    const auto normals = data["attributes"]["normal"]["array"].list_or_none();
    const auto uvs = data["attributes"]["uv"]["array"].list_or_none();
    const auto at = [](const std::vector<Node>& numbers, std::size_t place) {
        return place < numbers.size() ? static_cast<float>(numbers[place].number()) : 0;
    };
    std::vector<Corner> vertices(positions.size() / 3);
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        for (int axis = 0; axis < 3; ++axis) {
            vertices[vertex].position[axis] = at(positions, (3 * vertex) + axis);
            vertices[vertex].normal[axis] = at(normals, (3 * vertex) + axis);
        }
        vertices[vertex].uv = {at(uvs, 2 * vertex), at(uvs, (2 * vertex) + 1)};
    }
    if (!data["index"]) return vertices;
    std::vector<Corner> corners;
    for (const Node& index : data["index"]["array"].list())
        corners.push_back(vertices[index.integer(0, static_cast<int>(vertices.size()) - 1)]);
    return corners;
}

class Primitive {
public:
    explicit Primitive(Node geometry) : geometry_(std::move(geometry)) {}

    std::vector<Corner> build(std::string_view type) && {
        if (type == "PlaneGeometry") face({length("width"), 0, 0}, {0, length("height"), 0}, 0);
        if (type == "BoxGeometry") box();
        if (type == "SphereGeometry") sphere();
        if (type == "CircleGeometry") ring(0, length("radius"), segments("segments", 32));
        if (type == "RingGeometry")
            ring(length("innerRadius", 0.5), length("outerRadius"), segments("thetaSegments", 32));
        if (type == "CylinderGeometry") cylinder(length("radiusBottom"), length("radiusTop"));
        if (type == "ConeGeometry") cylinder(length("radius"), 0);
        if (type == "TorusGeometry") torus();
        return std::move(corners_);
    }

private:
    [[nodiscard]] float length(std::string_view key, double fallback = 1) const {
        return static_cast<float>(geometry_[key].number_or(fallback));
    }
    [[nodiscard]] int segments(std::string_view key, int fallback) const {
        return static_cast<int>(std::clamp(length(key, fallback), 2.0F, kMaxSegments));
    }
    [[nodiscard]] float theta(float share) const {
        return length("thetaStart", 0) + (share * length("thetaLength", kTurn));
    }

    /// Two triangles for each cell of a grid over (u, v), facing the way of du x dv.
    template <class Surface>
    void patch(int columns, int rows, Surface corner) {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                for (const vec2 step : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)})
                    corners_.push_back(corner((vec2(column, row) + step) / vec2(columns, rows)));
            }
        }
    }

    void face(vec3 right, vec3 up, float depth) {
        const vec3 normal = glm::sign(glm::cross(right, up));
        patch(1, 1, [&](vec2 uv) {
            return Corner{.position = (right * (uv.x - 0.5F)) + (up * (uv.y - 0.5F)) + (normal * depth / 2.0F),
                          .normal = normal,
                          .uv = uv};
        });
    }

    void box() {
        const vec3 size(length("width"), length("height"), length("depth"));
        for (const float side : {1.0F, -1.0F}) {
            face({0, 0, -side * size.z}, {0, size.y, 0}, size.x);
            face({size.x, 0, 0}, {0, 0, -side * size.z}, size.y);
            face({side * size.x, 0, 0}, {0, size.y, 0}, size.z);
        }
    }

    void sphere() {
        const vec2 start(length("phiStart", 0), length("thetaStart", 0));
        const vec2 sweep(length("phiLength", kTurn), length("thetaLength", kTurn / 2));
        patch(segments("widthSegments", 32), segments("heightSegments", 16), [&, radius = length("radius")](vec2 uv) {
            const vec2 angle = start + (vec2(uv.x, 1 - uv.y) * sweep);
            const vec3 normal(-std::cos(angle.x) * std::sin(angle.y), std::cos(angle.y),
                              std::sin(angle.x) * std::sin(angle.y));
            return Corner{.position = radius * normal, .normal = normal, .uv = uv};
        });
    }

    void ring(float inner, float outer, int sides) {
        patch(1, sides, [&](vec2 at) {
            const vec2 point = glm::mix(inner, outer, at.x) * vec2(std::cos(theta(at.y)), std::sin(theta(at.y)));
            return Corner{
                .position = vec3(point, 0), .normal = {0, 0, 1}, .uv = (point / std::max(2 * outer, 1e-9F)) + 0.5F};
        });
    }

    void cylinder(float bottom, float top) {
        const float height = length("height");
        const int sides = segments("radialSegments", 32);
        const auto outward = [this](float share) { return vec3(std::sin(theta(share)), 0, std::cos(theta(share))); };
        patch(sides, 1, [&](vec2 uv) {
            return Corner{
                .position = (outward(uv.x) * glm::mix(bottom, top, uv.y)) + vec3(0, (uv.y - 0.5F) * height, 0),
                .normal = (outward(uv.x) * height) + vec3(0, bottom - top, 0),
                .uv = uv};
        });
        if (geometry_["openEnded"].boolean_or(false)) return;
        for (const float side : {1.0F, -1.0F}) {
            patch(1, sides, [&](vec2 at) {
                const vec3 point = outward(side > 0 ? at.y : 1 - at.y) * at.x;
                return Corner{.position = (point * (side > 0 ? top : bottom)) + vec3(0, side * height / 2, 0),
                              .normal = {0, side, 0},
                              .uv = (vec2(point.z, side * point.x) / 2.0F) + 0.5F};
            });
        }
    }

    void torus() {
        patch(segments("tubularSegments", 48), segments("radialSegments", 12), [&](vec2 uv) {
            const vec2 angle = uv * vec2(length("arc", kTurn), kTurn);
            const vec3 outward(std::cos(angle.x), std::sin(angle.x), 0);
            const vec3 normal = (outward * std::cos(angle.y)) + vec3(0, 0, std::sin(angle.y));
            return Corner{
                .position = (outward * length("radius")) + (normal * length("tube", 0.4)), .normal = normal, .uv = uv};
        });
    }

    Node geometry_;
    std::vector<Corner> corners_;
};

}  // namespace

std::vector<Corner> triangles_of(const Node& geometry) {
    const std::string_view type = geometry["type"].text();
    std::vector<Corner> corners =
        type == "BufferGeometry" ? buffer_triangles(geometry["data"]) : Primitive(geometry).build(type);
    corners.resize(corners.size() / 3 * 3);
    geometry.spend(LoadBudget::Of::Steps, kStepsPerCorner * static_cast<double>(corners.size()));
    return corners;
}

}  // namespace brazier::quarks
