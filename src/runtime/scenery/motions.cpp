#include "runtime/scenery/motions.h"

#include <algorithm>

#include "core/affine.h"

namespace brazier {
namespace {

std::uint64_t pulse_rate(Ticks duration) { return (std::uint64_t{1} << 63U) / static_cast<std::uint64_t>(duration); }

}  // namespace

float Track::share(Ticks now) const {
    const Ticks elapsed = now - start;
    if (elapsed < 0) return 0;
    if (!pulse && elapsed >= duration) return 1;
    if (!pulse) return static_cast<float>(easing(static_cast<double>(elapsed) / static_cast<double>(duration)));
    const double phase = std::ldexp(static_cast<std::uint64_t>(elapsed) * pulse_rate(duration), -64);
    return static_cast<float>(easing(1 - std::abs((2 * phase) - 1)));
}

vec4 Track::value(Channel channel, vec4 from, float share) const {
    if (channel == Channel::Rotation) return turn_toward(from, relative ? compose(target, from) : target, share);
    vec4 to = target;
    if (relative) to = channel == Channel::Position ? from + target : from * target;
    return share == 1 ? to : from + ((to - from) * share);
}

Channels evaluate(Channels channels, const Tracks& tracks, Ticks now) {
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
        if (const auto& track = tracks[channel])
            channels[channel] = track->value(static_cast<Channel>(channel), channels[channel], track->share(now));
    }
    return channels;
}

const Tracks* Motions::tracks(std::uint32_t instance) const {
    const bool follows = instance < followers_.size() && followers_[instance].motion != kNone;
    return follows ? &motions_[followers_[instance].motion].tracks : nullptr;
}

Address Motions::address(std::uint32_t instance) const {
    return tracks(instance) != nullptr ? motions_[followers_[instance].motion].block.address() : 0;
}

void Motions::change(std::uint32_t instance, std::uint32_t dropped, const Tracks* added) {
    if (instance >= followers_.size()) followers_.resize(std::size_t{instance} + 1);
    const std::uint32_t old = followers_[instance].motion;
    const auto successor = [&]() -> Successor& { return old == kNone ? from_rest_ : motions_[old].successor; };
    if (successor().edit != edit_ || successor().dropped != dropped || motions_.find(successor().id) == nullptr) {
        Tracks tracks = old == kNone ? Tracks{} : motions_[old].tracks;
        for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
            if (((dropped >> channel) & 1U) != 0) tracks[channel] = added != nullptr ? (*added)[channel] : std::nullopt;
        }
        const std::uint64_t id = add(tracks);
        successor() = {.edit = edit_, .id = id, .dropped = dropped};
    }
    const std::uint64_t id = successor().id;
    leave(instance);
    if (id != 0) join(instance, SlotMap<Motion>::slot_of(id));
}

std::uint64_t Motions::add(const Tracks& tracks) {
    const auto count =
        static_cast<std::uint32_t>(std::ranges::count_if(tracks, [](const auto& track) { return track.has_value(); }));
    if (count == 0) return 0;
    Block block(heap_, 1 + (count * kCells<TrackRecord>));
    Cell words{};
    std::uint32_t offset = 1;
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
        const auto& track = tracks[channel];
        if (!track) continue;
        words[channel] = (offset << 16U) | (track->easing.number() << 8U) |
                         flag_if(track->relative, TrackFlag::Relative) | flag_if(track->pulse, TrackFlag::Pulse);
        heap_.write(block.address() + offset,
                    TrackRecord{.start = track->start,
                                .length = track->pulse ? pulse_rate(track->duration) : track->duration,
                                .goal = track->target});
        offset += kCells<TrackRecord>;
    }
    heap_.write(block.address(), words);

    const std::uint64_t id = motions_.acquire();
    motions_.find(id)->tracks = tracks;
    motions_.find(id)->block = std::move(block);
    schedule(SlotMap<Motion>::slot_of(id));
    return id;
}

void Motions::schedule(std::uint32_t slot) {
    Ticks due = kNever;
    for (const auto& track : motions_[slot].tracks) due = track && !track->ended ? std::min(due, track->end()) : due;
    ends_.set(slot, due);
}

std::array<Tween, kChannels> Motions::mark_ended(std::uint32_t slot, Ticks now) {
    std::array<Tween, kChannels> tweens{};
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
        auto& track = motions_[slot].tracks[channel];
        if (!track || track->ended || track->end() > now) continue;
        track->ended = true;
        if (std::ranges::find(tweens, track->tween) == tweens.end()) tweens[channel] = track->tween;
    }
    schedule(slot);
    return tweens;
}

void Motions::leave(std::uint32_t instance) {
    const auto [slot, previous, next] = std::exchange(followers_[instance], {});
    if (slot == kNone) return;
    (previous == kNone ? motions_[slot].first_user : followers_[previous].next) = next;
    if (next != kNone) followers_[next].previous = previous;
    if (--motions_[slot].users > 0) return;
    ends_.set(slot, kNever);
    motions_.release(motions_.id_at(slot));
}

void Motions::join(std::uint32_t instance, std::uint32_t slot) {
    const std::uint32_t next = std::exchange(motions_[slot].first_user, instance);
    followers_[instance] = {.motion = slot, .previous = kNone, .next = next};
    if (next != kNone) followers_[next].previous = instance;
    ++motions_[slot].users;
}

}  // namespace brazier
