#include "effect/reference_births.h"

#include "core/hash.h"
#include "core/ranges.h"

namespace brazier {
namespace {

std::uint32_t draw(std::uint32_t key, Salt salt) { return derive(key, static_cast<std::uint32_t>(salt)); }

Ticks part(Ticks whole, std::uint32_t fraction) { return static_cast<Ticks>(int64_scale(whole, fraction, 32)); }

std::uint32_t reversed(std::uint32_t bits) {
    std::uint32_t result = 0;
    for (unsigned bit = 0; bit < 32; ++bit) result = (result << 1U) | ((bits >> bit) & 1U);
    return result;
}

class Walker {
public:
    Walker(const CompiledEffect& effect, std::size_t number, const Script& script, Ticks clock)
        : effect_(effect),
          script_(script),
          stream_(effect.streams[number]),
          record_(stream_.record),
          key_(stream_key(script.seed, number)),
          now_(stream_.time_at(clock)) {}

    std::vector<ReferenceBirth> walk() && {
        switch (record_.births) {
            case Births::Population: population(); break;
            case Births::Burst: bursts(); break;
            case Births::Rate: rate(); break;
            case Births::Distance: distance(); break;
            case Births::Child:  // These follow particles that only the GPU knows.
            case Births::Trail: break;
        }
        return std::move(births_);
    }

private:
    [[nodiscard]] std::uint32_t max_slots() const {
        double maximum = stream_.amount_for(effect_.initial_parameters, key_);
        for (const Script::Change& change : script_.changes)
            maximum = std::max(maximum, stream_.amount_for(change.parameters, key_));
        return static_cast<std::uint32_t>(maximum);
    }

    void population() {
        const Ticks period = record_.shortest_life + record_.longest_life;
        const std::uint32_t slots = max_slots();
        for (std::uint32_t slot = 0; slot < slots; ++slot) {
            const std::uint32_t place = stream_.amount.constant() ? slot * (0x80000000U / slots) : reversed(slot) >> 1U;
            const Ticks phase = part(period, place + (scramble(slot) << 31U));
            for (Ticks pair = (now_ / period) - 2; (pair * period) + phase <= now_; ++pair) {
                const std::uint32_t pair_key = derive(derive(key_, static_cast<std::uint32_t>(pair)), slot);
                const Ticks start = (pair * period) + phase;
                const Ticks life = record_.shortest_life +
                                   part(record_.longest_life - record_.shortest_life, draw(pair_key, Salt::Life));
                births_.push_back(
                    {.time = start, .life = life, .index = slot, .key = derive(pair_key, 0), .shot_key = key_});
                births_.push_back({.time = start + life,
                                   .life = period - life,
                                   .index = slot,
                                   .key = derive(pair_key, 1),
                                   .shot_key = key_});
            }
        }
    }

    void bursts() {
        for (std::uint32_t number = 0;; ++number) {
            const std::uint32_t shot = number % record_.shots;
            Ticks time = stream_.first_shot_for(key_) + (number / record_.shots * record_.shot_period) +
                         (shot * record_.shot_spacing);
            if (time - record_.shot_jitter > now_) return;
            const std::uint32_t shot_key = derive(key_, number);
            if (shot != 0 || has(record_, StreamFlag::EndlessShots))
                time += part(2 * record_.shot_jitter, draw(shot_key, Salt::Jitter)) - record_.shot_jitter;
            if (unit_random(shot_key, static_cast<std::uint32_t>(Salt::Chance)) >= record_.probability) continue;
            for (std::uint32_t index = 0; index < max_slots(); ++index) {
                births_.push_back(
                    {.time = time, .index = index, .key = derive(~shot_key, index), .shot_key = shot_key});
            }
        }
    }

    /// Adds `amount` to the integral, evenly between two warped times, with a birth at each whole number.
    void integrate(double from, double to, double amount) {
        const double before = std::exchange(integral_, integral_ + amount);
        while (amount > 0 && static_cast<double>(births_.size() + 1) <= integral_ + 1e-7) {
            const auto number = static_cast<std::uint32_t>(births_.size());
            const double time = unwarped(std::lerp(from, to, std::clamp((number + 1 - before) / amount, 0.0, 1.0)));
            births_.push_back({.time = static_cast<Ticks>(time + 1e-3),
                               .index = number % kIndexPeriod,
                               .key = derive(~key_, number),
                               .shot_key = key_});
        }
    }

    [[nodiscard]] double unwarped(double time) const {
        if (!stream_.warp || time <= 0) return time;
        const auto duration = static_cast<double>(record_.duration);
        const double whole = std::ceil((time / duration) - 1e-9) - 1;
        return (whole + stream_.warp->inverse((time / duration) - whole)) * duration;
    }

    void rate() {
        integral_ = stream_.immediate ? 1 : 0;
        Ticks from = 0;
        const ParameterValues* parameters = &effect_.initial_parameters;
        const auto run_until = [&](Ticks to) {
            const double start = stream_.warped(from);
            from = std::clamp(to, from, record_.last_birth);
            const double end = stream_.warped(from);
            integrate(start, end, stream_.amount_for(*parameters, key_) * (end - start) / kTicksPerSecond);
        };
        for (const Script::Change& change : script_.changes) {
            if (change.time > 0) run_until(stream_.time_at(to_ticks(change.time)));
            parameters = &change.parameters;
        }
        run_until(now_ + 1);
    }

    void distance() {
        for (std::size_t leg = 1; leg < script_.path.size(); ++leg) {
            const Ticks start = to_ticks(script_.path[leg - 1].time);
            const Ticks end = to_ticks(script_.path[leg].time);
            const Ticks from = stream_.time_at(std::max(start, record_.delay));
            const Ticks to = std::min(stream_.time_at(end), record_.last_birth);
            if (to <= from) continue;
            const Transform& a = script_.path[leg - 1].transform;
            const Transform& b = script_.path[leg].transform;
            const double size =
                (double{median(glm::abs(to_glm(a.axis_scale)))} + median(glm::abs(to_glm(b.axis_scale)))) / 2;
            const double metres =
                glm::distance(to_glm(a.position), to_glm(b.position)) / std::max(size, kSmallestLength);
            const double density = stream_.amount_for(parameters_before(effect_, script_, end), key_);
            const double span = stream_.warped(to) - stream_.warped(from);
            integrate(stream_.warped(from), stream_.warped(to),
                      density * metres * span / static_cast<double>(end - start));
        }
    }

    const CompiledEffect& effect_;
    const Script& script_;
    const Stream& stream_;
    const StreamRecord& record_;
    std::uint32_t key_;
    Ticks now_;
    double integral_ = 0;
    std::vector<ReferenceBirth> births_;
};

}  // namespace

std::vector<ReferenceBirth> reference_births(const CompiledEffect& effect, std::size_t stream, const Script& script,
                                             Ticks clock) {
    return Walker(effect, stream, script, clock).walk();
}

const ParameterValues& parameters_before(const CompiledEffect& effect, const Script& script, Ticks clock) {
    const ParameterValues* parameters = &effect.initial_parameters;
    for (const Script::Change& change : script.changes) {
        if (change.time == 0 || to_ticks(change.time) < clock) parameters = &change.parameters;
    }
    return *parameters;
}

}  // namespace brazier
