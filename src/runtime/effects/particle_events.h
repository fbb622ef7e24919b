#pragma once

#include <optional>

#include "brazier/world.hpp"
#include "core/inbox.h"
#include "runtime/effects/plays.h"

namespace brazier {

/// The queue of particles' events, and how far in the world's time it has got. Each event is reported once by a
/// renderer, or else counted as dropped.
class ParticleEvents {
public:
    explicit ParticleEvents(Plays& plays) : plays_(plays) { inbox_.reserve(kMaxEvents); }

    /// The longest time over which a renderer can find every event.
    [[nodiscard]] Ticks longest_slice() const;
    /// How many times one update may have a renderer look for them.
    [[nodiscard]] std::uint32_t max_slices() const;

    /// Whether a renderer must look for events up to the plays' present. Those too far back to find are counted.
    [[nodiscard]] bool catch_up();
    /// A renderer has looked.
    void note_reported();
    /// The renderer has handed over all but the events since this time.
    void note_pending(std::optional<Ticks> since) { pending_since_ = since; }
    /// The renderer has gone, so the next must find again what it had not handed over.
    void note_lost();

    /// No renderer is to report what came before this.
    [[nodiscard]] Ticks reported_until() const { return reported_until_; }
    [[nodiscard]] bool any_pending() const { return pending_since_.has_value(); }
    [[nodiscard]] Inbox<ParticleEvent>& inbox() { return inbox_; }

private:
    Plays& plays_;
    Inbox<ParticleEvent> inbox_;
    Ticks reported_until_ = 0, counted_until_ = 0;
    std::optional<Ticks> pending_since_;
};

}  // namespace brazier
