#include "net/replica.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace quake {
namespace {

/// Ticks behind the quickest snapshots. One is to have two to blend, and the rest are for jitter.
constexpr double kViewDelay = 3, kMaxJitter = kViewDelay - 1;
constexpr std::size_t kKeptSnapshots = 32, kMaxPending = 64;
constexpr double kCorrectionHalfLife = 0.05;
/// Halving alone would never end a correction. This is a tenth of the rules' unit.
constexpr double kUnseenMetres = 1e-4;
/// No body moves this far in a tick or by a correction, so it has been teleported.
constexpr double kJumpMetres = 6;

double length(Metres vector) { return std::hypot(vector.x, vector.y, vector.z); }

Figure between(Seat seat, const Body& from, const Body& to, double share) {
    const Metres way = Metres::of(to.position - from.position);
    const StrikeRule& rule = rule_of(to.strike);
    const double age = std::max(to.strike_age + share - 1, 0.0);
    return {.seat = seat,
            .position = Metres::of(from.position).plus(way, length(way) < kJumpMetres ? share : 0),
            .yaw = radians(from.yaw + (static_cast<std::int16_t>(to.yaw - from.yaw) * share)),
            .health = from.health,
            .strike = to.strike,
            .swing = age < rule.lands_at ? age / rule.lands_at
                                         : 1 + ((age - rule.lands_at) / (rule.ends_at - rule.lands_at)),
            .stunned = to.stun > 0};
}

}  // namespace

double radians(double angle) { return angle * 2 * std::numbers::pi / kTurn; }

bool Replica::receive(ByteView bytes, double now) {
    std::optional<ServerMessage> message = decode_from_server(bytes);
    if (!message || (seat_ == kNobody) != std::holds_alternative<Welcome>(*message)) return false;
    if (auto* snapshot = std::get_if<Snapshot>(&*message)) return take(std::move(*snapshot), now);
    if (const auto* roster = std::get_if<Roster>(&*message)) host_.roster_changed(*roster);
    if (auto* welcome = std::get_if<Welcome>(&*message)) {
        seat_ = welcome->seat;
        token_ = welcome->token;
        welcomed_at_ = welcome->tick;
        floor_ = welcome->floor;
        floor_digest_ = floor_.digest();
        missed_ = std::move(welcome->recent);
    }
    return true;
}

bool Replica::take(Snapshot snapshot, double now) {
    const bool is_first = snapshots_.empty();
    if (snapshot.tick != (is_first ? welcomed_at_ : latest().tick + 1)) return false;
    keep_time(snapshot, now);
    snapshots_.push_back(std::move(snapshot));
    if (snapshots_.size() > kKeptSnapshots) snapshots_.pop_front();
    std::erase_if(pending_, [this](const Sent& sent) { return sent.input.number <= latest().applied; });

    if (is_first) {
        host_.floor_replaced();
        for (const Event& event : missed_) tell_of(event);
    }
    for (const Event& event : latest().events) {
        // The welcome's floor has the first snapshot's events in it.
        if (!is_first && apply(event, floor_)) floor_digest_ = floor_.digest();
        if (event.kind == Event::Kind::NewFloor) host_.floor_replaced();
        tell_of(event);
    }
    reconcile();
    return floor_digest_ == latest().floor_digest;
}

void Replica::keep_time(const Snapshot& snapshot, double now) {
    // Whatever disturbs a snapshot makes it late, so the early ones tell the most.
    const double offset = snapshot.tick - (now * kTicksPerSecond);
    if (snapshots_.empty()) {
        clock_offset_ = offset;
        now_ = now;
        view_ = std::max(snapshot.tick - kViewDelay, 0.0);
        last_number_ = static_cast<Tick>(view_);
    }
    clock_offset_ += std::clamp(offset - clock_offset_, -1.0, 4.0) * (offset > clock_offset_ ? 0.25 : 0.02);
    // A second in which none is on time is no jitter: the way has grown longer, or the server has lost time.
    if (offset > clock_offset_ - kMaxJitter) {
        late_since_.reset();
    } else if (now - late_since_.value_or(now) > 1) {
        clock_offset_ = offset;
    } else if (!late_since_) {
        late_since_ = now;
    }

    const auto heard = std::ranges::find(pending_, snapshot.heard, [](const Sent& sent) { return sent.input.number; });
    if (heard == pending_.end()) return;
    const double trip = std::max(now - heard->at - (snapshot.held_ms / 1000.0), 0.0);
    ping_ += (trip - ping_) * (ping_ == 0 ? 1 : 0.05);
}

void Replica::tell_of(const Event& event) {
    // The host's own player is past its events by the time that they come, so they are shown at once.
    const double shown_tick = event.seat == seat_ ? latest().tick : view_;
    const double at = now_ + ((event.tick - shown_tick) / kTicksPerSecond);
    host_.happened(event, event.kind == Event::Kind::Quake ? time_of(event.tick) : at);
}

void Replica::reconcile() {
    const Body guessed = predicted_;
    const Body before = previous_;
    predicted_ = latest().own;
    Tick tick = latest().tick;
    for (const Sent& sent : pending_) predict(sent.input, ++tick);
    if (pending_.empty()) previous_ = guessed == predicted_ ? before : predicted_;

    const Metres correction = Metres::of(guessed.position - predicted_.position);
    error_ = error_.plus(correction, 1);
    if (guessed.health == 0 || length(error_) > kJumpMetres) error_ = {};
    if (guessed.health > 0 && predicted_.health > 0)
        host_.reconciled(length(correction), guessed.touches != predicted_.touches);
}

void Replica::predict(const Input& input, Tick tick) {
    previous_ = predicted_;
    predicted_.step(input, floor_, tick);
}

void Replica::advance(double now) {
    if (!is_playing() || now < now_) return;
    error_ = Metres{}.plus(error_, std::exp2((now_ - now) / kCorrectionHalfLife));
    if (length(error_) < kUnseenMetres) error_ = {};
    now_ = now;
    const double due = (now * kTicksPerSecond) + clock_offset_ - kViewDelay;
    view_ = std::max(view_, std::min(due, static_cast<double>(latest().tick) + kMaxLead));

    // After a stall, the server would only throw away a long run of inputs.
    const auto newest = static_cast<Tick>(std::min<double>(view_, UINT32_MAX));
    last_number_ = std::max(last_number_, newest - std::min(newest, kMaxLead));
    while (last_number_ < newest) {
        Input input = host_.controls();
        input.number = ++last_number_;
        if (pending_.size() == kMaxPending) pending_.pop_front();
        pending_.push_back({.input = input, .at = now});
        predict(input, latest().tick + static_cast<Tick>(pending_.size()));
        host_.send(encode(input));
    }
}

double Replica::time_of(Tick tick) const {
    return now_ +
           ((static_cast<double>(tick) - latest().tick - static_cast<double>(pending_.size())) / kTicksPerSecond);
}

std::vector<Figure> Replica::figures() const {
    std::vector<Figure> figures;
    if (predicted_.health > 0) {
        figures.push_back(between(seat_, previous_, predicted_, view_ - std::floor(view_)));
        figures.back().position = figures.back().position.plus(error_, 1);
    }
    const auto last = static_cast<double>(snapshots_.size() - 1);
    const double place = std::clamp(view_ - snapshots_.front().tick, 0.0, last);
    const std::vector<Glimpse>& later = snapshots_[static_cast<std::size_t>(std::ceil(place))].others;
    for (const Glimpse& from : snapshots_[static_cast<std::size_t>(place)].others) {
        const auto to = std::ranges::find(later, from.seat, &Glimpse::seat);
        figures.push_back(
            between(from.seat, from.body(), (to == later.end() ? from : *to).body(), place - std::floor(place)));
    }
    return figures;
}

}  // namespace quake
