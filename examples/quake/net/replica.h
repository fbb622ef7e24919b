#pragma once

#include <deque>

#include "net/protocol.h"

namespace quake {

struct Metres {
    double x = 0, y = 0, z = 0;

    static Metres of(Vec vec) { return {vec.x / 1000.0, vec.y / 1000.0, vec.z / 1000.0}; }
    [[nodiscard]] Metres plus(Metres other, double times) const {
        return {x + (other.x * times), y + (other.y * times), z + (other.z * times)};
    }
};

/// A player to draw, between two ticks.
struct Figure {
    Seat seat = 0;
    Metres position;
    double yaw = 0;  ///< Radians.
    std::uint8_t health = 0;
    Strike strike = Strike::None;
    double swing = 0;  ///< From 0 to 1 as the strike lands, and on to 2 as it ends.
    bool stunned = false;
};

double radians(double angle);

/// A client's copy of a match, for one connection. It runs ahead of the server for its own player and the floor, and
/// behind it for the others. It has no socket and no clock: times are seconds on the host's.
class Replica {
public:
    class Host {
    public:
        virtual ~Host() = default;
        virtual void send(Bytes message) = 0;
        /// What is held now. Its number is filled in afterward.
        virtual Input controls() = 0;
        virtual void roster_changed(const Roster& /*roster*/) {}
        /// `floor()` is another one altogether.
        virtual void floor_replaced() {}
        /// An event may come by two routes. `at` is when to show it, and may be past.
        virtual void happened(const Event& /*event*/, double /*at*/) {}
        /// A snapshot moved the predicted player this far. `touched`: by a hit or a teleport.
        virtual void reconciled(double /*metres*/, bool /*touched*/) {}
    };

    explicit Replica(Host& host) : host_(host) {}

    /// False if it is no message, or shows that this copy has gone wrong. Then connect again.
    bool receive(ByteView bytes, double now);
    /// Sends and predicts one input for each tick that has come due.
    void advance(double now);

    [[nodiscard]] bool is_playing() const { return !snapshots_.empty(); }
    [[nodiscard]] Seat seat() const { return seat_; }
    [[nodiscard]] std::uint64_t token() const { return token_; }
    [[nodiscard]] const Floor& floor() const { return floor_; }
    /// Seconds there and back.
    [[nodiscard]] double ping() const { return ping_; }

    // These need `is_playing`.

    [[nodiscard]] const Snapshot& latest() const { return snapshots_.back(); }
    [[nodiscard]] const Body& predicted() const { return predicted_; }
    /// Everyone who is in the round, as of the latest `advance`.
    [[nodiscard]] std::vector<Figure> figures() const;
    /// When the predicted player comes to that tick.
    [[nodiscard]] double time_of(Tick tick) const;

private:
    struct Sent {
        Input input;
        double at = 0;
    };

    bool take(Snapshot snapshot, double now);
    void keep_time(const Snapshot& snapshot, double now);
    void reconcile();
    void predict(const Input& input, Tick tick);
    void tell_of(const Event& event);

    Host& host_;
    Seat seat_ = kNobody;
    std::uint64_t token_ = 0;
    Floor floor_;
    std::uint32_t floor_digest_ = 0;
    Tick welcomed_at_ = 0;
    std::vector<Event> missed_;  ///< From the welcome. They wait for the first snapshot, which sets the clock.
    std::deque<Snapshot> snapshots_;

    double now_ = 0;
    double clock_offset_ = 0;  ///< The tick that is arriving, less the host's time in ticks.
    double view_ = 0;          ///< The tick at which the others are shown.
    double ping_ = 0;
    std::optional<double> late_since_;

    Tick last_number_ = 0;
    std::deque<Sent> pending_;  ///< That no snapshot has in it yet.
    Body predicted_, previous_;
    Metres error_;  ///< What is still to be shown of the corrections.
};

}  // namespace quake
