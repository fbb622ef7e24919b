#include "formats/effect/value_reader.h"

#include <algorithm>

#include "core/hash.h"
#include "formats/common/curve_reader.h"
#include "formats/common/values.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxTerms = 64;

/// Each place in the file draws its own number, whatever is added or removed elsewhere.
Expr draw(const Node& node) { return Expr::input(Op::Random, hash_text(node.path())); }

template <class Combine>
Rgba each_channel(Combine combine) {
    return {combine(0), combine(1), combine(2), combine(3)};
}

}  // namespace

ValueReader::ValueReader(const std::vector<ParameterModel>& parameters) {
    for (std::uint32_t number = 0; number < parameters.size(); ++number) {
        const ParameterModel& parameter = parameters[number];
        const Op input = parameter.at_birth ? Op::BirthParameter : Op::Parameter;
        bind(parameter,
             each_channel([&](std::uint32_t channel) { return Expr::input(input, (4 * number) + channel); }));
    }
}

void ValueReader::bind(const ParameterModel& parameter, const Rgba& channels) {
    switch (parameter.kind) {
        case ParameterModel::Kind::NumberValue: names_[parameter.name] = channels[0]; break;
        case ParameterModel::Kind::ColorValue: colors_[parameter.name] = channels; break;
        case ParameterModel::Kind::VectorValue:
            vectors_[parameter.name] = {channels[0], channels[1], channels[2]};
            for (int axis = 0; axis < 3; ++axis) names_[parameter.name + '.' + "xyz"[axis]] = channels[axis];
    }
}

void ValueReader::set_delay(double seconds) {
    delay_ = seconds;
    if (seconds == 0) return;
    for (const auto& [name, op] : {std::pair("time", Op::Time), {"bornAt", Op::BirthTime}, {"clock", Op::Clock}}) {
        if (names_.try_emplace(name, Expr::input(op) - seconds).second) delayed_.emplace(name);
    }
}

void ValueReader::define(std::string_view name, const Node& node) {
    if (delayed_.erase(std::string(name)) > 0) names_.erase(std::string(name));
    check_new_name(node, name, names_);
    Expr value = any_value(node, Op::Progress);
    names_[std::string(name)] = std::move(value);
}

Expr ValueReader::value(const Node& node, Op over) const {
    Expr result = any_value(node, over);
    if (result.uses(Op::Clock)) {
        node.refuse(
            "clock grows without end, so it can stand only as a number times clock, added to the rest of a sin, cos, "
            "fract or mod; or use age or cycle");
    }
    return result;
}

Expr ValueReader::any_value(const Node& node, Op over) const {
    if (node.is_text()) return read_formula(node, names_);
    if (node.is_object()) return checked(node, compound(node, over));
    if (!node.is_list()) return node.number();
    const auto ends = node.list();
    if (ends.size() != 2) node.refuse("a range must be [least, most], and this has ", ends.size(), " items");
    return checked(node, mix(any_value(ends[0], over), any_value(ends[1], over), draw(node)));
}

Expr ValueReader::domain(Fields& fields, Op over) const {
    const Node node = fields["over"];
    return node ? any_value(node, over) : Expr::input(over);
}

Expr ValueReader::compound(const Node& node, Op over) const {
    constexpr auto kForms = std::to_array<std::string_view>({"curve", "hermite", "bezier", "ease", "sum", "product"});
    const std::string_view form = node.form(kForms);
    Fields fields(node);
    const Node body = fields[form];
    Expr result = form == "product" ? 1 : 0;
    if (form == "sum" || form == "product") {
        for (const Node& term : body.list(1, kMaxTerms))
            result = Expr::binary(form == "sum" ? Op::Add : Op::Multiply, result, any_value(term, over));
    } else if (form == "ease") {
        const Node from = fields["from"];
        const Node to = fields["to"];
        result = mix(from ? any_value(from, over) : 0, to ? any_value(to, over) : 1,
                     Expr::curve(read_easing(body), domain(fields, over)));
    } else if (form == "curve") {
        const auto number = [](std::size_t /*key*/, const Node& value) { return value.number(); };
        result = Expr::curve(read_keys(body, number), domain(fields, over));
    } else {
        result = Expr::curve(form == "hermite" ? read_hermite(body) : read_bezier(body), domain(fields, over));
    }
    fields.refuse_unknown();
    return result;
}

bool ValueReader::is_vector(const Node& node) const {
    return node.is_text() ? vectors_.contains(node.text()) : node.is_list() && node.list().size() == 3;
}

Vector ValueReader::vector(const Node& node, Op over) const {
    if (node.is_text()) {
        if (const auto parameter = vectors_.find(node.text()); parameter != vectors_.end()) return parameter->second;
        std::vector<std::string_view> known;
        known.reserve(vectors_.size());
        for (const auto& entry : vectors_) known.emplace_back(entry.first);
        node.refuse(in_quotes(node.text()), " is no vector parameter; ",
                    known.empty() ? "a vector of its own is written [x, y, z]" : suggest(node.text(), known));
    }
    const auto axes = node.list(3, 3);
    return {value(axes[0], over), value(axes[1], over), value(axes[2], over)};
}

Vector ValueReader::place(const Node& node, Op over) const {
    Vector place = vector(node, over);
    for (Expr& axis : place) {
        if (node.is_text() && !axis.constant()) axis = axis * (1 / scale_);
    }
    return place;
}

Rgba ValueReader::color(const Node& node) const {
    if (node.is_object()) {
        Rgba result = compound_color(node);
        for (const Expr& channel : result) {
            if (checked(node, channel).uses(Op::Clock))
                node.refuse("a gradient cannot run over the clock itself; use fract(clock) or cycle");
        }
        return result;
    }
    if (node.is_list()) {
        const auto channels = node.list(3, 4);
        return each_channel([&](std::size_t channel) {
            return channel < channels.size() ? value(channels[channel], Op::Progress) : 1;
        });
    }
    if (!node.is_text()) node.refuse(R"(a colour must be "#rrggbb", [r, g, b], a parameter's name or a gradient)");
    if (node.text().starts_with('#')) {
        const vec4 hex = read_hex_color(node);
        return {hex.x, hex.y, hex.z, hex.w};
    }
    const auto parameter = colors_.find(node.text());
    if (parameter == colors_.end())
        node.refuse(in_quotes(node.text()), R"( is no colour parameter; a colour of its own is written "#rrggbb")");
    return parameter->second;
}

Rgba ValueReader::compound_color(const Node& node) const {
    constexpr auto kForms = std::to_array<std::string_view>({"gradient", "between", "product"});
    const std::string_view form = node.form(kForms);
    Fields fields(node);
    const Node body = fields[form];
    Rgba result = {1, 1, 1, 1};
    if (form == "gradient") {
        result = gradient(body, domain(fields, Op::Progress));
    } else if (form == "between") {
        const auto ends = body.list(2, 2);
        const std::array colors = {color(ends[0]), color(ends[1])};
        result =
            each_channel([&](std::size_t channel) { return mix(colors[0][channel], colors[1][channel], draw(node)); });
    } else {
        for (const Node& factor : body.list(1, kMaxTerms)) {
            const Rgba other = color(factor);
            result = each_channel([&](std::size_t channel) { return result[channel] * other[channel]; });
        }
    }
    fields.refuse_unknown();
    return result;
}

Rgba ValueReader::gradient(const Node& keys, const Expr& x) const {
    std::vector<Rgba> colors;
    for (const Node& key : keys.list(1, kMaxTerms)) colors.push_back(color(key.list(2, 3)[1]));

    return each_channel([&](std::size_t channel) {
        // Constant keys make one curve. Each of the others adds itself, weighted by a curve that is 1 at that key.
        const auto constant_part = [&](std::size_t key, const Node&) {
            return colors[key][channel].constant().value_or(0);
        };
        Expr sum = Expr::curve(read_keys(keys, constant_part), x);
        for (std::size_t key = 0; key < colors.size(); ++key) {
            const auto weight = [key](std::size_t other, const Node&) { return other == key ? 1.0 : 0.0; };
            if (!colors[key][channel].constant())
                sum = sum + (colors[key][channel] * Expr::curve(read_keys(keys, weight), x));
        }
        return sum;
    });
}

}  // namespace brazier
