// The geometries that are grids of quads. A flat face is never divided, since that changes no picture.
#include <algorithm>
#include <cmath>

#include "formats/quarks/geometry/builders.h"
#include "formats/quarks/geometry/path_curve.h"
#include "formats/quarks/javascript/coercion.h"

namespace brazier::quarks {
namespace {

constexpr double kHalfTurn = kTurn / 2;

/// As `add_grid`, with each vertex given by its shares of the way across and up.
void add_sheet(TriangleList& list, int columns, int rows, Diagonal diagonal,
               const std::function<Vertex(dvec2)>& vertex_at) {
    list.add_grid(columns, rows, diagonal,
                  [&](int column, int row) { return vertex_at(dvec2(column, row) / dvec2(columns, rows)); });
}

void add_face(TriangleList& list, dvec3 right, dvec3 up, dvec3 center, dvec3 normal) {
    add_sheet(list, 1, 1, Diagonal::Rising, [&](dvec2 uv) {
        return Vertex{.position = center + (right * (uv.x - 0.5)) + (up * (uv.y - 0.5)), .normal = normal, .uv = uv};
    });
}

void add_plane(const Parameters& given, TriangleList& list) {
    add_face(list, {given.number("width", 1), 0, 0}, {0, given.number("height", 1), 0}, {}, {0, 0, 1});
}

void add_box(const Parameters& given, TriangleList& list) {
    const dvec3 size(given.number("width", 1), given.number("height", 1), given.number("depth", 1));
    const auto face = [&](dvec3 right, dvec3 up) {
        const dvec3 outward = glm::cross(right, up);
        add_face(list, right * size, up * size, outward * size / 2.0, outward);
    };
    for (const double side : {1.0, -1.0}) {
        face({0, 0, -side}, {0, 1, 0});
        face({1, 0, 0}, {0, 0, -side});
        face({side, 0, 0}, {0, 1, 0});
    }
}

/// Where a share of the way round it is, in radians, by its parameters `thetaStart` and `thetaLength` or their like.
struct Sweep {
    double start, length;

    Sweep(const Parameters& given, std::string_view angle, double usual_length = kTurn)
        : start(given.number(concat(angle, "Start"), 0)), length(given.number(concat(angle, "Length"), usual_length)) {}

    [[nodiscard]] double at(double share) const { return start + (share * length); }
};

void add_annulus(const Parameters& given, TriangleList& list, double inner, double outer, int sides) {
    const Sweep theta(given, "theta");
    add_sheet(list, 1, sides, Diagonal::Falling, [&](dvec2 at) {
        const dvec2 point = std::lerp(inner, outer, at.x) * dvec2(std::cos(theta.at(at.y)), std::sin(theta.at(at.y)));
        return Vertex{
            .position = dvec3(point, 0), .normal = {0, 0, 1}, .uv = (outer == 0 ? point : point / (2 * outer)) + 0.5};
    });
}

void add_circle(const Parameters& given, TriangleList& list) {
    add_annulus(given, list, 0, given.number("radius", 1), given.segments("segments", 32, 3));
}

void add_ring(const Parameters& given, TriangleList& list) {
    add_annulus(given, list, given.number("innerRadius", 0.5), given.number("outerRadius", 1),
                given.segments("thetaSegments", 32, 3));
}

void add_frustum(const Parameters& given, TriangleList& list, double bottom, double top) {
    const double height = given.number("height", 1);
    const int sides = given.segments("radialSegments", 32);
    const Sweep theta(given, "theta");
    const auto outward = [&](double share) { return dvec3(std::sin(theta.at(share)), 0, std::cos(theta.at(share))); };
    add_sheet(list, sides, given.segments("heightSegments", 1), Diagonal::Rising, [&](dvec2 uv) {
        return Vertex{.position = (outward(uv.x) * std::lerp(bottom, top, uv.y)) + dvec3(0, (uv.y - 0.5) * height, 0),
                      .normal = unit_or_zero((outward(uv.x) * height) + dvec3(0, bottom - top, 0)),
                      .uv = uv};
    });
    if (is_truthy(given.node["openEnded"])) return;
    for (const double side : {1.0, -1.0}) {
        const double radius = side > 0 ? top : bottom;
        if (radius <= 0) continue;
        add_sheet(list, 1, sides, Diagonal::Falling, [&](dvec2 at) {
            const dvec3 point = outward(side > 0 ? at.y : 1 - at.y) * at.x;
            return Vertex{.position = (point * radius) + dvec3(0, side * height / 2, 0),
                          .normal = {0, side, 0},
                          .uv = (dvec2(point.z, side * point.x) / 2.0) + 0.5};
        });
    }
}

void add_cylinder(const Parameters& given, TriangleList& list) {
    add_frustum(given, list, given.number("radiusBottom", 1), given.number("radiusTop", 1));
}

void add_cone(const Parameters& given, TriangleList& list) { add_frustum(given, list, given.number("radius", 1), 0); }

/// The direction that is `longitude` round Y from -X, and `colatitude` down from Y.
dvec3 on_globe(double longitude, double colatitude) {
    const double reach = std::abs(std::sin(colatitude));
    return {-reach * std::cos(longitude), std::cos(colatitude), reach * std::sin(longitude)};
}

void add_sphere(const Parameters& given, TriangleList& list) {
    const double radius = given.number("radius", 1);
    const int columns = given.segments("widthSegments", 32, 3);
    const Sweep phi(given, "phi");
    const Sweep theta(given, "theta", kHalfTurn);
    add_sheet(list, columns, given.segments("heightSegments", 16, 2), Diagonal::Falling, [&](dvec2 uv) {
        const dvec3 normal = on_globe(phi.at(uv.x), theta.at(1 - uv.y));
        // A triangle's tip at a pole takes the middle of its column.
        if (uv.y == 1 && theta.start == 0) uv.x += 0.5 / columns;
        if (uv.y == 0 && theta.at(1) >= kHalfTurn) uv.x -= 0.5 / columns;
        return Vertex{.position = radius * normal, .normal = normal, .uv = uv};
    });
}

void add_capsule(const Parameters& given, TriangleList& list) {
    const double radius = given.number("radius", 1);
    const double height = std::max(given.number("height", given.number("length", 1)), 0.0);
    const int cap = given.segments("capSegments", 4);
    const int columns = given.segments("radialSegments", 8, 3);
    const double outline = std::max((kHalfTurn * radius) + height, 1e-30);
    list.add_grid(columns, (2 * cap) + 1, Diagonal::Falling, [&](int column, int row) {
        const bool upper = row > cap;
        const double climbed = kHalfTurn / 2 * (upper ? row - 1 : row) / cap;
        const double straight = upper ? height : 0;
        dvec2 uv(1.0 * column / columns, ((climbed * radius) + straight) / outline);
        const dvec3 normal = on_globe(uv.x * kTurn, kHalfTurn - climbed);
        if (row == 0 || row > 2 * cap) uv.x += (upper ? 0.5 : -0.5) / columns;
        return Vertex{.position = (radius * normal) + dvec3(0, straight - (height / 2), 0), .normal = normal, .uv = uv};
    });
}

void add_lathe(const Parameters& given, TriangleList& list) {
    std::vector<dvec2> outline = {{0, -0.5}, {0.5, 0}, {0, 0.5}};
    if (const Node points = given.node["points"]) {
        outline.clear();
        for (const Node& point : points.list()) outline.emplace_back(read_point(point));
    }
    const int last = static_cast<int>(outline.size()) - 1;
    const int columns = given.segments("segments", 12);
    Sweep phi(given, "phi");
    phi.length = std::clamp(phi.length, 0.0, kTurn);
    if (last < 1) return;
    list.add_grid(columns, last, Diagonal::Falling, [&](int column, int row) {
        const dvec2 uv = dvec2(column, row) / dvec2(columns, last);
        const auto spun = [angle = phi.at(uv.x)](dvec2 flat) {
            return dvec3(flat.x * std::sin(angle), flat.y, flat.x * std::cos(angle));
        };
        const dvec2 along = outline[std::min(row + 1, last)] - outline[std::max(row - 1, 0)];
        return Vertex{.position = spun(outline[row]), .normal = unit_or_zero(spun({along.y, -along.x})), .uv = uv};
    });
}

void add_torus(const Parameters& given, TriangleList& list) {
    const double radius = given.number("radius", 1);
    const double tube = given.number("tube", 0.4);
    const double arc = given.number("arc", kTurn);
    const Sweep theta(given, "theta");
    const int columns = given.segments("tubularSegments", 48);
    add_sheet(list, columns, given.segments("radialSegments", 12), Diagonal::Rising, [&](dvec2 uv) {
        const dvec3 outward(std::cos(uv.x * arc), std::sin(uv.x * arc), 0);
        const dvec3 normal = (outward * std::cos(theta.at(uv.y))) + dvec3(0, 0, std::sin(theta.at(uv.y)));
        return Vertex{.position = (outward * radius) + (normal * tube), .normal = normal, .uv = uv};
    });
}

void add_pipe(const Parameters& given, TriangleList& list, const std::vector<PathFrame>& frames, double radius) {
    const int columns = static_cast<int>(frames.size()) - 1;
    const int rows = given.segments("radialSegments", 8);
    list.add_grid(columns, rows, Diagonal::Falling, [&](int column, int row) {
        const dvec2 uv = dvec2(column, row) / dvec2(columns, rows);
        const PathFrame& frame = frames[column];
        const dvec3 normal = (frame.binormal * std::sin(uv.y * kTurn)) - (frame.normal * std::cos(uv.y * kTurn));
        return Vertex{.position = frame.point + (normal * radius), .normal = normal, .uv = uv};
    });
}

void add_torus_knot(const Parameters& given, TriangleList& list) {
    const double radius = given.number("radius", 1);
    const double windings = given.number("p", 2);
    if (windings == 0) return;
    const double loops = given.number("q", 3) / windings;
    const auto point = [&](double angle) {
        const double reach = 2 + std::cos(loops * angle);
        return radius / 2 * dvec3(reach * std::cos(angle), reach * std::sin(angle), std::sin(loops * angle));
    };
    const int segments = given.segments("tubularSegments", 64);
    std::vector<PathFrame> frames;
    for (int segment = 0; segment <= segments; ++segment) {
        const double angle = windings * kTurn * segment / segments;
        const dvec3 here = point(angle);
        const dvec3 ahead = point(angle + 0.01);
        const dvec3 binormal = unit_or_zero(glm::cross(ahead, here));
        frames.push_back(
            {.point = here, .normal = unit_or_zero(glm::cross(binormal, ahead - here)), .binormal = binormal});
    }
    add_pipe(given, list, frames, given.number("tube", 0.4));
}

void add_tube(const Parameters& given, TriangleList& list) {
    const bool closed = is_truthy(given.node["closed"]);
    auto frames = PathCurve(given.node["path"]).frames(given.segments("tubularSegments", 64), closed);
    if (closed) frames.back() = frames.front();
    add_pipe(given, list, frames, given.number("radius", 1));
}

}  // namespace

int Parameters::segments(std::string_view key, int fallback, int fewest) const {
    constexpr double kMaxSegments = 4096;
    const double asked = std::clamp<double>(number(key, fallback), fewest, kMaxSegments);
    // A few segments give it its very form, so those are kept.
    return static_cast<int>(std::max(asked * fineness, std::min(asked, 4.0)));
}

bool build_primitive(std::string_view type, const Parameters& given, TriangleList& list) {
    using Builder = std::pair<std::string_view, void (*)(const Parameters&, TriangleList&)>;
    constexpr auto kBuilders = std::to_array<Builder>({{"Plane", add_plane},
                                                       {"Box", add_box},
                                                       {"Circle", add_circle},
                                                       {"Ring", add_ring},
                                                       {"Cylinder", add_cylinder},
                                                       {"Cone", add_cone},
                                                       {"Sphere", add_sphere},
                                                       {"Capsule", add_capsule},
                                                       {"Lathe", add_lathe},
                                                       {"Torus", add_torus},
                                                       {"TorusKnot", add_torus_knot},
                                                       {"Tube", add_tube}});
    const auto builder = std::ranges::find(kBuilders, type, &Builder::first);
    if (builder != kBuilders.end()) builder->second(given, list);
    return builder != kBuilders.end();
}

}  // namespace brazier::quarks
