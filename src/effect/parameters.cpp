#include "effect/parameters.h"

#include <algorithm>

#include "core/text.h"

namespace brazier {
namespace {

void store_parameter(ParameterValues& values, std::size_t number, vec4 value) {
    for (int channel = 0; channel < 4; ++channel) values[(4 * number) + channel] = value[channel];
}

vec4 stored_parameter(const ParameterValues& values, std::size_t number) {
    return {values[4 * number], values[(4 * number) + 1], values[(4 * number) + 2], values[(4 * number) + 3]};
}

std::size_t number_of(const EffectModel& effect, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(effect.parameters, name, &ParameterModel::name) -
                                    effect.parameters.begin());
}

vec4 channels_of(float number) { return {number, 0, 0, 0}; }
vec4 channels_of(Color color) { return to_glm(color); }
vec4 channels_of(Vec3 vector) { return {to_glm(vector), 0}; }

vec4 clamped_to_range(const ParameterModel& parameter, vec4 value) {
    if (parameter.kind == ParameterModel::Kind::ColorValue) return glm::clamp(value, 0.0F, kBrightestColor);
    if (parameter.kind == ParameterModel::Kind::VectorValue) return value;
    if (parameter.clamps_min) value.x = std::max(value.x, parameter.min);
    if (parameter.clamps_max) value.x = std::min(value.x, parameter.max);
    return {value.x, 0, 0, 0};
}

}  // namespace

void assign(ParameterValues& values, const EffectModel& effect, const Parameter& parameter) {
    const std::size_t number = number_of(effect, parameter.name);
    if (number == effect.parameters.size()) {
        std::vector<std::string_view> names;
        names.reserve(effect.parameters.size());
        for (const ParameterModel& known : effect.parameters) names.emplace_back(known.name);
        fail(ErrorCode::BadArgument, "the effect ", in_quotes(effect.name), " has no parameter ",
             in_quotes(parameter.name), "; ", suggest(parameter.name, names));
    }
    const ParameterModel& model = effect.parameters[number];
    // The kinds are in the order of the variant's types.
    constexpr std::array kKinds = {"a number", "a colour", "a vector"};
    if (const auto kind = static_cast<std::size_t>(model.kind); kind != parameter.value.index())
        fail(ErrorCode::BadArgument, "the parameter ", in_quotes(model.name), " takes ", kKinds[kind]);
    const vec4 value = std::visit([](auto given) { return channels_of(given); }, parameter.value);
    if (!finite(value)) fail(ErrorCode::BadArgument, "the parameter ", in_quotes(model.name), " must be finite");

    for (std::size_t other = number; other < effect.parameters.size(); ++other) {
        if (other == number || effect.parameters[other].follows == number)
            store_parameter(values, other, clamped_to_range(model, value));
    }
}

ParameterValues initial_values(const CompiledEffect& effect, std::span<const Parameter> parameters) {
    ParameterValues values = effect.initial_parameters;
    for (const Parameter& parameter : parameters) assign(values, effect.model, parameter);
    for (const Parameter& parameter : parameters) {
        if (effect.model.parameters[number_of(effect.model, parameter.name)].follows)
            assign(values, effect.model, parameter);
    }
    return values;
}

ParameterValues carried_over(const ParameterValues& values, const CompiledEffect& from, const CompiledEffect& to,
                             Carry which) {
    ParameterValues carried = to.initial_parameters;
    for (std::size_t old = 0; old < from.model.parameters.size(); ++old) {
        const ParameterModel& before = from.model.parameters[old];
        const std::size_t number = number_of(to.model, before.name);
        const bool still_there = number < to.model.parameters.size() && to.model.parameters[number].kind == before.kind;
        if (still_there && (which == Carry::All || stored_parameter(values, old) != before.initial))
            store_parameter(carried, number,
                            clamped_to_range(to.model.parameters[number], stored_parameter(values, old)));
    }
    return carried;
}

ParameterCells with_derived(const CompiledEffect& effect, const ParameterValues& values) {
    ParameterCells cells{};
    const std::size_t first_derived = 4 * effect.model.parameters.size();
    std::copy_n(values.begin(), first_derived, cells.begin());
    effect.derived.evaluate_into(std::span(cells).subspan(first_derived), values);
    return cells;
}

}  // namespace brazier
