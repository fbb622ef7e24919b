// Ear clipping. Each hole is first joined to the outline by a cut of no width, which leaves one polygon.
#include "formats/quarks/geometry/triangulate.h"

#include <algorithm>
#include <utility>

#include "core/heap_sort.h"

namespace brazier::quarks {
namespace {

constexpr double kStepsPerTest = 0.2;

struct PolygonCorner {
    dvec2 place{};
    ContourPoint source;
};

/// Its inside is on its left.
using Polygon = std::vector<PolygonCorner>;

/// Positive if the way from `a` through `b` to `c` turns left.
double bend(dvec2 a, dvec2 b, dvec2 c) { return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x)); }

std::array<dvec2, 3> around(const Polygon& polygon, std::size_t at) {
    return {polygon[(at + polygon.size() - 1) % polygon.size()].place, polygon[at].place,
            polygon[(at + 1) % polygon.size()].place};
}

/// Whether the way from a corner to `target` begins inside the polygon.
bool opens_toward(const Polygon& polygon, std::size_t at, dvec2 target) {
    const auto [before, here, after] = around(polygon, at);
    const bool left_of_arrival = bend(before, here, target) >= 0;
    const bool left_of_departure = bend(here, after, target) >= 0;
    return bend(before, here, after) > 0 ? left_of_arrival && left_of_departure : left_of_arrival || left_of_departure;
}

bool crosses_an_edge(const Polygon& polygon, dvec2 from, dvec2 to) {
    dvec2 last = polygon.back().place;
    for (const PolygonCorner& corner : polygon) {
        const dvec2 start = std::exchange(last, corner.place);
        if (bend(from, to, start) * bend(from, to, last) < 0 && bend(start, last, from) * bend(start, last, to) < 0)
            return true;
    }
    return false;
}

/// Cuts from the hole's first corner, which is its rightmost, to the nearest corner in sight on its right. Holes are
/// joined from the right, so no other one is in the way. One that lies outside finds no corner, and is left out.
void join_hole(Polygon& polygon, const Polygon& hole, const Node& payer) {
    const dvec2 from = hole.front().place;
    std::vector<std::pair<double, std::size_t>> by_distance;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        if (polygon[at].place.x >= from.x && opens_toward(polygon, at, from))
            by_distance.emplace_back(glm::distance(from, polygon[at].place), at);
    }
    payer.spend(LoadBudget::Of::Steps, static_cast<double>(polygon.size()));
    heap_sort(by_distance);
    for (const auto& [distance, at] : by_distance) {
        payer.spend(LoadBudget::Of::Steps, kStepsPerTest * static_cast<double>(polygon.size()));
        if (crosses_an_edge(polygon, from, polygon[at].place)) continue;
        Polygon detour = hole;
        detour.push_back(hole.front());
        detour.push_back(polygon[at]);
        polygon.insert(polygon.begin() + static_cast<std::ptrdiff_t>(at) + 1, detour.begin(), detour.end());
        return;
    }
}

/// Whether the triangle at a corner can be cut off: it turns left and holds no other corner, or has no area.
bool is_ear(const Polygon& polygon, std::size_t at) {
    const std::array ear = around(polygon, at);
    if (const double turning = bend(ear[0], ear[1], ear[2]); turning <= 0) return turning == 0;
    return std::ranges::none_of(polygon, [&ear](const PolygonCorner& corner) {
        const dvec2 point = corner.place;
        return bend(ear[2], ear[0], point) >= 0 && bend(ear[0], ear[1], point) >= 0 &&
               bend(ear[1], ear[2], point) >= 0 && std::ranges::find(ear, point) == ear.end();
    });
}

Polygon joined(const std::vector<Contour>& contours, const Node& payer) {
    const auto right = [](const PolygonCorner& corner) { return corner.place.x; };
    std::vector<Polygon> polygons;
    std::vector<std::pair<double, std::size_t>> holes;
    for (std::size_t contour = 0; contour < contours.size(); ++contour) {
        Polygon& polygon = polygons.emplace_back();
        for (std::size_t point = contours[contour].size(); point-- > 0;)
            polygon.push_back({.place = contours[contour][point], .source = {.contour = contour, .point = point}});
        if (contour == 0 || polygon.size() < 3) continue;
        std::ranges::rotate(polygon, std::ranges::max_element(polygon, {}, right));
        holes.emplace_back(-right(polygon.front()), contour);
    }
    heap_sort(holes);
    for (const auto& [leftness, hole] : holes) join_hole(polygons.front(), polygons[hole], payer);
    return std::move(polygons.front());
}

}  // namespace

std::vector<std::array<ContourPoint, 3>> triangulate(const std::vector<Contour>& contours, const Node& payer) {
    Polygon polygon = joined(contours, payer);
    std::vector<std::array<ContourPoint, 3>> triangles;
    std::size_t at = 0;
    std::size_t passed_over = 0;
    while (polygon.size() >= 3) {
        const std::size_t size = polygon.size();
        at %= size;
        const auto [before, here, after] = around(polygon, at);
        const double turning = bend(before, here, after);
        payer.spend(LoadBudget::Of::Steps, turning < 0 ? 1 : kStepsPerTest * static_cast<double>(size));
        // A polygon that crosses itself may have no ear, and must lose a corner all the same.
        if (!is_ear(polygon, at) && ++passed_over <= size) {
            ++at;
            continue;
        }
        if (turning > 0)
            triangles.push_back(
                {polygon[(at + size - 1) % size].source, polygon[at].source, polygon[(at + 1) % size].source});
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(at));
        ++at;  // Passing over the next corner keeps the triangles from being one fan of slivers.
        passed_over = 0;
    }
    return triangles;
}

double signed_area(const Contour& contour) {
    double twice = 0;
    for (std::size_t at = 2; at < contour.size(); ++at) twice += bend(contour[0], contour[at - 1], contour[at]);
    return twice / 2;
}

}  // namespace brazier::quarks
