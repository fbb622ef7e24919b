#include "runtime/effects/event_estimate.h"

#include <algorithm>

namespace brazier {
namespace {

/// From its first until a time of its play's, at one place.
double births_until(const EmitterInstance& emitter, const Heap& heap, Ticks clock) {
    const Stream& stream = *emitter.loaded->stream;
    const StreamRecord& record = stream.record;
    const Ticks time = std::min(stream.time_at(clock), record.last_birth);
    if (record.births == Births::Population) {
        return 2.0 * emitter.record.slots * static_cast<double>(std::max<Ticks>(time, 0)) /
               static_cast<double>(std::max<Ticks>(record.shortest_life + record.longest_life, 1));
    }
    if (record.births != Births::Burst) return emitter.ledger.births_until(heap, stream.warped(time));

    const Ticks since = time - emitter.record.first_shot;
    if (since < 0) return 0;
    const Ticks shots = (since / record.shot_period * record.shots) +
                        std::min<Ticks>((since % record.shot_period / record.shot_spacing) + 1, record.shots);
    return static_cast<double>(shots) * emitter.record.slots * record.probability;
}

class FamilyCounter {
public:
    FamilyCounter(const PlaySpan& span, const EmitterTable& emitters, const EmitterInstance& root, const Heap& heap)
        : span_(span), emitters_(emitters), root_(root), heap_(heap) {}

    /// For each birth of the root, `emitter` has `births`, which come `lag` later.
    [[nodiscard]] double events_of(const EmitterInstance& emitter, double births, Ticks lag) const {
        const Stream& stream = *emitter.loaded->stream;
        const Ticks life = (stream.record.shortest_life + stream.record.longest_life) / 2;
        const auto lag_at = [&](Moment moment) {
            return lag + (moment == Moment::Birth ? 0 : life / (moment == Moment::Death ? 1 : 2));
        };
        double events = 0;
        for (const Moment moment : {Moment::Birth, Moment::Death, Moment::Collision}) {
            if (((stream.simulation.reports >> static_cast<unsigned>(moment)) & 1U) != 0)
                events += births * root_births(lag_at(moment));
        }
        for (std::uint32_t next = emitter.record.first_child; next != 0;
             next = emitters_[next - 1].record.next_sibling) {
            const EmitterInstance& child = emitters_[next - 1];
            const SimulationRecord& link = child.loaded->stream->simulation;
            const double each = 1.0 * link.per_event * link.chance * (link.moment == Moment::Life ? link.events : 1);
            events += events_of(child, births * each, lag_at(link.moment));
        }
        return events;
    }

private:
    /// In the span, if that is moved earlier by `lag`.
    [[nodiscard]] double root_births(Ticks lag) const {
        const auto until = [&](Ticks clock) {
            return births_until(root_, heap_, std::min(clock - lag, span_.stopped_at));
        };
        return until(span_.until) - until(span_.after);
    }

    const PlaySpan& span_;
    const EmitterTable& emitters_;
    const EmitterInstance& root_;
    const Heap& heap_;
};

}  // namespace

double events_within(const PlaySpan& span, const EmitterTable& emitters, std::uint32_t number, const Heap& heap) {
    const EmitterInstance& root = emitters[number];
    if (root.loaded->stream->parent != Stream::kNoParent) return 0;
    return FamilyCounter(span, emitters, root, heap).events_of(root, root.record.place_count, 0);
}

}  // namespace brazier
