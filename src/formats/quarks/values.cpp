// three.quarks's generators as values and colours.
#include <algorithm>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr std::size_t kMaxKeys = 1024;

Json with_domain(Json curve, std::string_view over) {
    if (!over.empty()) curve["over"] = over;
    return curve;
}

/// Flattens nested sums or products.
Json join(const char* kind, const Json& a, const Json& b) {
    Json terms = Json::list();
    for (const Json* part : {&a, &b}) {
        const Json own = part->contains(kind) ? (*part)[kind] : Json::list({*part});
        for (const Json& term : own.items()) terms.push_back(term);
    }
    return {{kind, terms}};
}

Json bezier(const Node& generator, std::string_view over) {
    Json pieces = Json::list();
    for (const Node& piece : generator["functions"].list(0, kMaxKeys)) {
        const Node heights = piece["function"];
        Json row = Json::list({as_float(std::min(piece["start"].number(), 1.0))});
        for (const char* point : {"p0", "p1", "p2", "p3"}) row.push_back(as_float(heights[point].number()));
        // A piece that the next one starts before has no span, and is never used.
        while (!pieces.items().empty() && pieces.items().back()[0].number() > row[0].number())
            pieces.items().pop_back();
        pieces.push_back(row);
    }
    if (pieces.items().empty()) return 0;
    if (pieces[0][0].number() > 0)
        pieces.items().insert(pieces.items().begin(),
                              Json::list({0, 0, 0, 0, 0}));  // It is zero before its first piece.
    return with_domain({{"bezier", pieces}}, over);
}

Json rgba(SystemImport& to, const Node& color, bool has_alpha = true) {
    const auto channel = [&color](const char* key) { return as_float(color.present()[key].number_or(0)); };
    Json channels = Json::list({channel("r"), channel("g"), channel("b")});
    if (has_alpha) channels.push_back(color["a"] || color["a"].is_null() ? channel("a") : 1.0);
    const std::optional<std::string> name = to.live.name_for(color, "#ffffff");
    return name ? Json(*name) : channels;
}

Json gradient_of(const Json& keys, std::string_view over) {
    if (keys.items().empty()) return "#ffffff";
    std::multimap<double, const Json*> by_place;
    for (const Json& key : keys.items()) by_place.emplace(key[0].number(), &key);
    Json sorted = Json::list();
    for (const auto& [place, key] : by_place) sorted.push_back(*key);
    return with_domain({{"gradient", sorted}}, over);
}

Json gradient(SystemImport& to, const Node& generator, std::string_view over) {
    Json keys = Json::list();
    if (const Node old_pieces = generator["functions"]) {
        const auto pieces = old_pieces.list(0, kMaxKeys);
        for (const Node& piece : pieces)
            keys.push_back(Json::list({as_float(piece["start"].number()), rgba(to, piece["function"]["a"])}));
        if (!pieces.empty()) keys.push_back(Json::list({1, rgba(to, pieces.back()["function"]["b"])}));
        return gradient_of(keys, over);
    }
    Json alphas = Json::list();
    for (const Node& key : generator["color"]["keys"].list(0, kMaxKeys)) {
        keys.push_back(Json::list({as_float(key["pos"].number()), rgba(to, key["value"], false)}));
    }
    for (const Node& key : generator["alpha"]["keys"].list(0, kMaxKeys)) {
        alphas.push_back(Json::list({as_float(key["pos"].number()), Json::list({1, 1, 1, scalar(to, key["value"])})}));
    }
    return {{"product", Json::list({gradient_of(keys, over), gradient_of(alphas, over)})}};
}

}  // namespace

std::string_view type_of(const Node& node) { return node.is_object() ? node["type"].text_or("") : ""; }

Interval range_of(const Node& generator) {
    const std::string_view type = type_of(generator);
    if (type == "IntervalValue") return Interval::between(generator["a"].number(), generator["b"].number());
    if (type != "PiecewiseBezier") return Interval::exactly(mean(generator));
    Interval heights{};
    for (const Node& piece : generator["functions"].list(0, kMaxKeys)) {
        for (const char* point : {"p0", "p1", "p2", "p3"})
            heights = hull(heights, Interval::exactly(piece["function"][point].number()));
    }
    return heights;
}

Interval reach_of(const SystemImport& to, const Node& generator) {
    return to.live.any_within(generator) ? Interval::between(-Node::kLargest, Node::kLargest) : range_of(generator);
}

Json held_within(Json value, Interval range, double low, double high) {
    if (value.is_number()) return std::clamp(value.number(), low, high);
    if (range.high >= low && range.high <= high) return value;
    return {{"curve", Json::list({Json::list({low, low}), Json::list({high, high})})}, {"over", std::move(value)}};
}

double mean(const Node& generator) {
    if (!generator.is_object()) return generator.number_or(0);
    const std::string_view type = type_of(generator);
    if (type == "IntervalValue") return (generator["a"].number() + generator["b"].number()) / 2;
    if (type != "PiecewiseBezier") return type == "ConstantValue" ? generator["value"].number_or(0) : 0;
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

Json times(const Json& a, const Json& b) {
    if (a.is_number() && b.is_number()) return as_float(a.number() * b.number());
    if (a.is_number()) return times(b, a);
    if (b == 0) return 0;
    if (b == 1) return a;
    if (a.is_list() && a.items().size() == 2 && b.is_number()) return Json::list({times(a[0], b), times(a[1], b)});
    return join("product", a, b);
}

Json plus(const Json& a, const Json& b) {
    if (a.is_null() || a == 0) return b;
    if (b == 0) return a;
    return a.is_number() && b.is_number() ? Json(as_float(a.number() + b.number())) : join("sum", a, b);
}

Json reciprocal(const Json& scale) {
    return scale.is_text() ? Json("1 / " + scale.text()) : Json(as_float(1 / std::max(scale.number(), 1e-6)));
}

Json scalar(SystemImport& to, const Node& number, std::optional<double> fallback) {
    const Json given = as_float(fallback ? number.number_or(*fallback) : number.number());
    const std::optional<std::string> name = to.live.name_for(number, given);
    return name ? Json(*name) : given;
}

std::string term(SystemImport& to, const Node& number, double fallback) {
    const Json given = scalar(to, number, fallback);
    return given.is_text() ? given.text() : concat(number.number_or(fallback));
}

Json value(SystemImport& to, const Node& generator, std::string_view over) {
    if (!generator) return 0;
    if (!generator.is_object()) return as_float(generator.number());
    const std::string_view type = type_of(generator);
    if (type == "ConstantValue") return scalar(to, generator["value"], 0);
    if (type == "PiecewiseBezier") {
        Json curve = bezier(generator, over);
        to.pay_for(curve);
        return curve;
    }
    if (type == "IntervalValue" && to.live.any_within(generator))
        return Json::list({scalar(to, generator["a"]), scalar(to, generator["b"])});
    if (type == "IntervalValue") {
        const auto [low, high] = std::minmax({as_float(generator["a"].number()), as_float(generator["b"].number())});
        return low == high ? Json(low) : Json::list({low, high});
    }
    to.warn("the value type ", in_quotes(type), " is not known, and counts as 0");
    return 0;
}

Json color(SystemImport& to, const Node& generator, std::string_view over) {
    const std::string_view type = generator ? type_of(generator) : generator["type"].text();  // That refuses it.
    if (type == "ConstantColor") return rgba(to, generator["color"]);
    if (type == "Gradient") return gradient(to, generator, over);
    if (type == "ColorRange" || type == "RandomColor")
        return {{"between", Json::list({rgba(to, generator["a"]), rgba(to, generator["b"])})}};
    if (type == "RandomColorBetweenGradient") {
        return {{"between",
                 Json::list({gradient(to, generator["gradient1"], over), gradient(to, generator["gradient2"], over)})}};
    }
    to.warn("the colour type ", in_quotes(type), " is not known, and counts as white");
    return "#ffffff";
}

}  // namespace brazier::quarks
