#pragma once

#include "runtime/effects/history.h"

namespace brazier {

/// Numbers a stream's births: one comes each time that the integral of its rate passes a whole
/// number. A change of rate opens a segment, and leaves earlier births as they were.
/// Times are warped stream ticks.
class BirthLedger {
public:
    /// Forgets everything. This share of the wait for the first birth has passed.
    void restart(double fraction);
    /// False if there is no memory. After true, `set_rate` never throws.
    [[nodiscard]] bool reserve(Heap& heap) { return keys_.reserve(heap); }
    /// From `start` until `end`, which may be kNever. The rate is in births a tick.
    void set_rate(Heap& heap, double rate, double start, double end);
    /// Gives the last segment another rate, as if `set_rate` had.
    void change_last_rate(Heap& heap, double rate) { set_rate(heap, rate, since_, until_); }
    /// Drops the segments that ended before `time`.
    void forget(const Heap& heap, double time) { keys_.forget(heap, static_cast<Ticks>(time)); }
    /// At least the births after `time`, which `forget` has been given. The last segment must have an end.
    [[nodiscard]] double births_after(const Heap& heap, double time) const;
    /// The number of the first birth after `time`, or of the first that it has not forgotten.
    [[nodiscard]] double births_until(const Heap& heap, double time) const;
    /// For the heap to move.
    [[nodiscard]] Block& block() { return keys_.block(); }
    void describe(EmitterRecord& record) const;

private:
    /// Brings the integral up to `time`, or to the segment's end.
    void settle(double time);

    History keys_{kCells<RateKey>};
    std::uint64_t born_ = 0;  ///< By `since_`.
    double fraction_ = 0;     ///< Of the next birth, by `since_`.
    double since_ = 0, until_ = 0, rate_ = 0;
    std::uint64_t end_number_ = 0;
};

}  // namespace brazier
