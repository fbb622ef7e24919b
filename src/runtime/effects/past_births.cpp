#include "runtime/effects/past_births.h"

namespace brazier {
namespace {

/// Whether a ledger's times mean the same to both.
bool keep_the_same_time(const Stream& a, const Stream& b) {
    if (a.time_at(0) != b.time_at(0) || a.record.last_birth != b.record.last_birth) return false;
    if (!a.warp || !b.warp) return !a.warp && !b.warp;
    return a.record.duration == b.record.duration && a.warp->forward.pieces() == b.warp->forward.pieces();
}

}  // namespace

bool has_a_past(const Stream& stream) {
    return stream.record.births == Births::Distance ||
           (stream.record.births == Births::Rate && stream.amount.uses(Op::Parameter));
}

bool PastBirths::suits(const CompiledEffect& effect, const Stream& other, double other_amount) const {
    if (stream == nullptr || stream->record.births != other.record.births || amount.latest() != other_amount)
        return false;
    const bool same_emitter = emitter_name.empty() ? stream->emitter == other.emitter
                                                   : emitter_name == effect.model.emitters[other.emitter].name;
    return same_emitter && keep_the_same_time(*stream, other);
}

}  // namespace brazier
