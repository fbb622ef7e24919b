#pragma once

#include <array>
#include <vector>

#include "formats/quarks/geometry/triangle_list.h"
#include "io/json/json.h"

namespace brazier::quarks {

/// A closed line, whose first point is not given again at its end.
using Contour = std::vector<dvec2>;
/// A point of one of several contours.
struct ContourPoint {
    std::size_t contour = 0, point = 0;
};

/// Fills a clockwise contour but for the anticlockwise holes that follow it, with anticlockwise triangles. Where they
/// cross one another, the fill is rough. `payer` pays for the work, which can grow with the cube of the points.
std::vector<std::array<ContourPoint, 3>> triangulate(const std::vector<Contour>& contours, const Node& payer);

/// Positive if it is anticlockwise.
double signed_area(const Contour& contour);

}  // namespace brazier::quarks
