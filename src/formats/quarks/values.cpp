// three.quarks's generators as values and colours.
#include <algorithm>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr std::size_t kMaxKeys = 1024;

Out with_domain(Out curve, std::string_view over) {
    if (!over.empty()) curve["over"] = over;
    return curve;
}

/// Flattens nested sums or products.
Out join(const char* kind, const Out& a, const Out& b) {
    Out terms = Out::array();
    for (const Out* part : {&a, &b}) {
        for (const Out& term : part->contains(kind) ? (*part)[kind] : Out::array({*part})) terms.push_back(term);
    }
    return {{kind, terms}};
}

Out bezier(const Node& generator, std::string_view over) {
    Out pieces = Out::array();
    for (const Node& piece : generator["functions"].list(0, kMaxKeys)) {
        const Node heights = piece["function"];
        Out row = Out::array({as_float(std::min(piece["start"].number(), 1.0))});
        for (const char* point : {"p0", "p1", "p2", "p3"}) row.push_back(as_float(heights[point].number()));
        // A piece that the next one starts before has no span, and is never used.
        while (!pieces.empty() && pieces.back()[0] > row[0]) pieces.erase(pieces.size() - 1);
        pieces.push_back(row);
    }
    if (pieces.empty()) return 0;
    if (pieces[0][0] > 0)
        pieces.insert(pieces.begin(), Out::array({0, 0, 0, 0, 0}));  // It is zero before its first piece.
    return with_domain({{"bezier", pieces}}, over);
}

Out rgba(const Node& color) {
    return Out::array({as_float(color["r"].number()), as_float(color["g"].number()), as_float(color["b"].number()),
                       as_float(color["a"].number_or(1))});
}

Out gradient_of(const Out& keys, std::string_view over) {
    if (keys.empty()) return "#ffffff";
    std::multimap<double, const Out*> by_place;
    for (const Out& key : keys) by_place.emplace(key[0].get<double>(), &key);
    Out sorted = Out::array();
    for (const auto& [place, key] : by_place) sorted.push_back(*key);
    return with_domain({{"gradient", sorted}}, over);
}

Out gradient(const Node& generator, std::string_view over) {
    Out keys = Out::array();
    if (const Node old_pieces = generator["functions"]) {
        const auto pieces = old_pieces.list(0, kMaxKeys);
        for (const Node& piece : pieces)
            keys.push_back(Out::array({as_float(piece["start"].number()), rgba(piece["function"]["a"])}));
        if (!pieces.empty()) keys.push_back(Out::array({1, rgba(pieces.back()["function"]["b"])}));
        return gradient_of(keys, over);
    }
    Out alphas = Out::array();
    for (const Node& key : generator["color"]["keys"].list(0, kMaxKeys)) {
        keys.push_back(Out::array({as_float(key["pos"].number()), rgba(key["value"])}));
        keys.back()[1].erase(3);
    }
    for (const Node& key : generator["alpha"]["keys"].list(0, kMaxKeys)) {
        alphas.push_back(Out::array({as_float(key["pos"].number()), Out::array({1, 1, 1, as_float(key["value"].number())})}));
    }
    return {{"product", Out::array({gradient_of(keys, over), gradient_of(alphas, over)})}};
}

}  // namespace

double as_float(double number) { return shortest_decimal(static_cast<float>(number)) + 0.0; }

Out list_of(vec3 vector) { return Out::array({as_float(vector.x), as_float(vector.y), as_float(vector.z)}); }

vec3 read_vector(const Node& node, vec3 fallback) {
    if (!node) return fallback;
    const auto items = node.list(3, 4);
    return {items[0].number(), items[1].number(), items[2].number()};
}

double mean(const Node& generator) {
    if (!generator.is_object()) return generator.number_or(0);
    const std::string_view type = generator["type"].text();
    if (type == "IntervalValue") return (generator["a"].number() + generator["b"].number()) / 2;
    if (type != "PiecewiseBezier") return generator["value"].number_or(0);
    const auto pieces = generator["functions"].list(0, kMaxKeys);
    double sum = 0;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        const double span =
            (at + 1 < pieces.size() ? pieces[at + 1]["start"].number() : 1) - pieces[at]["start"].number();
        for (const char* point : {"p0", "p1", "p2", "p3"}) sum += span * pieces[at]["function"][point].number() / 4;
    }
    return sum;
}

double bezier_at(const Node& generator, double x) {
    const auto pieces = generator["functions"].list(0, kMaxKeys);
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        const double start = pieces[at]["start"].number();
        const double end = at + 1 < pieces.size() ? pieces[at + 1]["start"].number() : 1;
        if (x < start || x >= end) continue;
        const double w = (x - start) / (end - start);
        const auto height = [&](const char* point) { return pieces[at]["function"][point].number(); };
        const double middle = std::lerp(height("p1"), height("p2"), w);
        return std::lerp(std::lerp(std::lerp(height("p0"), height("p1"), w), middle, w),
                         std::lerp(middle, std::lerp(height("p2"), height("p3"), w), w), w);
    }
    return 0;
}

Out times(const Out& a, const Out& b) {
    if (a.is_number() && b.is_number()) return as_float(a.get<double>() * b.get<double>());
    if (a.is_number()) return times(b, a);
    if (b == 0) return 0;
    if (b == 1) return a;
    if (a.is_array() && a.size() == 2 && b.is_number()) return Out::array({times(a[0], b), times(a[1], b)});
    return join("product", a, b);
}

Out plus(const Out& a, const Out& b) {
    if (a.is_null() || a == 0) return b;
    if (b == 0) return a;
    return a.is_number() && b.is_number() ? Out(as_float(a.get<double>() + b.get<double>())) : join("sum", a, b);
}

Out value(SystemImport& to, const Node& generator, std::string_view over) {
    if (!generator) return 0;
    if (generator.is_number()) return as_float(generator.number());
    const std::string_view type = generator["type"].text();
    if (type == "ConstantValue") return as_float(generator["value"].number_or(0));
    if (type == "PiecewiseBezier") {
        Out curve = bezier(generator, over);
        to.pay_for(curve);
        return curve;
    }
    if (type == "IntervalValue") {
        const auto [low, high] = std::minmax({as_float(generator["a"].number()), as_float(generator["b"].number())});
        return low == high ? Out(low) : Out::array({low, high});
    }
    to.warn("the value type ", in_quotes(type), " is not known, and counts as 0");
    return 0;
}

Out color(SystemImport& to, const Node& generator, std::string_view over) {
    const std::string_view type = generator["type"].text();
    if (type == "ConstantColor") return rgba(generator["color"]);
    if (type == "Gradient") return gradient(generator, over);
    if (type == "ColorRange" || type == "RandomColor")
        return {{"between", Out::array({rgba(generator["a"]), rgba(generator["b"])})}};
    if (type == "RandomColorBetweenGradient") {
        return {
            {"between", Out::array({gradient(generator["gradient1"], over), gradient(generator["gradient2"], over)})}};
    }
    to.warn("the colour type ", in_quotes(type), " is not known, and counts as white");
    return "#ffffff";
}

}  // namespace brazier::quarks
