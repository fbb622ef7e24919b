#include "formats/effect/inclusion.h"

#include "core/embedded.h"
#include "formats/effect/field_readers.h"

namespace brazier {

Inclusion::Inclusion(const Node& node, const ValueReader& outer)
    : effect_(node["effect"]), parameters_(node["parameters"]), outer_(outer) {
    Fields fields(node);
    static_cast<void>(fields["effect"].present());
    static_cast<void>(fields["parameters"]);
    if (const Node position = fields["position"]) placement_.position = read_numbers<3>(position);
    if (const Node rotation = fields["rotation"]) placement_.rotation = read_rotation(rotation);
    if (const Node delay = fields["delay"]) placement_.delay = delay.number(0, kLongestSeconds);
    fields.refuse_unknown();
}

EffectModel Inclusion::read(ImageCache& images, const ReadEffect& read) const {
    EffectModel effect =
        effect_.is_object() ? read(effect_, images) : with_errors_at(effect_, [&] { return read_named(images, read); });
    // Here, so that the message has the line of the outer file.
    std::vector<std::string_view> names;
    names.reserve(effect.parameters.size());
    for (const ParameterModel& parameter : effect.parameters) names.emplace_back(parameter.name);
    for (const std::string_view name : parameters_.keys(kMaxParameters)) {
        if (std::ranges::count(names, name) == 0)
            parameters_[name].refuse("that effect has no such parameter; ", suggest(name, names));
    }
    place(effect, placement_);
    return effect;
}

EffectModel Inclusion::read_named(ImageCache& images, const ReadEffect& read) const {
    const std::string_view name = effect_.text();
    LoadContext& context = images.context();
    const auto builtin = is_builtin_name(name) ? find_embedded(concat("library/", name, ".json")) : std::nullopt;
    if (is_builtin_name(name) && !builtin)
        fail(ErrorCode::BadFile, "there is no built-in effect ", in_quotes(name),
             " (the path of a file needs a dot or a slash)");
    const std::string path = builtin ? std::string(name) : context.resolve(images.document(), name);
    const Document document(builtin ? std::string(*builtin) : context.read(path), path, context.budget());
    ImageCache own_images(path, context);
    EffectModel effect = read(document.root(), own_images);
    if (!builtin) images.note_file(path);
    for (const std::string& file : own_images.files()) images.note_file(file);
    return effect;
}

Rgba Inclusion::given_value(const Node& node, const ParameterModel& parameter) const {
    if (parameter.kind == ParameterModel::Kind::ColorValue) return outer_.color(node);
    if (parameter.kind == ParameterModel::Kind::VectorValue) {
        const auto [x, y, z] = outer_.vector(node, kAtBirth);
        return {x, y, z, 0};
    }
    Expr value = outer_.value(node, kAtBirth);
    if (parameter.clamps_min) value = Expr::binary(Op::Max, value, parameter.min);
    if (parameter.clamps_max) value = Expr::binary(Op::Min, value, parameter.max);
    return {value, 0, 0, 0};
}

ValueReader Inclusion::values_for(const std::vector<ParameterModel>& parameters) const {
    ValueReader values({});
    for (const ParameterModel& parameter : parameters) {
        const Node own = parameters_[parameter.name];
        const Node given = own || !parameter.follows ? own : parameters_[parameters[*parameter.follows].name];
        const vec4 initial = parameter.initial;
        Rgba channels = given ? given_value(given, parameter) : Rgba{initial.x, initial.y, initial.z, initial.w};
        for (Expr& channel : channels)
            channel = parameter.at_birth ? channel.with(Op::Parameter, Op::BirthParameter) : channel;
        values.bind(parameter, channels);
    }
    values.set_scale(outer_.scale());
    values.set_delay(outer_.delay() + placement_.delay);
    return values;
}

}  // namespace brazier
