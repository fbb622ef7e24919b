// three.js's curves, which tubes follow and the outlines of shapes are made of.
#pragma once

#include <functional>
#include <vector>

#include "formats/quarks/geometry/triangle_list.h"
#include "io/json/json.h"

namespace brazier::quarks {

/// A point of a curve, and two unit vectors across the curve there.
struct PathFrame {
    dvec3 point{}, normal{}, binormal{};
};

class PathCurve {
public:
    explicit PathCurve(const Node& curve);

    /// Points along it, both ends included, for an outline whose `curveSegments` is `segments`.
    [[nodiscard]] std::vector<dvec3> outline(int segments) const;
    /// At both ends of each of `segments` equal lengths. They twist as little as they can, or if it is `closed`, so
    /// that the last meets the first.
    [[nodiscard]] std::vector<PathFrame> frames(int segments, bool closed) const;

private:
    /// The values of its parameter that divide it into equal lengths.
    [[nodiscard]] std::vector<double> even_parameters(int segments) const;

    Node node_;
    std::function<dvec3(double)> point_at_;  ///< Its parameter runs from 0 to 1.
    double bends_ = 1;  ///< It takes this many times an outline's segments. A line takes one in all.
};

/// From a list of two or three numbers, or an object with x, y and perhaps z.
dvec3 read_point(const Node& point);

}  // namespace brazier::quarks
