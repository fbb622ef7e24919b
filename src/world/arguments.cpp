#include "world/arguments.h"

#include <algorithm>

#include "core/text.h"

namespace brazier {
namespace {

void require(bool holds, std::string_view cause) {
    if (!holds) fail(ErrorCode::BadArgument, cause);
}

void store(ParameterValues& values, std::size_t number, vec4 value) {
    for (int channel = 0; channel < 4; ++channel) values[(4 * number) + channel] = value[channel];
}

vec4 stored(const ParameterValues& values, std::size_t number) {
    return {values[4 * number], values[(4 * number) + 1], values[(4 * number) + 2], values[(4 * number) + 3]};
}

std::size_t number_of(const EffectModel& effect, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(effect.parameters, name, &ParameterModel::name) -
                                    effect.parameters.begin());
}

vec4 clamped(const ParameterModel& parameter, vec4 value) {
    return parameter.is_color ? glm::clamp(value, 0.0F, kBrightestColor)
                              : vec4(std::clamp(value.x, parameter.min, parameter.max), 0, 0, 0);
}

}  // namespace

vec4 checked_rotation(Quat rotation) {
    return to_glm(rotation) /
           static_cast<float>(checked_number(glm::length(to_glm(rotation)), "a rotation's length", 1e-9, 1e9));
}

float checked_scale(float scale) { return static_cast<float>(checked_number(scale, "scale", 1e-9, 1e9)); }

TargetFormat checked_target(TargetFormat target) {
    if (target.samples != 1 && target.samples != 4)
        fail(ErrorCode::BadArgument, "a target must have 1 or 4 samples, not ", target.samples);
    if (target.color > ColorFormat::Rgb10A2Unorm || target.depth > DepthFormat::Depth32Float)
        fail(ErrorCode::BadArgument, "the target's format is not known");
    return target;
}

void check_camera(const Camera& camera) {
    const auto is_finite = [](const Mat4& matrix) {
        return std::ranges::all_of(matrix, [](float number) { return std::isfinite(number); });
    };
    require(is_finite(camera.view) && is_finite(camera.projection), "the camera's matrices must be finite");
    require(camera.view[15] != 0 && camera.projection[0] != 0 && camera.projection[5] != 0,
            "the camera's matrices are not set");
}

void check_view(const View& view, const TargetFormat& target, std::uint32_t longest_side) {
    check_camera(view.camera);
    checked_number(view.options.coarseness, "the coarseness", 0, 1e6);
    require(view.color != nullptr, "the view has no colour target");
    require((view.depth != nullptr) == (target.depth != DepthFormat::NoDepth),
            "the view must have a depth target if, and only if, the world's target format has one");
    require(!view.options.cover_glow || target.color_bindable, "covering glow needs a target whose colour is bindable");
    require(view.resolve == nullptr || target.samples > 1, "only a target with 4 samples can be resolved");
    require(view.depth_sampled != nullptr || !target.depth_bindable || target.depth != DepthFormat::Depth24PlusStencil8,
            "a depth target with stencil needs depth_sampled, or a target format whose depth is not bindable");
    const auto& [x, y, width, height] = view.viewport;
    require(std::max(std::uint64_t{x} + width, std::uint64_t{y} + height) <= longest_side,
            "the viewport reaches past the largest target that the device allows");
}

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
    const Color* color = std::get_if<Color>(&parameter.value);
    if (model.is_color != (color != nullptr))
        fail(ErrorCode::BadArgument, "the parameter ", in_quotes(model.name), " takes ",
             model.is_color ? "a colour" : "a number");
    const vec4 value = color != nullptr ? to_glm(*color) : vec4(std::get<float>(parameter.value));
    if (!finite(value)) fail(ErrorCode::BadArgument, "the parameter ", in_quotes(model.name), " must be finite");

    for (std::size_t other = number; other < effect.parameters.size(); ++other) {
        if (other == number || effect.parameters[other].follows == number) store(values, other, clamped(model, value));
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

ParameterValues carried_over(const ParameterValues& values, const CompiledEffect& from, const CompiledEffect& to) {
    ParameterValues carried = to.initial_parameters;
    for (std::size_t old = 0; old < from.model.parameters.size(); ++old) {
        const ParameterModel& before = from.model.parameters[old];
        const std::size_t number = number_of(to.model, before.name);
        const bool still_there =
            number < to.model.parameters.size() && to.model.parameters[number].is_color == before.is_color;
        if (still_there && stored(values, old) != before.initial)
            store(carried, number, clamped(to.model.parameters[number], stored(values, old)));
    }
    return carried;
}

}  // namespace brazier
