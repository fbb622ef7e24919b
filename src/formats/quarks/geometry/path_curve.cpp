#include "formats/quarks/geometry/path_curve.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/quarks/javascript/coercion.h"

namespace brazier::quarks {
namespace {

using PointAt = std::function<dvec3(double)>;

constexpr double kStepsPerPoint = 4;
constexpr double kTiny = std::numeric_limits<double>::epsilon();

/// A line is one of two points.
PointAt bezier_curve(const Node& curve, int first, int last) {
    std::array<dvec3, 4> controls{};
    for (int number = first; number <= last; ++number)
        controls[number - first] = read_point(curve[concat("v", number)]);
    return [controls, degree = last - first](double t) {
        auto points = controls;
        for (int left = degree; left > 0; --left) {
            for (int number = 0; number < left; ++number)
                points[number] = glm::mix(points[number], points[number + 1], t);
        }
        return points[0];
    };
}

PointAt ellipse_curve(const Node& curve) {
    const double start = curve["aStartAngle"].number_or(0);
    const double asked = curve["aEndAngle"].number_or(kTurn) - start;
    // Ends that are whole turns apart make one turn.
    double sweep = asked - (kTurn * std::floor(asked / kTurn));
    if (sweep < kTiny) sweep = kTurn;
    if (is_truthy(curve["aClockwise"])) sweep = sweep == kTurn ? -kTurn : sweep - kTurn;
    if (std::abs(asked) < kTiny) sweep = 0;

    const double tilt = curve["aRotation"].number_or(0);
    const dvec3 center(curve["aX"].number_or(0), curve["aY"].number_or(0), 0);
    const dvec3 x = curve["xRadius"].number_or(1) * dvec3(std::cos(tilt), std::sin(tilt), 0);
    const dvec3 y = curve["yRadius"].number_or(1) * dvec3(-std::sin(tilt), std::cos(tilt), 0);
    return [=](double t) { return center + (x * std::cos(start + (t * sweep))) + (y * std::sin(start + (t * sweep))); };
}

/// The cubic between the middle two of four points. Its knots lie apart by their points' distance to the power `alpha`.
dvec3 catmull_rom(const std::array<dvec3, 4>& points, double alpha, double tension, double t) {
    const auto gap = [&](std::size_t first, double if_tiny) {
        const double length = std::pow(glm::distance(points[first], points[first + 1]), alpha);
        return length < 1e-4 ? if_tiny : length;
    };
    const double own = gap(1, 1);
    const auto slope = [&](std::size_t at, double before, double after) {
        const dvec3 sides = ((points[at] - points[at - 1]) / before) + ((points[at + 1] - points[at]) / after);
        return 2 * tension * own * (sides - ((points[at + 1] - points[at - 1]) / (before + after)));
    };
    return glm::mix(points[1], points[2], t * t * (3 - (2 * t))) +
           (t * (1 - t) * ((slope(1, gap(0, own), own) * (1 - t)) - (slope(2, own, gap(2, own)) * t)));
}

/// `points` has one more at each end than the spline passes through.
PointAt spline_through(std::vector<dvec3> points, double alpha, double tension) {
    return [points = std::move(points), alpha, tension](double t) {
        const auto spans = static_cast<double>(points.size() - 3);
        const double span = std::min(std::floor(t * spans), spans - 1);
        std::array<dvec3, 4> near{};
        std::copy_n(points.begin() + static_cast<std::ptrdiff_t>(span), 4, near.begin());
        return catmull_rom(near, alpha, tension, (t * spans) - span);
    };
}

PointAt catmull_rom_curve(const Node& curve, std::vector<dvec3> points) {
    const dvec3 second = points[1];
    const bool closed = is_truthy(curve["closed"]);
    const dvec3 before = closed ? points.back() : (2.0 * points[0]) - second;
    if (closed) points.push_back(points[0]);
    points.push_back(closed ? second : (2.0 * points.back()) - points[points.size() - 2]);
    points.insert(points.begin(), before);
    const std::string_view kind = curve["curveType"].text_or("centripetal");
    if (kind == "catmullrom") return spline_through(std::move(points), 0, curve["tension"].number_or(0.5));
    return spline_through(std::move(points), kind == "chordal" ? 1 : 0.5, 0.5);
}

dvec3 turned_about(dvec3 axis, double radians, dvec3 vector) {
    const dvec3 along = axis * glm::dot(axis, vector);
    return along + ((vector - along) * std::cos(radians)) + (glm::cross(axis, vector) * std::sin(radians));
}

double angle_between(dvec3 a, dvec3 b) { return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)); }

/// It points away from the axis that the curve least follows.
dvec3 first_normal(dvec3 tangent) {
    int least = 0;
    for (int axis = 1; axis < 3; ++axis) least = std::abs(tangent[axis]) <= std::abs(tangent[least]) ? axis : least;
    dvec3 axis(0);
    axis[least] = 1;
    return glm::cross(tangent, unit_or_zero(glm::cross(tangent, axis)));
}

}  // namespace

PathCurve::PathCurve(const Node& curve) : node_(curve) {
    constexpr auto kTypes = std::to_array<std::string_view>(
        {"LineCurve", "LineCurve3", "QuadraticBezierCurve", "QuadraticBezierCurve3", "CubicBezierCurve",
         "CubicBezierCurve3", "EllipseCurve", "ArcCurve", "SplineCurve", "CatmullRomCurve3"});
    const std::string_view type = kTypes[curve["type"].choice(kTypes)];
    if (type.starts_with("Line")) {
        point_at_ = bezier_curve(curve, 1, 2);
        bends_ = 0;
    } else if (type.find("Bezier") != std::string_view::npos) {
        point_at_ = bezier_curve(curve, 0, type.starts_with("Cubic") ? 3 : 2);
    } else if (type == "EllipseCurve" || type == "ArcCurve") {
        point_at_ = ellipse_curve(curve);
        bends_ = 2;
    } else {
        std::vector<dvec3> points;
        for (const Node& point : curve["points"].list(2)) points.push_back(read_point(point));
        if (type == "CatmullRomCurve3") {
            point_at_ = catmull_rom_curve(curve, std::move(points));
            return;
        }
        bends_ = static_cast<double>(points.size());
        points.push_back(points.back());
        points.insert(points.begin(), dvec3(points.front()));
        point_at_ = spline_through(std::move(points), 0, 0.5);
    }
}

std::vector<dvec3> PathCurve::outline(int segments) const {
    const double wanted = std::max(bends_ * segments, 1.0);
    node_.spend(LoadBudget::Of::Steps, kStepsPerPoint * wanted);
    const auto count = static_cast<int>(wanted);
    std::vector<dvec3> points;
    for (int number = 0; number <= count; ++number) points.push_back(point_at_(1.0 * number / count));
    return points;
}

std::vector<double> PathCurve::even_parameters(int segments) const {
    const auto chords = static_cast<int>(std::clamp(node_["arcLengthDivisions"].number_or(200), 1.0, 1e4));
    node_.spend(LoadBudget::Of::Steps, kStepsPerPoint * ((2 * chords) + (4 * segments)));
    std::vector<double> lengths = {0};
    for (int chord = 0; chord < chords; ++chord)
        lengths.push_back(lengths.back() +
                          glm::distance(point_at_(1.0 * chord / chords), point_at_((chord + 1.0) / chords)));

    std::vector<double> parameters;
    int chord = 0;
    for (int segment = 0; segment <= segments; ++segment) {
        const double length = lengths.back() * segment / segments;
        while (chord + 1 < chords && lengths[chord + 1] < length) ++chord;
        const double share = (length - lengths[chord]) / std::max(lengths[chord + 1] - lengths[chord], 1e-300);
        parameters.push_back(std::min((chord + share) / chords, 1.0));
    }
    return parameters;
}

std::vector<PathFrame> PathCurve::frames(int segments, bool closed) const {
    constexpr double kStep = 1e-4;
    std::vector<PathFrame> frames;
    std::vector<dvec3> tangents;
    for (const double t : even_parameters(segments)) {
        const dvec3 tangent = unit_or_zero(point_at_(std::min(t + kStep, 1.0)) - point_at_(std::max(t - kStep, 0.0)));
        const dvec3 normal = frames.empty()
                                 ? first_normal(tangent)
                                 : turned_about(unit_or_zero(glm::cross(tangents.back(), tangent)),
                                                angle_between(tangents.back(), tangent), frames.back().normal);
        frames.push_back({.point = point_at_(t), .normal = normal});
        tangents.push_back(tangent);
    }
    const dvec3 first = frames.front().normal;
    const dvec3 last = frames.back().normal;
    const double twist = angle_between(first, last) * (glm::dot(tangents[0], glm::cross(first, last)) > 0 ? -1 : 1);
    for (int number = 0; number <= segments; ++number) {
        PathFrame& frame = frames[number];
        if (closed) frame.normal = turned_about(tangents[number], twist * number / segments, frame.normal);
        frame.binormal = glm::cross(tangents[number], frame.normal);
    }
    return frames;
}

dvec3 read_point(const Node& point) {
    if (point.is_object()) return {point["x"].number(), point["y"].number(), point["z"].number_or(0)};
    const std::vector<Node> parts = point.list(2);
    return {parts[0].number(), parts[1].number(), parts.size() > 2 ? parts[2].number() : 0};
}

}  // namespace brazier::quarks
