#pragma once

#include <optional>

#include "brazier/handle.hpp"
#include "core/deadlines.h"
#include "core/easing.h"
#include "core/slot_map.h"
#include "runtime/scenery/instance_cells.h"

namespace brazier {

/// One tween of one channel, from an instance's own value. instance.wgsl is its twin.
struct Track {
    Tween tween;
    Ticks start = 0, duration = 0;
    vec4 target{};
    Easing easing{0};
    bool relative = false, pulse = false;
    bool ended = false;  ///< And its end has been reported.

    [[nodiscard]] Ticks end() const { return pulse ? kNever : start + duration; }
    /// Of the way to the target.
    [[nodiscard]] float share(Ticks now) const;
    [[nodiscard]] vec4 value(Channel channel, vec4 from, float share) const;
};

using Tracks = std::array<std::optional<Track>, kChannels>;

Channels evaluate(Channels channels, const Tracks& tracks, Ticks now);

/// The sets of tracks that instances follow. Those that are tweened together share one, and go on sharing.
class Motions {
public:
    static constexpr std::uint32_t kNone = ~0U;

    explicit Motions(Heap& heap) : heap_(heap) {}

    /// Null if the instance follows none.
    [[nodiscard]] const Tracks* tracks(std::uint32_t instance) const;
    [[nodiscard]] Address address(std::uint32_t instance) const;

    /// Until the next call of this, `added` below is always the same.
    void begin_edit() { ++edit_; }
    /// Takes an instance off the channels in `dropped`, a mask, and puts it on the tracks of `added`.
    void change(std::uint32_t instance, std::uint32_t dropped, const Tracks* added = nullptr);

    /// Marks the tracks that are over by `now`. For each instance that follows such a track, it calls
    /// `visit(instance, tweens that ended, how many share its motion)`, which may change that instance.
    template <class Visit>
    void advance(Ticks now, Visit visit) {
        while (const auto slot = ends_.take_due(now)) {
            const std::array<Tween, kChannels> ended = mark_ended(*slot, now);
            const std::uint32_t users = motions_[*slot].users;
            begin_edit();
            for (std::uint32_t instance = motions_[*slot].first_user; instance != kNone;)
                visit(std::exchange(instance, followers_[instance].next), ended, users);
        }
    }

private:
    /// What a motion became in an edit, so that its other instances can follow.
    struct Successor {
        std::uint64_t edit = 0, id = 0;
        std::uint32_t dropped = 0;
    };

    struct Motion {
        Tracks tracks;
        Block block;
        std::uint32_t users = 0, first_user = kNone;
        Successor successor;
    };

    /// A link in a motion's list of its instances.
    struct Follower {
        std::uint32_t motion = kNone, previous = kNone, next = kNone;
    };

    /// Zero if there are no tracks.
    std::uint64_t add(const Tracks& tracks);
    void schedule(std::uint32_t slot);
    /// Each tween once, and null for the rest.
    std::array<Tween, kChannels> mark_ended(std::uint32_t slot, Ticks now);
    void leave(std::uint32_t instance);
    void join(std::uint32_t instance, std::uint32_t slot);

    Heap& heap_;
    SlotMap<Motion> motions_;
    std::vector<Follower> followers_;
    Deadlines ends_;
    Successor from_rest_;
    std::uint64_t edit_ = 1;
};

}  // namespace brazier
