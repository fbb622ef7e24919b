#include "core/text.h"
#include "effect/envelope.h"
#include "effect/lower.h"
#include "effect/sub_emitter_streams.h"

namespace brazier {
namespace {

Envelope usual_envelope(const std::vector<ParameterModel>& parameters) {
    Envelope envelope;
    for (std::size_t channel = 0; channel < 4 * parameters.size(); ++channel) {
        const ParameterModel& parameter = parameters[channel / 4];
        const bool is_color = parameter.kind == ParameterModel::Kind::ColorValue;
        envelope.min[channel] = is_color ? 0 : parameter.min;
        envelope.max[channel] = is_color ? kBrightestColor : parameter.max;
    }
    return envelope;
}

bool any_slot_uses(const Stream& stream, Op op) {
    return std::ranges::any_of(stream.slots.all(), [op](const Expr& value) { return value.uses(op); });
}

std::string tier_reason(const Emitter& emitter, bool curved) {
    if (const auto need = need_for_simulation(emitter)) return *need;
    if (emitter.triggered) return "other particles begin it";
    return curved ? "its motion follows curves that all its particles share" : "its motion has a closed form";
}

std::optional<Box> join(const std::optional<Box>& a, const std::optional<Box>& b) {
    if (!a || !b) return std::nullopt;
    return Box{.min = to_public(glm::min(to_glm(a->min), to_glm(b->min))),
               .max = to_public(glm::max(to_glm(a->max), to_glm(b->max)))};
}

/// The most slots that each stream takes, at rest and with default parameters.
std::vector<double> peaks_of(const CompiledEffect& effect) {
    const ParameterValues& parameters = effect.initial_parameters;
    std::vector<double> peaks;
    for (const Stream& stream : effect.streams) {
        const double maximum = range(stream.amount, {.min_parameters = parameters, .max_parameters = parameters}).high;
        peaks.push_back(stream.parent != Stream::kNoParent
                            ? peaks[stream.parent] * stream.simulation.events * stream.simulation.per_event
                            : stream.peak_for(stream.record.births == Births::Rate ? std::max(maximum, 0.0)
                                                                                   : stream.amount_for(parameters, 0)));
    }
    return peaks;
}

/// On the play's clock. The last two may be kNever.
struct Lifetime {
    Ticks first_birth = kNever, last_birth = 0, end = 0;
};

std::vector<Lifetime> lifetimes_of(const CompiledEffect& effect) {
    const auto later = [&effect](Ticks time, Ticks by) {
        return time == kNever ? kNever : std::min(time + by, effect.end);
    };
    std::vector<Lifetime> streams;
    std::vector<Lifetime> emitters(effect.model.emitters.size());
    for (const Stream& stream : effect.streams) {
        const StreamRecord& record = stream.record;
        const Ticks start = std::max<Ticks>(record.delay - record.lead + stream.first_shot, record.delay);
        const bool is_child = stream.parent != Stream::kNoParent;
        const Ticks last = is_child ? later(streams[stream.parent].end, stream.emission_after_parent)
                                    : later(record.last_birth, record.delay - record.lead);
        const Lifetime own{.first_birth = start + (is_child ? streams[stream.parent].first_birth : 0),
                           .last_birth = last,
                           .end = later(last, record.longest_life)};
        streams.push_back(own);
        if (record.births == Births::Trail) continue;
        Lifetime& all = emitters[stream.emitter];
        all = {std::min(all.first_birth, own.first_birth), std::max(all.last_birth, own.last_birth),
               std::max(all.end, own.end)};
    }
    return emitters;
}

std::optional<double> unless_never(const CompiledEffect& effect, Ticks clock) {
    return clock == kNever ? std::nullopt : std::optional(effect.seconds_at(clock));
}

std::optional<Box> scaled(std::optional<Box> box, float scale) {
    if (box) box = {.min = to_public(to_glm(box->min) * scale), .max = to_public(to_glm(box->max) * scale)};
    return box;
}

void describe_emitters(CompiledEffect& effect) {
    const std::vector<Lifetime> lifetimes = lifetimes_of(effect);
    const std::vector<double> peaks = peaks_of(effect);
    std::vector<std::vector<std::size_t>> streams_of(effect.model.emitters.size());
    for (std::size_t place = 0; place < peaks.size(); ++place) {
        const Stream& stream = effect.streams[place];
        if (stream.record.births != Births::Trail) streams_of[stream.emitter].push_back(place);
    }
    for (std::uint32_t number = 0; number < effect.model.emitters.size(); ++number) {
        const Emitter& emitter = effect.model.emitters[number];
        double peak = 0;
        bool curved = false;
        std::optional<std::optional<Box>> bounds;
        for (const std::size_t place : streams_of[number]) {
            const Stream& stream = effect.streams[place];
            peak += peaks[place];
            curved = curved || !stream.motion.empty();
            bounds = bounds ? join(*bounds, resting_bounds(stream.record)) : resting_bounds(stream.record);
        }
        if (peak > kMaxParticles)
            throw FieldError(concat("/emitters/", number, "/emit"),
                             concat("this keeps ", peak, " particles alive, and the most is ", kMaxParticles));
        effect.info.emitters.push_back(
            {.name = emitter.name,
             .group = emitter.group,
             .tier = emitter.triggered || need_for_simulation(emitter) ? Tier::Simulated : Tier::Analytic,
             .tier_reason = tier_reason(emitter, curved),
             .peak_particles = static_cast<std::uint32_t>(peak),
             .bounds = scaled(bounds.value_or(Box{}), effect.model.scale),
             .first_birth = unless_never(effect, lifetimes[number].first_birth).value_or(0),
             .last_birth = unless_never(effect, lifetimes[number].last_birth),
             .end = unless_never(effect, lifetimes[number].end)});
    }
}

void sum_up(CompiledEffect& effect, Stream& stream) {
    StreamRecord& record = stream.record;
    record.flags |= flag_if(any_slot_uses(stream, Op::BirthCycle) ||
                                (has(record, StreamFlag::Simulated) && any_slot_uses(stream, Op::Cycle)),
                            StreamFlag::NeedsBirthCycle);
    if (stream.life_grows) effect.outgrown_at = to_ticks(effect.envelope.horizon);
    effect.reports = effect.reports || stream.simulation.reports != 0;
    effect.remembers_path = effect.remembers_path || has(record, StreamFlag::WorldSpace);
    effect.remembers_parameters = effect.remembers_parameters || any_slot_uses(stream, Op::BirthParameter);
    if (stream.parent != Stream::kNoParent) return;
    const Ticks span = record.longest_life + stream.descendants_after;
    effect.end = std::max(effect.end,
                          record.last_birth == kNever ? kNever : record.last_birth - record.lead + record.delay + span);
    effect.longest_life = std::max(effect.longest_life, span);
    effect.emits_by_distance = effect.emits_by_distance || record.births == Births::Distance;
}

void collect_derived_values(CompiledEffect& effect) {
    // Counts go first, since the CPU reads them too.
    for (const Stream& stream : effect.streams) effect.derived.collect(stream.slots.at(Slot::Count));
    for (const Stream& stream : effect.streams) {
        for (const Expr& value : stream.slots.all()) effect.derived.collect(value);
    }
}

}  // namespace

CompiledEffect compile(EffectModel model, LoadBudget& load_budget) {
    const Envelope envelope = usual_envelope(model.parameters);
    return compile(std::move(model), envelope, load_budget);
}

CompiledEffect compile(EffectModel model, const Envelope& envelope, LoadBudget& load_budget) {
    CompiledEffect effect;
    effect.envelope = envelope;
    effect.model = std::move(model);
    EffectInfo& info = effect.info;
    info.name = effect.model.name;
    info.description = effect.model.description;
    info.display_space = effect.model.numbers == Numbers::Display;
    for (const ParameterModel& parameter : effect.model.parameters) {
        for (int channel = 0; channel < 4; ++channel)
            effect.initial_parameters[(4 * info.parameters.size()) + channel] = parameter.initial[channel];
        info.parameters.push_back({.name = parameter.name,
                                   .initial = parameter.initial.x,
                                   .min = parameter.min,
                                   .max = parameter.max,
                                   .clamps_min = parameter.clamps_min,
                                   .clamps_max = parameter.clamps_max});
        auto& initial = info.parameters.back().initial;
        if (parameter.kind == ParameterModel::Kind::ColorValue) initial = to_color(parameter.initial);
        if (parameter.kind == ParameterModel::Kind::VectorValue) initial = to_public(vec3(parameter.initial));
    }

    const std::uint64_t open = open_parameters(effect.model);
    add_streams(effect,
                {.min_parameters = envelope.min,
                 .max_parameters = envelope.max,
                 .open_parameters = open,
                 .horizon = envelope.horizon},
                load_budget);
    for (Stream& stream : effect.streams) {
        sum_up(effect, stream);
        effect.sizing_parameters |= open & sizing_parameters(stream);
    }
    for (const CueModel& cue : effect.model.cues) effect.end = std::max(effect.end, cue.time);
    collect_derived_values(effect);
    describe_emitters(effect);
    info.duration = unless_never(effect, effect.end);
    return effect;
}

}  // namespace brazier
