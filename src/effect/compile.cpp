#include "core/text.h"
#include "effect/lower.h"

namespace brazier {
namespace {

struct ParameterLimits {
    ParameterValues least{}, most{};

    explicit ParameterLimits(const std::vector<ParameterModel>& parameters) {
        for (std::size_t channel = 0; channel < 4 * parameters.size(); ++channel) {
            const ParameterModel& parameter = parameters[channel / 4];
            least[channel] = parameter.is_color ? 0 : parameter.min;
            most[channel] = parameter.is_color ? kBrightestColor : parameter.max;
        }
    }
};

bool any_slot_uses(const Stream& stream, Op op) {
    return std::ranges::any_of(stream.slots.all(), [op](const Expr& value) { return value.uses(op); });
}

std::string tier_reason(const std::vector<Stream>& streams) {
    const bool curved = !streams.empty() && !streams.front().motion.empty();
    return curved ? "its motion follows curves that all its particles share" : "its motion has a closed form";
}

std::optional<Box> join(const std::optional<Box>& a, const std::optional<Box>& b) {
    if (!a || !b) return std::nullopt;
    return Box{.min = to_public(glm::min(to_glm(a->min), to_glm(b->min))),
               .max = to_public(glm::max(to_glm(a->max), to_glm(b->max)))};
}

EmitterInfo describe(const Emitter& emitter, const std::vector<Stream>& streams, const ParameterValues& parameters) {
    EmitterInfo info{
        .name = emitter.name, .group = emitter.group, .tier_reason = tier_reason(streams), .bounds = Box{}};
    double peak = 0;
    for (const Stream& stream : streams) {
        const double most = range(stream.amount, {.least_parameters = parameters, .most_parameters = parameters}).high;
        peak += stream.peak_for(stream.record.births == Births::Rate ? std::max(most, 0.0)
                                                                     : stream.amount_for(parameters, 0));
        info.bounds = &stream == streams.data() ? resting_bounds(stream.record)
                                                : join(info.bounds, resting_bounds(stream.record));
    }
    if (peak > kMostParticles)
        throw FieldError("/emit", concat("this keeps ", peak, " particles alive, and the most is ", kMostParticles));
    info.peak_particles = static_cast<std::uint32_t>(peak);
    return info;
}

void add_emitter(CompiledEffect& effect, std::uint32_t number, const InputRanges& parameters, bool sorted) {
    const Emitter& emitter = effect.model.emitters[number];
    Stream common;
    common.emitter = number;
    common.record.flags =
        flag_if(sorted, StreamFlag::Sorted) | flag_if(effect.model.numbers != Numbers::Linear, StreamFlag::SrgbNumbers);
    lower_particles(emitter, common);
    if (std::ranges::any_of(common.slots.all(), [](const Expr& value) { return value.depth() > kStackDepth; })) {
        throw FieldError("", "its formulas, taken together, are nested too deeply");
    }

    std::vector<Stream> streams = lower_emission(emitter, common, parameters);
    for (Stream& stream : streams) derive_bounds(emitter, stream, parameters);
    effect.info.emitters.push_back(describe(emitter, streams, effect.initial_parameters));

    for (Stream& stream : streams) {
        StreamRecord& record = stream.record;
        record.flags |= flag_if(any_slot_uses(stream, Op::BirthCycle), StreamFlag::NeedsBirthCycle);
        record.sort_bits = (static_cast<std::uint32_t>(emitter.sprite.order - kFirstOrder) << kSortOrderShift) |
                           std::min(static_cast<std::uint32_t>(effect.streams.size()), (1U << kSortDepthShift) - 1);
        const Ticks end = record.last_birth - record.lead + record.delay + record.longest_life;
        effect.end = std::max(effect.end, record.last_birth == kNever ? kNever : end);
        effect.longest_life = std::max(effect.longest_life, record.longest_life);
        effect.emits_by_distance = effect.emits_by_distance || record.births == Births::Distance;
        effect.remembers_path = effect.remembers_path || emitter.world_space;
        effect.remembers_parameters = effect.remembers_parameters || any_slot_uses(stream, Op::BirthParameter);
        effect.streams.push_back(std::move(stream));
    }
}

}  // namespace

CompiledEffect compile(EffectModel model) {
    CompiledEffect effect;
    effect.model = std::move(model);
    EffectInfo& info = effect.info;
    info.name = effect.model.name;
    info.description = effect.model.description;
    info.display_space = effect.model.numbers == Numbers::Display;
    for (const ParameterModel& parameter : effect.model.parameters) {
        for (int channel = 0; channel < 4; ++channel)
            effect.initial_parameters[(4 * info.parameters.size()) + channel] = parameter.initial[channel];
        info.parameters.push_back(
            {.name = parameter.name, .initial = parameter.initial.x, .min = parameter.min, .max = parameter.max});
        if (parameter.is_color) info.parameters.back().initial = to_color(parameter.initial);
    }

    // One blended emitter puts the additive ones in the sorted set too, so that smoke can hide fire.
    const bool sorted = std::ranges::any_of(
        effect.model.emitters, [](const Emitter& emitter) { return emitter.sprite.blend != BlendMode::Additive; });
    const ParameterLimits limits(effect.model.parameters);
    for (std::uint32_t number = 0; number < effect.model.emitters.size(); ++number) {
        try {
            add_emitter(effect, number, {.least_parameters = limits.least, .most_parameters = limits.most}, sorted);
        } catch (const FieldError& error) {
            throw FieldError(concat("/emitters/", number, error.pointer()), error.what());
        }
    }
    if (effect.end != kNever) info.duration = to_seconds(effect.end);
    return effect;
}

}  // namespace brazier
