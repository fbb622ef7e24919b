#include "runtime/effects/demand.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace brazier {
namespace {

/// Bounds that keep changing are made to hold for an eighth of the time that they have been, and at least for this.
constexpr Ticks kShortestLookAhead = kTicksPerSecond / 50;

/// Keeps a product such as 0.1 * 30 from rounding up to 4.
double whole_births(double births) { return std::max(std::ceil(births - 1e-6), 0.0); }

/// The most beats that fall within a span, with both its ends.
double beats_within(Ticks span, Ticks period) {
    const Ticks beats = (span / std::max<Ticks>(period, 1)) + 1;
    return static_cast<double>(beats);
}

}  // namespace

Demand::Demand(const EmitterTable& emitters, const Heap& heap, const EmitterInstance& root, PlayTime time)
    : emitters_(emitters),
      heap_(heap),
      root_(root),
      stream_(*root.loaded->stream),
      now_(stream_.time_at(time.clock)),
      first_birth_(stream_.record.births == Births::Burst ? root.record.first_shot - stream_.record.shot_jitter : 0),
      last_birth_(std::min(stream_.record.last_birth, stream_.time_at(time.stopped_at))),
      span_(stream_.record.longest_life + stream_.record.linger),
      ahead_(now_) {
    const StreamRecord& record = stream_.record;
    const bool in_shots = record.births == Births::Burst;
    if (time.stopped_at < record.delay) return;
    if (time.clock < record.delay) {
        until_ = record.lead;
        return;
    }
    active_ = has_begun_and_lasts();
    steady_ = active_ && is_steady();
    const bool is_simple = record.linger == 0 && highest_amount() == root.amount.latest();
    if (!active_) {
        if (in_shots) until_ = next_shot();
    } else if (steady_) {
        until_ = last_birth_;
    } else if (is_simple && in_shots) {
        until_ = std::min(next_shot(), shot_after(now_ - span_ - record.shot_jitter) + span_ + record.shot_jitter);
    } else if (is_simple && record.births == Births::Population) {
        until_ = last_birth_ + span_;
    } else {
        until_ = ahead_ = now_ + std::max(std::min(now_ - first_birth_, span_) / 8, kShortestLookAhead);
    }
}

Ticks Demand::until() const { return until_ > kNever / 2 ? kNever : until_ - stream_.time_at(0); }

bool Demand::has_begun_and_lasts() const {
    const Births births = stream_.record.births;
    if (births == Births::Burst || births == Births::Distance) return root_births(0, now_ - span_, now_) > 0;
    return now_ - span_ < last_birth_;
}

bool Demand::is_steady() const {
    const StreamRecord& record = stream_.record;
    if (now_ < first_birth_ + span_ || now_ >= last_birth_ || highest_amount() != root_.amount.latest()) return false;
    if (record.births == Births::Burst) return record.shots == 1 && record.longest_life >= record.shot_period;
    return record.births == Births::Population || (record.births == Births::Rate && !stream_.warp);
}

Ticks Demand::shots_until(Ticks time) const {
    const StreamRecord& record = stream_.record;
    const Ticks since = time - root_.record.first_shot;
    if (since < 0) return 0;
    const Ticks fired = (since % record.shot_period / std::max<Ticks>(record.shot_spacing, 1)) + 1;
    return (since / record.shot_period * record.shots) + std::min<Ticks>(fired, record.shots);
}

Ticks Demand::shot_after(Ticks time) const {
    const StreamRecord& record = stream_.record;
    const Ticks shot = shots_until(time);
    return root_.record.first_shot + (shot / record.shots * record.shot_period) +
           (shot % record.shots * record.shot_spacing);
}

Ticks Demand::next_shot() const {
    const Ticks earliest = shot_after(now_ + stream_.record.shot_jitter) - stream_.record.shot_jitter;
    return earliest <= last_birth_ ? earliest : kNever;
}

double Demand::root_births(double rate, Ticks from, Ticks to) const {
    const StreamRecord& record = stream_.record;
    to = std::min(to, last_birth_);
    if (to <= from || to < 0) return 0;
    if (record.births == Births::Population) return beats_within(to - std::max<Ticks>(from, 0), record.shortest_life);
    if (record.births == Births::Burst) {
        // While it is steady, the bound must hold at every phase.
        if (steady_) return beats_within(to - from + (2 * record.shot_jitter) - 1, record.shot_period);
        return static_cast<double>(shots_until(to + record.shot_jitter) - shots_until(from - record.shot_jitter));
    }
    if (record.births == Births::Distance)
        return root_.ledger.births_until(heap_, stream_.warped(to)) -
               root_.ledger.births_until(heap_, stream_.warped(from));

    const double warped = stream_.warped(to) - stream_.warped(std::max<Ticks>(from, 0));
    const bool one_more = rate > 0 && (stream_.warp || (stream_.immediate && from < 0));
    return whole_births(rate * warped / kTicksPerSecond) + (one_more ? 1 : 0);
}

Demand::Load Demand::of_root(double rate) const {
    const StreamRecord& record = stream_.record;
    const Ticks oldest = now_ - record.longest_life;
    if (record.births == Births::Population) {
        const double alive = oldest < last_birth_ ? 1 : 0;
        return {.now = alive,
                .alive = alive,
                .in_pool = std::min(root_births(0, now_ - span_, ahead_), root_.loaded->lives)};
    }
    double peak = std::numeric_limits<double>::infinity();
    if (record.births != Births::Distance)
        peak = record.births == Births::Rate ? stream_.peak_for(rate) : root_.loaded->lives;
    const auto within = [&](Ticks from, Ticks to) { return std::min(root_births(rate, from, to), peak); };
    Load load{.now = within(oldest, now_)};
    load.alive = ahead_ == now_ ? load.now : within(oldest, ahead_);
    load.in_pool = record.linger == 0 ? load.alive : within(now_ - span_, ahead_);
    return load;
}

double Demand::births_per_parent(const EmitterInstance& child, Ticks from, Ticks to) const {
    const Stream& stream = *child.loaded->stream;
    const StreamRecord& record = stream.record;
    const SimulationRecord& link = stream.simulation;
    const Ticks age = std::max<Ticks>(to - first_birth_, 0) + to_ticks(stream_.record.head_start);
    const Ticks span = std::min(to - from, age) + (has(record, StreamFlag::Stepped) ? kStepMargin : 0);

    double each_time = std::numeric_limits<double>::infinity();
    switch (static_cast<Births>(link.way)) {
        case Births::Rate: {
            const double fastest = static_cast<double>(span) * (stream.warp ? stream.warp->peak : 1);
            each_time = whole_births(child.record.amount * std::min(fastest, stream.warped(age)) / kTicksPerSecond) + 1;
            break;
        }
        case Births::Burst:
            each_time = link.per_shot * (beats_within(span, record.shot_period) +
                                         (record.shots > 1 ? beats_within(span, record.shot_spacing) : 0));
            break;
        case Births::Trail: each_time = std::ceil(to_seconds(span) * kStepsPerSecond / link.trail_steps) + 1; break;
        default: each_time = link.events * std::ceil(to_seconds(span) / to_seconds(record.longest_life + kStepMargin));
    }
    if (link.moment == Moment::Life) return each_time;
    return link.events * std::min<double>(each_time, link.per_event);
}

double Demand::births(const EmitterInstance& emitter, Ticks from, Ticks to) const {
    if (&emitter == &root_) {
        const double count = root_.is_counted() ? root_.record.slots : 1;
        return root_births(highest_amount() * root_.thinning, from, to) * count * root_.record.place_count;
    }
    // How long after its parent one of them can be born. Steps and head starts may make that a little sooner.
    const Stream& stream = *emitter.loaded->stream;
    const EmitterInstance& parent = emitters_[emitter.parent];
    const Stream& parents = *parent.loaded->stream;
    const Moment moment = stream.simulation.moment;
    const bool waits_a_life = moment == Moment::Death && parents.simulation.impact != Impact::Die;
    const Ticks wait = stream.record.delay + (waits_a_life ? parents.record.shortest_life : 0);
    const Ticks soonest = std::max<Ticks>(wait - kStepMargin, 0) - to_ticks(parents.record.head_start);
    const Ticks latest = stream.emission_after_parent + (moment == Moment::Birth ? 0 : parents.record.longest_life);
    const double born = births(parent, from - latest, to - soonest);
    return born > 0 ? born * births_per_parent(emitter, from, to) : 0;
}

Demand::Load Demand::of_child(const EmitterInstance& child) const {
    const StreamRecord& record = child.loaded->stream->record;
    const Ticks oldest = now_ - record.longest_life;
    return {.now = births(child, oldest, now_),
            .alive = births(child, oldest, ahead_),
            .in_pool = births(child, oldest - record.linger - kStepMargin, ahead_)};
}

double Demand::per_parent(const EmitterInstance& child) const {
    const Stream& stream = *child.loaded->stream;
    return std::clamp<double>(births_per_parent(child, now_ - stream.record.longest_life, ahead_), 1,
                              child.loaded->per_parent());
}

double Demand::numbers_used() const {
    const StreamRecord& record = stream_.record;
    if (steady_ || record.births == Births::Population || record.births == Births::Distance)
        return std::numeric_limits<double>::infinity();
    const Ticks to = std::min(ahead_, last_birth_);
    if (record.births == Births::Burst) return static_cast<double>(shots_until(to + record.shot_jitter));
    return root_.ledger.births_until(heap_, stream_.warped(to) + record.warp_margin) + 1;
}

}  // namespace brazier
