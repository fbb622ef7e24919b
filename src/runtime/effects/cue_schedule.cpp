#include "runtime/effects/cue_schedule.h"

namespace brazier {
namespace {

/// The last time at which a play may cue, on its own clock.
Ticks last_cue_time(const PlayState& play) { return std::min(play.stopped_at, play.effect().end); }

/// The first of a play's cues that it has not sent, or kNever.
Ticks next_cue_time(const PlayState& play) {
    Ticks next = kNever;
    for (const CueModel& cue : play.effect().model.cues) {
        if (cue.time > play.cued_until) {
            next = std::min(next, cue.time);
        } else if (cue.interval > 0) {
            next = std::min(next, play.cued_until + cue.interval - ((play.cued_until - cue.time) % cue.interval));
        }
    }
    return next <= last_cue_time(play) ? next : kNever;
}

}  // namespace

void CueSchedule::plan(std::uint32_t slot, const PlayState& play) {
    if (!play.effect().model.cues.empty()) due_.set(slot, play.last_time_before(next_cue_time(play)));
}

void CueSchedule::send(Play id, PlayState& play, const ParameterValues& parameters, Ticks now) {
    // Its deadline is rounded down, and so may come a tick early.
    const Ticks clock = std::max(play.clock(now), next_cue_time(play));
    const Ticks until = std::min(clock, last_cue_time(play));
    const auto value_of = [&parameters](const Expr& expr) {
        return static_cast<float>(evaluate(expr, {.parameters = parameters}));
    };
    for (const CueModel& cue : play.effect().model.cues) {
        if (cue.time > until) continue;
        const Ticks time = cue.interval > 0 ? until - ((until - cue.time) % cue.interval) : cue.time;
        if (time <= play.cued_until) continue;
        const auto& [red, green, blue, alpha] = cue.color;
        inbox_.add({.kind = static_cast<Cue::Kind>(cue.kind),
                    .name = cue.name,
                    .play = id,
                    .position = to_public(play.settled.position),
                    .strength = value_of(cue.strength),
                    .duration = cue.duration / play.effect().model.speed,
                    .color = {.r = value_of(red), .g = value_of(green), .b = value_of(blue), .a = value_of(alpha)},
                    .late = play.effect().seconds_at(clock - time)});
    }
    play.cued_until = clock;
}

}  // namespace brazier
