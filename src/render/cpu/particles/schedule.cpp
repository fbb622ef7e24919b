#include "render/cpu/particles/schedule.h"

#include "core/hash.h"

namespace brazier::cpu {
namespace {

Ticks floor_divide(Ticks a, Ticks divisor) { return (a / divisor) - (a % divisor < 0 ? 1 : 0); }

/// `fraction` is in 2^-32ths.
Ticks part_of(Ticks whole, std::uint32_t fraction) { return static_cast<Ticks>(int64_scale(whole, fraction, 32)); }

std::uint32_t reversed(std::uint32_t bits) {
    bits = ((bits >> 1U) & 0x55555555U) | ((bits & 0x55555555U) << 1U);
    bits = ((bits >> 2U) & 0x33333333U) | ((bits & 0x33333333U) << 2U);
    bits = ((bits >> 4U) & 0x0f0f0f0fU) | ((bits & 0x0f0f0f0fU) << 4U);
    return std::rotl(((bits >> 8U) & 0x00ff00ffU) | ((bits & 0x00ff00ffU) << 8U), 16);
}

}  // namespace

float cycle_at(const StreamRecord& stream, Ticks time) {
    const Ticks into = has(stream, StreamFlag::Loops) ? time - (floor_divide(time, stream.duration) * stream.duration)
                                                      : time - stream.lead;
    return std::clamp(static_cast<float>(into) / static_cast<float>(stream.duration), 0.0F, 1.0F);
}

Ticks Schedule::on_its_step(Ticks due) const {
    if (!has(stream_, StreamFlag::Stepped) || due < 0) return due;
    constexpr Ticks kThreeSteps = Ticks{3} * kTicksPerSecond / kStepsPerSecond;
    const Ticks into = due % kThreeSteps;
    const Ticks slackened =
        into + kThreeSteps + (stream_.births == Births::Burst ? -Ticks{kStepSlackTicks} : kStepSlackTicks);
    return due - into + (((((3 * slackened) - 1) / kThreeSteps) - 2) * kThreeSteps / 3);
}

Schedule::Life Schedule::life_at(Word key, std::uint32_t slot, Ticks time) const {
    const Ticks period = stream_.shortest_life + stream_.longest_life;
    const std::uint32_t place = emitter_.stagger != 0 ? slot * (0x80000000U / emitter_.stagger) : reversed(slot) >> 1U;
    const Ticks phase = part_of(period, place + (scramble(slot) << 31U));
    const Ticks pair = floor_divide(time - phase, period);
    const Ticks start = (pair * period) + phase;
    const Word pair_key = brazier::derive(brazier::derive(key, static_cast<Word>(pair)), slot);
    const Ticks first = stream_.shortest_life + part_of(stream_.longest_life - stream_.shortest_life,
                                                        brazier::derive(pair_key, static_cast<Word>(Salt::Life)));
    const Word second = time >= start + first ? 1 : 0;
    return {.start = second != 0 ? start + first : start,
            .length = second != 0 ? period - first : first,
            .key = brazier::derive(pair_key, second),
            .number = (2 * pair) + second};
}

std::uint64_t Schedule::first_shot_after(Ticks time) const {
    const Ticks since = time - emitter_.first_shot;
    if (since < 0) return 0;
    const Ticks fired =
        std::min<Ticks>((since % stream_.shot_period / std::max<Ticks>(stream_.shot_spacing, 1)) + 1, stream_.shots);
    return (static_cast<std::uint64_t>(since / stream_.shot_period) * stream_.shots) + fired;
}

Ticks Schedule::time_of_shot(std::uint64_t shot, Word shot_key) const {
    const auto within = static_cast<Ticks>(shot % stream_.shots);
    const Ticks time = emitter_.first_shot + (static_cast<Ticks>(shot / stream_.shots) * stream_.shot_period) +
                       (within * stream_.shot_spacing);
    if (within == 0 && !has(stream_, StreamFlag::EndlessShots)) return time;
    return time - stream_.shot_jitter +
           part_of(2 * stream_.shot_jitter, brazier::derive(shot_key, static_cast<Word>(Salt::Jitter)));
}

RateKey Schedule::rate_key(std::uint32_t number) const {
    return heap_.read<RateKey>(key_address(emitter_.segments, kCells<RateKey>, number));
}

float Schedule::sample_curve(std::uint32_t offset, float x) const {
    const StreamCells cells{.heap = heap_, .address = emitter_.stream};
    std::uint32_t low = 0;
    // With no branch, since none could be foreseen.
    for (std::uint32_t left = cells.read<PieceRecord>(offset).pieces; left > 1; left -= left / 2) {
        const Address middle = emitter_.stream + offset + ((low + (left / 2)) * kCells<PieceRecord>);
        const auto start =
            std::bit_cast<float>(heap_.word((std::size_t{4} * middle) + (offsetof(PieceRecord, start) / 4)));
        low += start <= x ? left / 2 : 0;
    }
    const auto piece = cells.read<PieceRecord>(offset, low);
    const float u =
        x >= piece.end ? 1 : std::clamp((x - piece.start) / std::max(piece.end - piece.start, 1e-30F), 0.0F, 1.0F);
    const vec4 c = piece.coefficients;
    return c.x + (u * (c.y + (u * (c.z + (u * c.w)))));
}

Ticks Schedule::warp_time(std::uint32_t curve, Ticks time) const {
    if (curve == 0 || time < 1) return time;
    const Ticks into = ((time - 1) % stream_.duration) + 1;
    const auto whole = static_cast<float>(stream_.duration);
    const float warped = std::floor(sample_curve(curve, static_cast<float>(into) / whole) * whole);
    return time - into + std::min(static_cast<Ticks>(warped), stream_.duration);
}

std::uint64_t Schedule::births_until(Ticks time) const {
    const std::uint32_t begun = keys_below(heap_, emitter_.segments, kCells<RateKey>, time + 1);
    const RateKey key = rate_key(std::max(begun, 1U) - 1);
    if (begun == 0) return key.number;
    const double periods =
        std::ldexp(static_cast<double>(time - key.time), kPeriodBits) / static_cast<double>(key.period);
    const std::uint64_t end = begun < emitter_.segments[3] ? rate_key(begun).number : emitter_.end_number;
    return std::min(key.number + static_cast<std::uint64_t>(std::min(periods, 0x1p62)) + 1, end);
}

std::uint64_t Schedule::first_number_kept() const { return rate_key(0).number; }

std::array<std::uint64_t, 2> Schedule::numbers_between(Ticks after, Ticks until) const {
    const std::uint64_t first = births_until(warp_time(stream_.warp, after) - stream_.warp_margin);
    const std::uint64_t end =
        std::min(births_until(warp_time(stream_.warp, until) + stream_.warp_margin) + 1, emitter_.end_number);
    return {std::max({std::max<std::uint64_t>(first, 1) - 1, first_number_kept(),
                      end - std::min<std::uint64_t>(end, emitter_.capacity)}),
            end};
}

Ticks Schedule::time_of_birth(std::uint64_t number) const {
    const std::uint32_t begun =
        keys_below(heap_, emitter_.segments, kCells<RateKey>, static_cast<Ticks>(number + 1), true);
    const RateKey key = rate_key(std::max(begun, 1U) - 1);
    return warp_time(stream_.unwarp,
                     key.time + static_cast<Ticks>(int64_scale(number - key.number, key.period, kPeriodBits)));
}

float Schedule::due_time(std::uint32_t number) const {
    const bool loops = has(stream_, StreamFlag::Loops);
    if (link_.way == static_cast<std::uint32_t>(Births::Burst)) {
        const std::uint32_t rounds = number / stream_.shots;
        return seconds_of(stream_.delay) + link_.first_shot +
               (static_cast<float>(rounds) * (loops ? seconds_of(stream_.shot_period) : kNoBirth)) +
               (static_cast<float>(number % stream_.shots) * seconds_of(stream_.shot_spacing));
    }
    const float duration = seconds_of(stream_.duration);
    const bool is_immediate = (link_.link_flags & flag_if(true, LinkFlag::Immediate)) != 0;
    float cycles = static_cast<float>(number + (is_immediate ? 0 : 1)) / std::max(emitter_.amount * duration, 1e-20F);
    if (!loops && cycles > 1.00001F) return kNoBirth;
    if (stream_.unwarp != 0) {
        const float whole = loops ? std::floor(cycles) : 0;
        cycles = whole + sample_curve(stream_.unwarp, cycles - whole);
    }
    return seconds_of(stream_.delay) + (cycles * duration);
}

float Schedule::emission_time(std::uint32_t number) const {
    const float due = due_time(number);
    if (!has(stream_, StreamFlag::Stepped) || due >= kNoBirth) return due;
    // It begins at the step after its trigger.
    const float slack = link_.way == static_cast<std::uint32_t>(Births::Burst) ? -0.002F : 0.002F;
    return (std::ceil((due * float{kStepsPerSecond}) + slack) + 1) / float{kStepsPerSecond};
}

}  // namespace brazier::cpu
