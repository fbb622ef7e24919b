#include "formats/effect/effect_reader.h"

#include <algorithm>

#include "formats/common/header.h"
#include "formats/common/values.h"
#include "formats/effect/cue_reader.h"
#include "formats/effect/emitter_reader.h"
#include "formats/effect/field_readers.h"
#include "formats/effect/inclusion.h"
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

void take_in(EffectModel& outer, EffectModel inner, const Node& node, std::size_t place) {
    if (inner.numbers != outer.numbers) node["effect"].refuse(R"(its "colorSpace" must be the same as this effect's)");
    if (inner.scale != 1 || inner.speed != 1)
        node["effect"].refuse(R"(an included effect cannot have a "scale" or a "speed"; give them to this one)");
    if (outer.emitters.size() + inner.emitters.size() > kMaxEmitters ||
        outer.cues.size() + inner.cues.size() > kMaxCues)
        node.refuse("with this, the effect has more than ", kMaxEmitters, " emitters or ", kMaxCues, " cues");
    const auto first = static_cast<std::uint32_t>(outer.emitters.size());
    for (Emitter& emitter : inner.emitters) {
        for (Trigger& trigger : emitter.triggers) trigger.emitter += first;
        emitter.included_by = place;
        outer.emitters.push_back(std::move(emitter));
    }
    outer.cues.insert(outer.cues.end(), inner.cues.begin(), inner.cues.end());
}

/// `inclusion` is null for the file that is loaded.
EffectModel read_nested(const Node& root, ImageCache& images, const Inclusion* inclusion, int depth) {
    constexpr int kDeepestInclude = 4;
    constexpr std::size_t kMaxIncludes = 64;
    constexpr auto kColorSpaces = std::to_array<std::string_view>({"srgb", "linear", "display"});
    Fields fields(root);
    read_header(fields, kEffectFormat, kEffectVersion);

    EffectModel effect;
    effect.name = fields["name"].name();
    effect.description = fields["description"].text_or("");
    if (const Node space = fields["colorSpace"]) effect.numbers = static_cast<Numbers>(space.choice(kColorSpaces));
    read_into(fields["scale"], effect.scale, 0.001, 1000);
    read_into(fields["speed"], effect.speed, 0.01, 100);
    const Node parameters = fields["parameters"];
    const Node named_images = fields["images"];
    const Node emitters = fields["emitters"];
    const std::vector<Node> includes = fields["include"].list_or_none(kMaxIncludes);
    const Node cues = fields["cues"];
    fields.refuse_unknown();

    for (const std::string_view name : parameters.keys(kMaxParameters))
        effect.parameters.push_back(read_parameter(name, parameters[name], effect.parameters));
    for (const std::string_view name : named_images.keys()) static_cast<void>(named_images[name].text());
    ValueReader values =
        inclusion != nullptr ? inclusion->values_for(effect.parameters) : ValueReader(effect.parameters);
    if (inclusion == nullptr) values.set_scale(effect.scale);
    for (const Node& emitter : emitters.list(includes.empty() ? 1 : 0, kMaxEmitters))
        effect.emitters.push_back(read_emitter(emitter, values, {.named = named_images, .cache = images}));
    read_triggers(emitters.list(), effect.emitters);
    for (const Node& cue : cues.list_or_none(kMaxCues)) effect.cues.push_back(read_cue(cue, values));

    for (std::size_t place = 0; place < includes.size(); ++place) {
        if (depth == kDeepestInclude)
            includes[place].refuse("effects can include one another at most ", kDeepestInclude,
                                   " deep, and none can include itself");
        const Inclusion inner(includes[place], values);
        const auto read = [&](const Node& inner_root, ImageCache& inner_images) {
            return read_nested(inner_root, inner_images, &inner, depth + 1);
        };
        take_in(effect, inner.read(images, read), includes[place], place);
    }
    return effect;
}

}  // namespace

EffectModel read_effect(const Node& root, ImageCache& images) { return read_nested(root, images, nullptr, 0); }

void refuse_field(const Node& root, const std::vector<std::optional<std::size_t>>& included_by,
                  const FieldError& error) {
    constexpr std::string_view kEmitters = "/emitters/";
    const std::string& pointer = error.pointer();
    if (pointer.starts_with(kEmitters)) {
        std::size_t digits = 0;
        const std::size_t emitter = std::stoul(pointer.substr(kEmitters.size()), &digits);
        if (const auto place = included_by.at(emitter))
            root.find(concat("/include/", *place))
                .refuse("at ", in_quotes(pointer.substr(kEmitters.size() + digits)),
                        " of an emitter that this brings, ", error.what());
    }
    root.find(pointer).refuse(error.what());
}

}  // namespace brazier
