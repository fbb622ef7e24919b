#include "formats/effect/effect_reader.h"

#include <algorithm>

#include "formats/common/header.h"
#include "formats/common/values.h"
#include "formats/effect/emitter_reader.h"
#include "formats/effect/field_readers.h"
#include "formats/effect/simulation_reader.h"

namespace brazier {
namespace {

void read_initial(const Node& node, ParameterModel& parameter) {
    if (node.is_text() || node.is_list()) {
        parameter.kind = ParameterModel::Kind::ColorValue;
        parameter.initial = read_fixed_color(node);
    } else {
        parameter.initial.x = static_cast<float>(node.number());
        parameter.min = std::min(parameter.initial.x, 0.0F);
        parameter.max = std::max(parameter.initial.x, 1.0F);
    }
}

ParameterModel read_parameter(std::string_view name, const Node& node, const std::vector<ParameterModel>& earlier) {
    check_new_name(node, name, {});
    ParameterModel parameter{.name = std::string(name), .follows = {}};
    if (!node.is_object()) {
        read_initial(node, parameter);
        return parameter;
    }

    Fields fields(node);
    parameter.at_birth = fields["atBirth"].boolean_or(false);
    if (const Node vector = fields["vector"]) {
        parameter.kind = ParameterModel::Kind::VectorValue;
        parameter.initial = vec4(read_numbers<3>(vector), 0);
        parameter.max = std::max(largest(glm::abs(vec3(parameter.initial))), 1.0F);
        parameter.min = -parameter.max;
        fields.refuse_unknown();
        return parameter;
    }
    const Node initial = fields["default"];
    read_initial(initial, parameter);
    if (parameter.kind == ParameterModel::Kind::NumberValue) {
        const Node min = fields["min"];
        const Node max = fields["max"];
        parameter.clamps_min = static_cast<bool>(min);
        parameter.clamps_max = static_cast<bool>(max);
        read_into(min, parameter.min, -Node::kLargest, initial.number());
        read_into(max, parameter.max, initial.number(), Node::kLargest);
    } else if (const Node follows = fields["follows"]) {
        const auto leader = std::ranges::find(earlier, follows.text(), &ParameterModel::name);
        if (leader == earlier.end() || leader->kind != ParameterModel::Kind::ColorValue || leader->follows)
            follows.refuse("this must name an earlier colour parameter that follows none");
        parameter.follows = static_cast<std::size_t>(leader - earlier.begin());
    }
    fields.refuse_unknown();
    return parameter;
}

}  // namespace

EffectModel read_effect(const Node& root, ImageCache& images) {
    constexpr auto kColorSpaces = std::to_array<std::string_view>({"srgb", "linear", "display"});
    Fields fields(root);
    read_header(fields, kEffectFormat, kEffectVersion);

    EffectModel effect;
    effect.name = fields["name"].name();
    effect.description = fields["description"].text_or("");
    if (const Node space = fields["colorSpace"]) effect.numbers = static_cast<Numbers>(space.choice(kColorSpaces));
    const Node parameters = fields["parameters"];
    const Node named_images = fields["images"];
    const Node emitters = fields["emitters"];
    fields.refuse_unknown();

    for (const std::string_view name : parameters.keys(kMaxParameters))
        effect.parameters.push_back(read_parameter(name, parameters[name], effect.parameters));
    for (const std::string_view name : named_images.keys()) static_cast<void>(named_images[name].text());
    for (const Node& emitter : emitters.list(1, kMaxEmitters)) {
        effect.emitters.push_back(
            read_emitter(emitter, ValueReader(effect.parameters), {.named = named_images, .cache = images}));
    }
    read_triggers(emitters.list(), effect.emitters);
    return effect;
}

}  // namespace brazier
