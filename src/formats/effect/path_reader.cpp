#include "formats/effect/path_reader.h"

#include "core/hash.h"
#include "formats/common/values.h"

namespace brazier {

Vector read_path(Fields& fields, const std::optional<Expr>& along) {
    constexpr std::size_t kMaxPoints = 1024;
    const Node list = fields["points"];
    const bool is_closed = fields["closed"].boolean_or(false);
    const bool is_smooth = fields["smooth"].boolean_or(false);
    std::vector<vec3> points;
    std::vector<double> metres;
    const auto add = [&](vec3 point) {
        if (!points.empty() && glm::distance(point, points.back()) < 1e-6F) return;
        metres.push_back(points.empty() ? 0 : metres.back() + glm::distance(point, points.back()));
        points.push_back(point);
    };
    for (const Node& item : list.list(2, kMaxPoints)) add(read_numbers<3>(item));
    if (is_closed) add(points.front());
    if (points.size() < 2) list.refuse("a path needs two points that differ");

    // For each share of the length. It points from the point before to the one after.
    const std::size_t last = points.size() - 1;
    const auto tangent = [&](std::size_t point) {
        const std::size_t wrapped = is_closed ? last - 1 : 0;
        const std::size_t unwrapped = is_closed ? 1 : last;
        const vec3 before = points[point > 0 ? point - 1 : wrapped];
        const vec3 after = points[point < last ? point + 1 : unwrapped];
        const float span = glm::distance(before, points[point]) + glm::distance(points[point], after);
        return (after - before) * (static_cast<float>(metres.back()) / span);
    };
    const Expr share = along.value_or(Expr::input(Op::Random, hash_text(list.path())));
    Vector place;
    for (int axis = 0; axis < 3; ++axis) {
        Curve curve;
        for (std::size_t point = 0; point < last; ++point) {
            const auto [start, end] = std::pair(metres[point] / metres.back(), metres[point + 1] / metres.back());
            const auto [from, to] = std::pair(points[point][axis], points[point + 1][axis]);
            if (is_smooth) {
                curve.add_hermite(start, end, from, to, tangent(point)[axis], tangent(point + 1)[axis]);
            } else {
                curve.add_line(start, end, from, to);
            }
        }
        place[axis] = Expr::curve(std::move(curve), is_closed ? Expr::unary(Op::Fract, share) : share);
    }
    return place;
}

}  // namespace brazier
