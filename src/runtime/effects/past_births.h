// What a reload carries over from an emitter of an effect's old form.
#pragma once

#include "effect/compiled.h"
#include "runtime/effects/birth_ledger.h"
#include "runtime/effects/recent_amount.h"

namespace brazier {

/// Whether a stream's births depend on how its play was moved or set, and so do not follow from the time.
bool has_a_past(const Stream& stream);

/// The births that such a stream has had. It points into the old form.
struct PastBirths {
    const Stream* stream = nullptr;  ///< Null once they have been taken.
    std::string_view emitter_name;
    BirthLedger ledger;
    RecentAmount amount;
    double thinning = 1;  ///< Of its rate.
    Ticks shown_since = kNever;

    /// Whether a stream of the new form is the same one, keeps the same time, and has the same rate at present.
    [[nodiscard]] bool suits(const CompiledEffect& effect, const Stream& other, double other_amount) const;
};

}  // namespace brazier
