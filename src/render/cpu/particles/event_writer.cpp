#include "render/cpu/particles/event_writer.h"

#include "core/hash.h"
#include "render/cpu/particles/play_history.h"

namespace brazier::cpu {
namespace {

float saturated(float x) { return std::clamp(x, 0.0F, 1.0F); }

vec3 unit_or_else(vec3 v, vec3 fallback) { return glm::dot(v, v) > 1e-30F ? glm::normalize(v) : fallback; }

bool goes_by(const EmitterState& child, Births way) {
    return child.subject().link.way == static_cast<std::uint32_t>(way);
}

bool is_stepped(const EmitterState& child) { return child.subject().is(StreamFlag::Stepped); }

/// When a child that emits throughout its parent's life begins and ends, in steps from the parent's birth.
vec2 emission_span(const EmitterState& child) {
    const StreamRecord& stream = child.subject().record;
    const float begins = (seconds_of(stream.delay) * kSteps) + (is_stepped(child) ? 1.0F : 0.0F);
    return {begins,
            has(stream, StreamFlag::Loops) ? kNoBirth : begins + (seconds_of(stream.duration) * kSteps) + 0.01F};
}

}  // namespace

Ticks EventWriter::clock_at(float time) const {
    const float ticks = (time * kTicksPerStep) - (subject_.record.head_start * float{kTicksPerSecond});
    return stride_.birth_clock + static_cast<Ticks>(std::nearbyint(std::clamp(ticks, -1e15F, 1e15F)));
}

EventWriter::Event EventWriter::event_at(float time, vec3 position) const {
    const Ticks clock = clock_at(time);
    // That of a local-space parent is pinned to the pose that the play had then, so that it does not follow the play.
    Event event{.clock = clock,
                .frame_clock = subject_.is(StreamFlag::WorldSpace) ? stride_.frame_clock : clock,
                .position = position + stride_.offset,
                .velocity = stride_.velocity,
                .normal = stride_.impact_share <= 1 ? stride_.impact_normal : kUp,
                .track_rotation = {}};
    if (subject_.rides_track()) {
        const TrackKey key = subject_.track->at(clock);
        event.position = carried(key, event.position);
        event.velocity = axes_of(key.rotation, key.scale, key.shear) * event.velocity;
        event.track_rotation = key.rotation;
    }
    return event;
}

EventWriter::Event EventWriter::event_in(Moment moment, float time, float shift) const {
    const vec2 times = stride_.times;
    const float share = saturated((time - times.x) / std::max(std::min(times.y, stride_.ends) - times.x, 1e-6F)) +
                        (shift / (times.y - times.x));
    return event_at(time + shift, moment == Moment::Collision ? stride_.impact_point
                                                              : glm::mix(stride_.previous, stride_.position, share));
}

float EventWriter::time_of(Moment moment) const {
    const vec2 times = stride_.times;
    if (moment == Moment::Birth) return times.x == 0 ? 0 : kNoBirth;
    if (moment == Moment::Death)
        return stride_.ends <= times.y && (stride_.ends > times.x || times.x == 0) ? stride_.ends : kNoBirth;
    return stride_.impact_share <= 1 ? std::min(glm::mix(times.x, times.y, stride_.impact_share), stride_.ends)
                                     : kNoBirth;
}

float EventWriter::metres_counted(const EmitterState& child) const {
    const vec2 times = stride_.times;
    return glm::distance(stride_.previous, stride_.position) *
           saturated((times.y - emission_span(child).x) / (times.y - times.x));
}

float EventWriter::next_in_life(const EmitterState& child, std::uint32_t count, float metres) const {
    const Subject& subject = child.subject();
    const vec2 times = stride_.times;
    if (goes_by(child, Births::Distance)) {
        const float missing = (static_cast<float>(count + 1) / std::max(child.record.amount, 1e-20F)) - metres;
        const float share = missing / std::max(metres_counted(child), 1e-20F);
        // A stepped child is born one step after the distance was covered.
        const bool is_due = is_stepped(child) ? missing <= 0 : share < 1;
        const float time = is_stepped(child) ? times.y : glm::mix(times.x, std::min(times.y, stride_.ends), share);
        return is_due && time <= emission_span(child).y ? time : kNoBirth;
    }
    float time = goes_by(child, Births::Trail) ? static_cast<float>(count) * subject.link.trail_steps
                                               : Schedule(heap_, subject, child.record).emission_time(count) * kSteps;
    if (is_stepped(child)) time = std::nearbyint(time);
    return time < times.y && (time < stride_.ends || subject.links(LinkFlag::Outlives)) ? time : kNoBirth;
}

float EventWriter::shift_along_path(const EmitterState& child, std::uint32_t count, float metres) const {
    // A stepped child's births of one step are spread over a step of the parent's path, by when each was due.
    if (!is_stepped(child) || child.subject().link.moment != Moment::Life || goes_by(child, Births::Burst)) return 0;
    const float amount = std::max(child.record.amount, 1e-20F);
    if (goes_by(child, Births::Rate)) {
        // Each stands in the middle of the gap that follows it.
        const float due = Schedule(heap_, child.subject(), child.record).due_time(count);
        return glm::fract((due * kSteps) + 0.002F) + (std::min(kSteps / amount, 1.0F) / 2) - 0.5F;
    }
    const float overshoot = metres - (static_cast<float>(count + 1) / amount);
    return 0.5F - saturated(overshoot * (stride_.times.y - stride_.times.x) /
                            std::max(glm::distance(stride_.previous, stride_.position), 1e-20F));
}

mat3 EventWriter::frame_for(const EmitterState& child, const Event& event) const {
    const Alignment alignment = child.subject().link.alignment;
    if (alignment == Alignment::None) return {1};
    if (alignment == Alignment::Particle)
        return event.track_rotation ? axes_of(*event.track_rotation, vec3(1), vec3(0)) * stride_.axes : stride_.axes;
    if (alignment == Alignment::Angle) {
        const auto radians = static_cast<float>(glm::fract(stride_.angle) * kTurn);
        return {std::cos(radians), std::sin(radians), 0, -std::sin(radians), std::cos(radians), 0, 0, 0, 1};
    }
    const vec3 y = unit_or_else(alignment == Alignment::Velocity ? event.velocity : event.normal, kUp);
    const vec3 x = unit_or_else({-y.y, y.x, 0}, kRight);
    return {x, y, glm::cross(x, y)};
}

Ring& EventWriter::ring_in(EmitterState& child) const {
    Family& family = *child.family;
    const Subject& subject = child.subject();
    if (const std::size_t count = std::size_t{stride_.anchor} + 1; count > family.rings.size()) {
        family.rings.resize(count);
        if (subject.links(LinkFlag::Attached)) family.followed.resize(count);
        if (goes_by(child, Births::Trail)) family.points.resize(count * (subject.link.events + 1));
    }
    Ring& ring = family.rings[stride_.anchor];
    if (stride_.times.x == 0) ring = {.key = stride_.key, .place = stride_.place, .is_open = true};
    return ring;
}

void EventWriter::tell_child(EmitterState& child) const {
    const SimulationRecord& link = child.subject().link;
    // A short budget leaves the last parents with no children.
    if (std::uint64_t{stride_.slot + 1} * link.events * link.per_event > child.record.pool_slots) return;
    Ring& ring = ring_in(child);
    if (link.moment == Moment::Life) {
        tell_all_in_life(child, ring);
        return;
    }
    const float time = time_of(link.moment);
    if (ring.events >= link.events || time >= kNoBirth) return;
    tell_one(child, ring,
             is_stepped(child) && link.moment == Moment::Death ? std::max(std::ceil(time - 0.0005F) - 1, 0.0F) : time);
    ++ring.events;
}

void EventWriter::pass_over_stride(const EmitterState& child, Ring& ring) const {
    const auto has_due = [&](std::uint32_t count) {
        return next_in_life(child, ring.events + count - 1, ring.metres) < kNoBirth;
    };
    std::uint32_t leap = 1;
    for (; leap < 1U << 28U && has_due(leap); leap *= 2) ring.events += leap;
    while ((leap /= 2) > 0) ring.events += has_due(leap) ? leap : 0;
}

void EventWriter::tell_all_in_life(EmitterState& child, Ring& ring) const {
    const Subject& subject = child.subject();
    // A parent that catches up takes many strides whose children would all be gone by now.
    const Ticks since = emitter_.values.clock - clock_at(stride_.times.y + 2);
    if (!goes_by(child, Births::Trail) && since >= subject.record.longest_life + subject.record.linger)
        pass_over_stride(child, ring);
    const std::uint32_t kept = subject.link.events;
    for (std::uint32_t made = 0; made <= 3 * kept; ++made, ++ring.events) {
        // A stride that has more events than are kept skips to the last of them.
        for (std::uint32_t leap = made == kept ? 2 * kept : 0, tries = 0; leap > kept && tries < 128; ++tries) {
            const bool is_due = next_in_life(child, ring.events + leap, ring.metres) < kNoBirth;
            if (is_due) ring.events += leap - kept;
            leap = is_due ? std::min(2 * leap, 1U << 28U) : leap / 2;
        }
        const float time = next_in_life(child, ring.events, ring.metres);
        if (!(time < kNoBirth)) break;
        tell_one(child, ring, time);
    }
    if (subject.links(LinkFlag::Attached) && is_stepped(child) && !ring.has_let_go &&
        emission_span(child).y < stride_.times.y) {
        ring.has_let_go = true;
        follow(child, event_in(Moment::Life, stride_.times.x, 0));
    }
    if (goes_by(child, Births::Distance)) ring.metres += metres_counted(child);
}

void EventWriter::tell_one(EmitterState& child, const Ring& ring, float time) const {
    const Subject& subject = child.subject();
    const SimulationRecord& link = subject.link;
    const Word trigger_key =
        brazier::derive(brazier::derive(stride_.key, static_cast<Word>(Salt::Trigger)), link.link_salt);
    if (link.chance < 1 &&
        brazier::unit_random(trigger_key, link.moment == Moment::Collision ? ring.events : 0) >= link.chance)
        return;

    Event event = event_in(link.moment, time, shift_along_path(child, ring.events, ring.metres));
    // A stepped child sees its parent as the last step left it.
    if (is_stepped(child)) event.clock = clock_at(time + 1) - (kStepSlackTicks / 4);
    Family& family = *child.family;
    if (goes_by(child, Births::Trail)) {
        family.points[(std::size_t{stride_.anchor} * (link.events + 1)) + (ring.events % link.events)] = {
            .clock = event.clock,
            .frame_clock = event.frame_clock,
            .position = event.position,
            .size = stride_.size,
            .color = stride_.color};
        return;
    }
    const bool is_lifelong = link.moment == Moment::Life;
    const bool is_too_old =
        is_lifelong && emitter_.values.clock - event.clock >= subject.record.longest_life + subject.record.linger;
    if (is_too_old || family.emissions.size() * link.per_event >= std::size_t{2} * child.record.capacity) return;
    family.emissions.push_back(
        {.clock = event.clock,
         .frame_clock = event.frame_clock,
         .key = brazier::derive(trigger_key ^ child.record.key, ring.events),
         .place = stride_.place,
         .anchor = stride_.anchor,
         .first_slot =
             subject.has_children ? ((stride_.slot * link.events) + (ring.events % link.events)) * link.per_event : 0,
         .since = is_lifelong ? time / kSteps : 0,
         .position = event.position,
         .velocity = event.velocity,
         .tint = vec3(stride_.color),
         .frame = frame_for(child, event)});
    child.next_birth = std::min(child.next_birth, event.clock);
}

void EventWriter::follow(EmitterState& child, const Event& event) const {
    const bool lags = is_stepped(child) && event.clock == emitter_.values.clock;
    child.family->followed[stride_.anchor] = {.position = event.position - (lags ? event.velocity / kSteps : vec3(0)),
                                              .speed = glm::length(event.velocity),
                                              .frame = frame_for(child, event)};
}

void EventWriter::show_to(EmitterState& child) const {
    Family& family = *child.family;
    if (stride_.anchor >= family.rings.size() || !family.rings[stride_.anchor].is_open || stride_.ends < 0) return;
    Event event = event_at(stride_.times.x, stride_.position);
    if (stride_.times.y < stride_.ends) event.clock = emitter_.values.clock;
    if (!subject_.is(StreamFlag::WorldSpace)) event.frame_clock = event.clock;
    if (goes_by(child, Births::Trail)) {
        const std::size_t kept = child.subject().link.events;
        family.points[(stride_.anchor * (kept + 1)) + kept] = {.clock = event.clock,
                                                               .frame_clock = event.frame_clock,
                                                               .position = event.position,
                                                               .size = stride_.size,
                                                               .color = stride_.color};
    } else if (child.subject().links(LinkFlag::Attached) && !family.rings[stride_.anchor].has_let_go) {
        follow(child, event);
    }
}

void EventWriter::tell_game(Ticks reported_until, const PoseValues& pose, FoundEvents& found) const {
    // Steps run a little ahead of a particle's age, so some that are after that time have been reported too.
    const Ticks reported = emitter_.clock_at(std::max(reported_until, emitter_.anchor_time));
    const Ticks age = reported - stride_.birth_clock;
    const bool is_new = age < 0 || (age == 0 && reported == emitter_.anchor_clock && emitter_.is(PlayFlag::Restarted));
    if (!is_new && stride_.times.x <=
                       std::floor((static_cast<float>(age) / kTicksPerStep) + (subject_.record.head_start * kSteps)))
        return;

    for (const Moment moment : {Moment::Birth, Moment::Death, Moment::Collision}) {
        const float time = time_of(moment);
        if ((subject_.link.reports & (1U << static_cast<unsigned>(moment))) == 0 || time >= kNoBirth) continue;
        if (found.list.size() == FoundEvents::kMost) {
            ++found.dropped;
            continue;
        }
        const Event event = event_in(moment, time, 0);
        found.list.push_back(
            {.kind = static_cast<ParticleEvent::Kind>(moment),
             .play = {emitter_.play},
             .emitter = subject_.link.emitter,
             .id = stride_.key,
             .time = to_seconds(event.clock),
             .position = to_public(to_world(pose, event.position)),
             .velocity = to_public(brazier::rotate(pose.rotation, event.velocity * pose.stretch) * pose.scale),
             .normal = to_public(brazier::rotate(pose.rotation, unit_or_else(event.normal / pose.stretch, kUp)))});
    }
}

}  // namespace brazier::cpu
