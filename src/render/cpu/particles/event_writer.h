// The events of a step. They go to a particle's children and trail, and to the game. events.wgsl has the same.
#pragma once

#include "render/cpu/particles/emitters.h"

namespace brazier::cpu {

/// The game's events that one thread has found.
struct FoundEvents {
    /// Past this, they are only counted.
    static constexpr std::size_t kMost = Inbox<ParticleEvent>::kKept;

    std::vector<ParticleEvent> list;
    std::uint64_t dropped = 0;
};

/// Writes the events of one stride of one particle.
class EventWriter {
public:
    EventWriter(const CellBuffer& heap, const EmitterState& emitter, const EventValues& stride)
        : heap_(heap), emitter_(emitter), subject_(emitter.subject()), stride_(stride) {}

    void tell_child(EmitterState& child) const;
    /// Of those that come after `reported_until`, in the world's time.
    void tell_game(Ticks reported_until, const PoseValues& pose, FoundEvents& found) const;
    /// For values that are from `Simulation::present`, and not of a stride.
    void show_to(EmitterState& child) const;

private:
    /// The particle at one instant, in its play's space.
    struct Event {
        Ticks clock = 0, frame_clock = 0;
        vec3 position{0}, velocity{0}, normal{0};
        std::optional<vec4> track_rotation;
    };

    // Times are in steps from the particle's birth.
    [[nodiscard]] Ticks clock_at(float time) const;
    [[nodiscard]] Event event_at(float time, vec3 position) const;
    /// `shift` moves it along the particle's path by that many steps.
    [[nodiscard]] Event event_in(Moment moment, float time, float shift) const;
    [[nodiscard]] float time_of(Moment moment) const;
    [[nodiscard]] float metres_counted(const EmitterState& child) const;
    [[nodiscard]] float next_in_life(const EmitterState& child, std::uint32_t count, float metres) const;
    [[nodiscard]] float shift_along_path(const EmitterState& child, std::uint32_t count, float metres) const;
    [[nodiscard]] mat3 frame_for(const EmitterState& child, const Event& event) const;

    [[nodiscard]] Ring& ring_in(EmitterState& child) const;
    /// Counts the stride's events without making them.
    void pass_over_stride(const EmitterState& child, Ring& ring) const;
    void tell_all_in_life(EmitterState& child, Ring& ring) const;
    void tell_one(EmitterState& child, const Ring& ring, float time) const;
    void follow(EmitterState& child, const Event& event) const;

    const CellBuffer& heap_;
    const EmitterState& emitter_;
    const Subject& subject_;
    const EventValues& stride_;
};

}  // namespace brazier::cpu
