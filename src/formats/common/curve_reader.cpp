#include "formats/common/curve_reader.h"

#include <algorithm>

#include "core/easing.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxKeys = 1024;
/// As a share of the distance that an easing covers.
constexpr double kEasingTolerance = 2e-4;
constexpr double kStepsPerFittedPiece = 24;

/// A key or a piece, whose first item is `x`.
struct Row {
    double x = 0;
    std::vector<Node> items;

    [[nodiscard]] const Node& operator[](std::size_t place) const { return items[place]; }
    [[nodiscard]] std::size_t size() const { return items.size(); }
};

/// Rows whose `x` does not fall.
std::vector<Row> read_rows(const Node& node, std::size_t min, std::size_t max, double last_x = Node::kLargest) {
    std::vector<Row> rows;
    double previous = -Node::kLargest;
    for (const Node& item : node.list(1, kMaxKeys)) {
        std::vector<Node> items = item.list(min, max);
        const double x = items[0].number(-Node::kLargest, last_x);
        if (x < previous && !Node::is_rounding_of(x, previous)) {
            items[0].refuse("keys must be in order, and ", to_text_beside(x, previous), " comes after ",
                            to_text_beside(previous, x));
        }
        previous = std::max(x, previous);
        rows.push_back({.x = previous, .items = std::move(items)});
    }
    return rows;
}

void add_eased(Curve& curve, double start, double end, double from, double to, const Node& name) {
    const auto easing = Easing::named(name.text());
    if (!easing) {
        const std::vector<std::string> names = Easing::names();
        name.refuse("there is no easing ", in_quotes(name.text()), "; ",
                    suggest(name.text(), std::vector<std::string_view>(names.begin(), names.end())));
    }
    if (from == to || start == end) {
        curve.add_line(start, end, from, to);
    } else {
        const std::size_t before = curve.pieces().size();
        curve.add_fitted(
            start, end, [&](double u) { return from + ((to - from) * (*easing)(u)); },
            kEasingTolerance * std::abs(to - from));
        name.spend(LoadBudget::Of::Steps, kStepsPerFittedPiece * static_cast<double>(curve.pieces().size() - before));
    }
}

}  // namespace

Curve read_keys(const Node& keys, const std::function<double(std::size_t, const Node&)>& height) {
    const std::vector<Row> rows = read_rows(keys, 2, 3);
    if (rows.front().size() == 3)
        rows.front()[2].refuse("an easing leads into its key, so the first key can have none");
    Curve curve;
    for (std::size_t key = rows.size() > 1 ? 1 : 0; key < rows.size(); ++key) {
        const std::size_t before = std::max<std::size_t>(key, 1) - 1;
        const double start = rows[before].x;
        const double from = height(before, rows[before][1]);
        const Row& row = rows[key];
        if (row.size() == 3) {
            add_eased(curve, start, row.x, from, height(key, row[1]), row[2]);
        } else {
            curve.add_line(start, row.x, from, height(key, row[1]));
        }
    }
    return curve;
}

Curve read_hermite(const Node& keys) {
    const std::vector<Row> rows = read_rows(keys, 2, 4);
    Curve curve;
    for (std::size_t key = rows.size() > 1 ? 1 : 0; key < rows.size(); ++key) {
        const Row& before = rows[std::max<std::size_t>(key, 1) - 1];
        const Row& row = rows[key];
        const double slope_out = before.size() > 2 ? before.items.back().number() : 0;
        const double slope_in = row.size() > 2 ? row[2].number() : 0;
        curve.add_hermite(before.x, row.x, before[1].number(), row[1].number(), slope_out, slope_in);
    }
    return curve;
}

Curve read_bezier(const Node& pieces) {
    const std::vector<Row> rows = read_rows(pieces, 5, 5, 1);
    Curve curve;
    for (std::size_t piece = 0; piece < rows.size(); ++piece) {
        const Row& row = rows[piece];
        const double end = piece + 1 < rows.size() ? rows[piece + 1].x : 1;
        curve.add_bezier(row.x, end, {row[1].number(), row[2].number(), row[3].number(), row[4].number()});
    }
    return curve;
}

Curve read_easing(const Node& name) {
    Curve curve;
    add_eased(curve, 0, 1, 0, 1, name);
    return curve;
}

}  // namespace brazier
