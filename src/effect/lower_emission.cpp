#include <algorithm>
#include <limits>
#include <ranges>

#include "core/text.h"
#include "effect/envelope.h"
#include "effect/lower.h"
#include "effect/separate.h"

namespace brazier {
namespace {

constexpr int kWarpSteps = 256;
constexpr double kShortestPopulationLife = 0.001, kShortestLeg = 0.001;

/// A population's schedule draws its lives. Fields that share that draw must get it back from the life.
void share_life(const Expr& life, Slots& slots) {
    const Expr draw = innermost(life);
    const double at_zero = evaluate(life.with(draw, 0), {});
    const Expr recovered = (Expr::input(Op::Life) - at_zero) / (evaluate(life.with(draw, 1), {}) - at_zero);
    for (Expr& value : std::span(slots.all()).subspan(static_cast<std::size_t>(Slot::Life) + 1))
        value = value.with(draw, recovered);
}

void substitute(Slots& slots, Op input, const Expr& value) {
    const Expr replaced = Expr::input(input);
    for (Expr& slot : slots.all()) slot = slot.with(replaced, value);
}

/// An amount belongs to no one particle. Its ranges are drawn by `random`, once for a shot or a play.
Expr lower_amount(const Expr& amount, Op random, const InputRanges& parameters, const std::string& pointer) {
    if (varies_in_life(amount) || amount.uses(Op::Life) || amount.uses(Op::Index) || amount.uses(Op::Noise) ||
        amount.uses(Op::Count) || amount.uses(Op::Phase) || amount.uses(Op::BirthPhase) || amount.uses(Op::Time) ||
        amount.uses(Op::BirthTime)) {
        throw FieldError(pointer, "an amount can depend only on ranges, parameters and the cycle");
    }
    const Interval values = range(amount, parameters);
    if (amount.constant() && values.low < 0)
        throw FieldError(pointer, concat("this cannot be negative, and is ", values.low));
    if (!(values.high <= kMaxParticles))
        throw FieldError(pointer, concat("this can reach ", to_text_beside(values.high, kMaxParticles),
                                         ", and the most is ", to_text_beside(kMaxParticles, values.high)));
    return amount.with(Op::BirthCycle, Op::Cycle).with(Op::BirthParameter, Op::Parameter).with(Op::Random, random);
}

/// Builds the warp for a rate that follows `shape`, and returns its mean.
double build_warp(const Expr& shape, Stream& stream) {
    std::array<double, kWarpSteps + 1> sums{};
    double highest = 0;
    for (int step = 0; step < kWarpSteps; ++step) {
        const double rate =
            shape_mean(Expr::binary(Op::Max, shape, 0), step / double{kWarpSteps}, (step + 1) / double{kWarpSteps});
        sums[step + 1] = sums[step] + (rate / kWarpSteps);
        highest = std::max(highest, rate);
    }
    const double mean = sums.back();
    if (mean == 0) return 0;

    Warp& warp = stream.warp.emplace();
    warp.peak = highest / mean;
    for (int step = 0; step < kWarpSteps; ++step) {
        const double from = step / double{kWarpSteps};
        const double to = (step + 1) / double{kWarpSteps};
        warp.forward.add_line(from, to, sums[step] / mean, sums[step + 1] / mean);
        if (sums[step + 1] > sums[step]) warp.inverse.add_line(sums[step] / mean, sums[step + 1] / mean, from, to);
    }
    // A few float roundings of a share of the cycle, magnified where the warp is steep.
    stream.record.warp_margin +=
        static_cast<std::uint32_t>(static_cast<double>(stream.record.duration) * warp.peak * 5e-7);
    return mean;
}

class EmissionLowering {
public:
    EmissionLowering(const Emitter& emitter, const Emission& emission, Stream common, const InputRanges& parameters)
        : emitter_(emitter), emission_(emission), common_(std::move(common)), parameters_(parameters) {
        StreamRecord& record = common_.record;
        record.delay = to_ticks(emission_.delay);
        record.duration = to_ticks(emission_.duration);
        record.warp_margin = 4;
        record.flags |= flag_if(emission_.loop, StreamFlag::Loops);
    }

    [[nodiscard]] Stream population(const Expr& count) const {
        const Expr& life = emitter_.life;
        if ((!life.constant() && innermost(life).op() != Op::Random) ||
            range(life, parameters_).low < kShortestPopulationLife) {
            throw FieldError("/life", concat("with a fixed count, life must be a number or a range, of at least ",
                                             kShortestPopulationLife));
        }
        Stream stream = counted(Births::Population, lower_amount(count, Op::PlayRandom, parameters_, "/emit/count"));
        if (!life.constant()) share_life(life, stream.slots);
        return stream;
    }

    /// By rate or by distance.
    [[nodiscard]] Stream flow(Births births, const Expr& amount, const std::string& pointer) const {
        const auto parts = separate(lower_amount(amount, Op::PlayRandom, parameters_, pointer), Op::Cycle);
        if (!parts || (!parts->steady.is(0) && !parts->scale.is(0))) {
            throw FieldError(pointer, "this must be a value times a curve or formula of cycle alone");
        }
        Stream stream = begin(births, kIndexPeriod - 1);
        substitute(stream.slots, Op::Count, 0);
        stream.amount = parts->scale.is(0) ? parts->steady : parts->scale * build_warp(parts->shape, stream);
        stream.immediate = emission_.immediate && births == Births::Rate;
        return stream;
    }

    [[nodiscard]] Stream burst(const Burst& burst, const std::string& pointer) const {
        Stream stream =
            counted(Births::Burst, lower_amount(burst.count, Op::ShotRandom, parameters_, pointer + "/count"));
        StreamRecord& record = stream.record;
        const Interval interval = burst.interval.value_or(Interval::exactly(1));
        stream.first_shot = to_ticks(burst.time);
        record.probability = static_cast<float>(burst.probability);
        record.shots = burst.repeat.value_or(1);
        record.shot_spacing = to_ticks((interval.low + interval.high) / 2);
        // Two neighbours that stray toward each other, or apart, make the shortest and longest gaps.
        record.shot_jitter = to_ticks((interval.high - interval.low) / 4);

        if (burst.interval && !burst.repeat) {
            record.flags |= flag_if(true, StreamFlag::EndlessShots);
            record.shot_period = record.shot_spacing;
            return stream;
        }
        if (record.shots == 1) record.shot_jitter = 0;
        const double last_shot =
            burst.time + ((record.shots - 1) * to_seconds(record.shot_spacing)) + to_seconds(record.shot_jitter);
        if (emission_.loop ? last_shot >= emission_.duration : last_shot > kLongestSeconds) {
            throw FieldError(pointer,
                             concat("a shot comes at ", last_shot, " s, which is not within the ",
                                    emission_.loop ? concat("loop of ", emission_.duration, " s; raise emit.duration")
                                                   : "longest time"));
        }
        record.shot_period = emission_.loop ? record.duration : 2 * to_ticks(kLongestSeconds);
        if (!emission_.loop) record.last_birth = to_ticks(std::min(last_shot, emission_.until.value_or(last_shot)));
        return stream;
    }

private:
    [[nodiscard]] Stream counted(Births births, Expr count) const {
        // Rounded here, it is a derived value, so the GPU keeps as many as the CPU has made room for.
        if (!count.constant() && count.function_of(Op::Parameter)) count = Expr::unary(Op::Floor, count + 0.5);
        Stream stream = begin(births, std::max(std::ceil(range(count, parameters_).high) - 1, 0.0));
        stream.amount = count;
        stream.slots[Slot::Count] = at_birth(count, "/emit");
        substitute(stream.slots, Op::Count, Expr::unary(Op::Floor, stream.slots[Slot::Count] + 0.5));
        return stream;
    }

    /// A life may grow without end toward the past or the future, so it is held to what it reaches in between.
    Interval bound_life(InputRanges inputs, Stream& stream) const {
        const Interval ever = range(emitter_.life, inputs);
        inputs.time.low = -emission_.prewarm.value_or(0);
        double longest = range(emitter_.life, inputs).high;
        stream.life_grows = longest > kLongestSeconds;
        if (stream.life_grows) {
            inputs.time.high = std::max(inputs.horizon, emission_.loop ? 0 : emission_.delay + emission_.duration);
            longest = range(emitter_.life, inputs).high;
            // A file is refused for passing the limit, but a play that is under way must go on.
            if (inputs.horizon > kFirstHorizon) longest = std::min(longest, kLongestSeconds);
        }
        if (longest < ever.high) stream.slots[Slot::Life] = Expr::binary(Op::Min, stream.slots[Slot::Life], longest);
        return {.low = ever.low, .high = longest};
    }

    [[nodiscard]] Stream begin(Births births, double last_index) const {
        Stream stream = common_;
        StreamRecord& record = stream.record;
        InputRanges inputs = parameters_;
        inputs.index = {.low = 0, .high = last_index};
        const Interval life = bound_life(inputs, stream);
        if (!(life.high >= 0 && life.high <= kLongestSeconds)) {
            throw FieldError("/life", concat("a life must be from 0 to ", kLongestSeconds, " s, and this can reach ",
                                             to_text_beside(life.high, kLongestSeconds)));
        }
        record.births = births;
        record.shortest_life = to_ticks(std::max(life.low, 0.0));
        record.longest_life = to_ticks(life.high);
        stream.slots[Slot::Count] = kMaxParticles;
        stream.last_index = last_index;

        if (emission_.loop || births == Births::Population) {
            // A play may change its envelope as it runs, and its births must then keep their times.
            const bool is_open = stream.life_grows || (parameters_in(emitter_.life) & parameters_.open_parameters) != 0;
            const Ticks longest = is_open ? to_ticks(kLongestSeconds) : record.longest_life;
            const Ticks whole_cycles = ((longest / record.duration) + 1) * record.duration;
            record.lead = emission_.prewarm ? to_ticks(*emission_.prewarm) : whole_cycles;
        }
        // A rate's last birth falls on the end of its duration. The others' would begin a cycle that never comes.
        record.last_birth = emission_.loop ? kNever : record.lead + record.duration - (births == Births::Rate ? 0 : 1);
        if (emission_.until) record.last_birth = std::min(record.last_birth, record.lead + to_ticks(*emission_.until));
        return stream;
    }

    const Emitter& emitter_;
    const Emission& emission_;
    Stream common_;
    InputRanges parameters_;
};

/// How far an emitter is through its duration at a time of its play.
Expr cycle_at(const Emission& emission, const Expr& time) {
    const Expr cycles = (time - emission.delay) / emission.duration;
    return emission.loop ? Expr::unary(Op::Fract, cycles) : Expr::binary(Op::Min, cycles, 1);
}

/// A track's speed is known in advance, so the births by its distance are a rate: one for the part of the track that
/// runs once, and one for the part that repeats. Each has that part for its cycle.
void add_births_along_track(const Emitter& emitter, const Expr& per_metre, Stream common, const InputRanges& parameters,
                            std::vector<Stream>& streams) {
    const Emission& emission = emitter.emission;
    const EmitterTrack& track = *emitter.track;
    const Curve speed = track.speed_of(emitter.position);
    const auto moves = [](const Curve::Piece& piece) { return piece.coefficients[0] > 0; };
    const auto first_move = std::ranges::find_if(speed.pieces(), moves);
    if (first_move == speed.pieces().end()) return;
    const auto last_move = std::ranges::find_if(std::views::reverse(speed.pieces()), moves);

    substitute(common.slots, Op::Cycle, cycle_at(emission, Expr::input(Op::Time)));
    substitute(common.slots, Op::BirthCycle, cycle_at(emission, Expr::input(Op::BirthTime)));
    const double forever = std::numeric_limits<double>::infinity();
    const double end = std::min({emission.delay + (emission.loop ? forever : emission.duration),
                                 emission.delay + emission.until.value_or(forever), track.until.value_or(forever)});
    const auto add = [&](double start, double seconds, bool repeats) {
        if (start >= end || seconds < kShortestLeg) return;
        Emission leg;
        leg.delay = start;
        leg.duration = seconds;
        leg.loop = repeats;
        if (end < forever) leg.until = end - start;
        const Expr time = (Expr::input(Op::Cycle) * seconds) + start;
        const Expr on_track =
            repeats ? (Expr::unary(Op::Fract, (time - track.repeat_start()) / seconds) * seconds) + track.repeat_start()
                    : time;
        const Expr density =
            per_metre.with(Op::BirthCycle, Op::Cycle).with(Expr::input(Op::Cycle), cycle_at(emission, time));
        streams.push_back(EmissionLowering(emitter, leg, common, parameters)
                              .flow(Births::Rate, density * Expr::curve(speed, on_track), "/emit/perMetre"));
    };
    const double start = std::max(emission.delay, first_move->start);
    add(start, std::min({end, track.repeat_start(), last_move->end}) - start, false);
    add(std::max(emission.delay, track.repeat_start()), track.repeat, true);
}

}  // namespace

std::vector<Stream> lower_emission(const Emitter& emitter, const Stream& common, const InputRanges& parameters) {
    const Emission& emission = emitter.emission;
    const EmissionLowering lowering(emitter, emission, common, parameters);
    std::vector<Stream> streams;
    if (emission.count) streams.push_back(lowering.population(*emission.count));
    if (emission.rate) streams.push_back(lowering.flow(Births::Rate, *emission.rate, "/emit/rate"));
    if (emission.per_metre) streams.push_back(lowering.flow(Births::Distance, *emission.per_metre, "/emit/perMetre"));
    for (std::size_t number = 0; number < emission.bursts.size(); ++number) {
        streams.push_back(lowering.burst(emission.bursts[number], concat("/emit/bursts/", number)));
    }
    if (emission.per_metre && emitter.track)
        add_births_along_track(emitter, *emission.per_metre, common, parameters, streams);
    std::erase_if(streams, [](const Stream& stream) { return stream.amount.is(0); });
    return streams;
}

}  // namespace brazier
