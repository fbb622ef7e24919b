// Flat shapes with holes, and their extrusions. Their UVs are their own coordinates.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/quarks/geometry/builders.h"
#include "formats/quarks/geometry/path_curve.h"
#include "formats/quarks/geometry/triangulate.h"
#include "formats/quarks/javascript/coercion.h"

namespace brazier::quarks {
namespace {

Contour contour_of(const Node& path, int segments, bool clockwise) {
    const auto same = [](dvec2 a, dvec2 b) { return glm::distance(a, b) <= 1e-10 * (glm::length(a) + glm::length(b)); };
    Contour contour;
    for (const Node& curve : path["curves"].list_or_none()) {
        for (const dvec3 point : PathCurve(curve).outline(segments)) {
            if (contour.empty() || !same(contour.back(), dvec2(point))) contour.emplace_back(point);
        }
    }
    if (contour.size() > 1 && same(contour.front(), contour.back())) contour.pop_back();
    if ((signed_area(contour) < 0) != clockwise) std::ranges::reverse(contour);
    return contour;
}

/// As `triangulate` takes them.
std::vector<Contour> contours_of(const Node& shape, int segments) {
    std::vector<Contour> contours = {contour_of(shape, segments, true)};
    for (const Node& hole : shape["holes"].list_or_none()) contours.push_back(contour_of(hole, segments, false));
    return contours;
}

/// About the triangles that fill them, and never fewer.
double triangles_to_fill(const std::vector<Contour>& contours) {
    std::size_t count = 0;
    for (const Contour& contour : contours) count += contour.size() + 2;
    return static_cast<double>(count);
}

/// How a point moves as its contour's edges move 1 to their left. At a sharp corner it stops short.
dvec2 mitre_at(const Contour& contour, std::size_t at) {
    const dvec2 arriving = glm::normalize(contour[at] - contour[(at + contour.size() - 1) % contour.size()]);
    const dvec2 leaving = glm::normalize(contour[(at + 1) % contour.size()] - contour[at]);
    const dvec2 left(-arriving.y - leaving.y, arriving.x + leaving.x);
    const double length = glm::length(left);
    if (!(length > 1e-12)) return arriving * std::numbers::sqrt2;
    return left / length * std::min(2 / length, std::numbers::sqrt2);
}

/// A cross-section of an extrusion: the shape, grown by `outset`, in the plane of a frame.
struct Slice {
    PathFrame frame;
    double outset = 0;
};

std::vector<Slice> slices_of(const Parameters& options) {
    std::vector<Slice> slices;
    if (const Node path = options.node["extrudePath"]) {
        for (const PathFrame& frame : PathCurve(path).frames(options.segments("steps", 1), is_truthy(path["closed"])))
            slices.push_back({.frame = frame});
        return slices;
    }
    const auto add = [&slices](double z, double outset) {
        slices.push_back({.frame = {.point = {0, 0, z}, .normal = {1, 0, 0}, .binormal = {0, 1, 0}}, .outset = outset});
    };
    const double depth = options.number("depth", 1);
    const double thickness = options.number("bevelThickness", 0.2);
    const bool bevelled = is_truthy(options.node["bevelEnabled"], true);
    const double size = bevelled ? options.number("bevelSize", thickness - 0.1) : 0;
    const double offset = bevelled ? options.number("bevelOffset", 0) : 0;
    const int rounds = bevelled ? options.segments("bevelSegments", 3, 0) : 0;
    const auto add_bevel = [&](int round, double z, double outward) {
        const double angle = kTurn / 4 * round / rounds;
        add(z + (outward * thickness * std::cos(angle)), offset + (size * std::sin(angle)));
    };
    for (int round = 0; round < rounds; ++round) add_bevel(round, 0, -1);
    add(0, offset + size);
    add(depth, offset + size);
    for (int round = rounds - 1; round >= 0; --round) add_bevel(round, depth, 1);
    return slices;
}

class Extrusion {
public:
    Extrusion(std::vector<Contour> contours, TriangleList& list) : contours_(std::move(contours)), list_(list) {
        std::erase_if(contours_, [](const Contour& contour) { return contour.size() < 3; });
    }

    void add_lids(const Slice& first, const Slice& last, const Node& payer) {
        std::vector<Contour> lid = contours_;
        for (std::size_t contour = 0; contour < lid.size(); ++contour) {
            for (std::size_t point = 0; point < lid[contour].size(); ++point)
                lid[contour][point] = grown({contour, point}, first);
        }
        const auto from_above = [](dvec3 point) { return dvec2(point); };
        for (const auto& [a, b, c] : triangulate(lid, payer)) {
            add_flat({place(c, first), place(b, first), place(a, first)}, from_above);
            add_flat({place(a, last), place(b, last), place(c, last)}, from_above);
        }
    }

    void add_walls(const Slice& near, const Slice& far) {
        for (std::size_t contour = 0; contour < contours_.size(); ++contour) {
            for (std::size_t point = 0; point < contours_[contour].size(); ++point) {
                const ContourPoint start{contour, (point + 1) % contours_[contour].size()};
                const ContourPoint end{contour, point};
                const dvec3 edge = glm::abs(place(end, near) - place(start, near));
                const auto from_the_side = [axis = edge.y < edge.x ? 0 : 1](dvec3 at) {
                    return dvec2(at[axis], 1 - at.z);
                };
                add_flat({place(start, near), place(end, near), place(start, far)}, from_the_side);
                add_flat({place(end, near), place(end, far), place(start, far)}, from_the_side);
            }
        }
    }

private:
    [[nodiscard]] dvec2 grown(ContourPoint at, const Slice& slice) const {
        const Contour& contour = contours_[at.contour];
        return slice.outset == 0 ? contour[at.point] : contour[at.point] + (mitre_at(contour, at.point) * slice.outset);
    }

    [[nodiscard]] dvec3 place(ContourPoint at, const Slice& slice) const {
        const dvec2 flat = grown(at, slice);
        return slice.frame.point + (slice.frame.normal * flat.x) + (slice.frame.binormal * flat.y);
    }

    void add_flat(const std::array<dvec3, 3>& points, const std::function<dvec2(dvec3)>& uv_of) {
        const dvec3 normal = unit_or_zero(glm::cross(points[1] - points[0], points[2] - points[0]));
        const auto vertex = [&](dvec3 point) {
            return Vertex{.position = point, .normal = normal, .uv = uv_of(point)};
        };
        list_.add({vertex(points[0]), vertex(points[1]), vertex(points[2])});
    }

    std::vector<Contour> contours_;
    TriangleList& list_;
};

}  // namespace

void build_shapes(const std::vector<Node>& shapes, const Parameters& given, TriangleList& list) {
    for (const Node& shape : shapes) {
        const std::vector<Contour> contours = contours_of(shape, given.segments("curveSegments", 12));
        if (!list.has_room_for(triangles_to_fill(contours))) return;
        std::vector<std::size_t> firsts;
        for (const Contour& contour : contours) {
            firsts.push_back(list.vertices.size());
            for (const dvec2 point : contour)
                list.vertices.push_back({.position = dvec3(point, 0), .normal = {0, 0, 1}, .uv = point});
        }
        for (const auto& [a, b, c] : triangulate(contours, shape))
            list.connect(firsts[a.contour] + a.point, firsts[b.contour] + b.point, firsts[c.contour] + c.point);
    }
}

void build_extrusions(const std::vector<Node>& shapes, const Parameters& options, TriangleList& list) {
    const std::vector<Slice> slices = slices_of(options);
    for (const Node& shape : shapes) {
        std::vector<Contour> contours = contours_of(shape, options.segments("curveSegments", 12));
        if (contours.front().size() < 3) continue;
        if (!list.has_room_for(2 * triangles_to_fill(contours) * static_cast<double>(slices.size()))) return;
        Extrusion extrusion(std::move(contours), list);
        extrusion.add_lids(slices.front(), slices.back(), shape);
        for (std::size_t far = 1; far < slices.size(); ++far) extrusion.add_walls(slices[far - 1], slices[far]);
    }
}

}  // namespace brazier::quarks
