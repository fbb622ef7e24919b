#pragma once

#include "core/deadlines.h"
#include "core/inbox.h"
#include "runtime/effects/play_state.h"

namespace brazier {

using CueInbox = Inbox<Cue, 1024>;

/// When each play's next cue comes. A play costs nothing between its cues.
class CueSchedule {
public:
    /// Call it whenever a play's clock, pace, effect or end changes.
    void plan(std::uint32_t slot, const PlayState& play);
    void forget(std::uint32_t slot) { due_.set(slot, kNever); }

    /// A play that has a cue to send.
    std::optional<std::uint32_t> take_due(Ticks now) { return due_.take_due(now); }
    /// Sends those that its clock has passed: each only once, however often it has repeated meanwhile.
    void send(Play id, PlayState& play, const ParameterValues& parameters, Ticks now);

    [[nodiscard]] CueInbox& inbox() { return inbox_; }

private:
    Deadlines due_;
    CueInbox inbox_;
};

}  // namespace brazier
