#include "core/hash.h"
#include "effect/compiled.h"

namespace brazier {
namespace {

/// Keeps a product such as 0.1 * 30 from rounding up to 4.
double whole_particles(double particles) { return std::ceil(particles - 1e-6); }

double shots_at_once(const StreamRecord& stream) {
    const Ticks window = std::max<Ticks>(stream.longest_life + stream.linger + (2 * stream.shot_jitter), 1);
    const auto steps_in = [](Ticks span, Ticks step) {
        const Ticks steps = (span + step - 1) / step;
        return static_cast<double>(steps);
    };
    if (stream.shots == 1) return steps_in(window, stream.shot_period);

    const auto shots = static_cast<double>(stream.shots);
    if (!has(stream, StreamFlag::Loops)) return std::min(shots, steps_in(window, stream.shot_spacing));
    const Ticks whole_rounds = window / stream.shot_period;
    // The gap between two rounds may be less than the spacing.
    return (static_cast<double>(whole_rounds) * shots) +
           std::min(shots, steps_in(window % stream.shot_period, stream.shot_spacing) + 1);
}

}  // namespace

std::uint32_t stream_key(std::uint32_t seed, std::size_t stream) {
    return derive(scramble(seed), static_cast<std::uint32_t>(stream));
}

double Stream::cycle_at(Ticks time) const {
    const Ticks into = has(record, StreamFlag::Loops) ? time % record.duration : time - record.lead;
    return std::clamp(static_cast<double>(into) / static_cast<double>(record.duration), 0.0, 1.0);
}

double Stream::warped(Ticks time) const {
    if (!warp || time <= 0) return static_cast<double>(time);
    const auto duration = static_cast<double>(record.duration);
    const Ticks into = time % record.duration;
    return static_cast<double>(time - into) + (duration * warp->forward(static_cast<double>(into) / duration));
}

Ticks Stream::first_shot_for(std::uint32_t key) const {
    if (!has(record, StreamFlag::EndlessShots) || record.shot_jitter == 0) return first_shot;
    // Without a phase of its own, every play that began together would fire at about the same times.
    const std::uint32_t phase = derive(key, static_cast<std::uint32_t>(Salt::FirstShot));
    return first_shot + record.shot_jitter + static_cast<Ticks>(int64_scale(record.shot_period, phase, 32));
}

double Stream::amount_for(const ParameterValues& parameters, std::uint32_t key) const {
    const bool counted = record.births == Births::Population || record.births == Births::Burst;
    const double value =
        counted ? std::round(range(amount, {.min_parameters = parameters, .max_parameters = parameters}).high)
                : evaluate(amount, {.play_key = key, .parameters = parameters});
    return value > 0 ? std::min(value, kMaxParticles) : 0;
}

std::uint32_t Stream::lives_kept() const {
    if (record.linger == 0) return 1;
    const Ticks period = record.shortest_life + record.longest_life;
    return 2 * static_cast<std::uint32_t>(std::min<Ticks>(((record.linger + period - 1) / period) + 2, 1 << 24));
}

const Sprite& Stream::sprite(const EffectModel& model) const {
    const Emitter& owner = model.emitters[emitter];
    return record.births == Births::Trail && owner.trail ? owner.trail->sprite : owner.sprite;
}

double Stream::peak_for(double particles) const {
    if (particles == 0 || record.births == Births::Distance) return 0;
    if (record.births == Births::Population) return particles * lives_kept();
    if (record.births == Births::Burst) return particles * shots_at_once(record);

    const double life = to_seconds(record.longest_life + record.linger);
    const double duration = to_seconds(record.duration);
    const double cycles = has(record, StreamFlag::Loops) ? std::ceil(life / duration) : 1;
    const double maximum = particles * std::min(life * (warp ? warp->peak : 1), cycles * duration);
    return whole_particles(maximum) + (immediate && !has(record, StreamFlag::Loops) ? 1 : 0);
}

}  // namespace brazier
