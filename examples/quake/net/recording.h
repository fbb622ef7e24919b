// A match's seed, then each tick's orders and the digest that they led to. It shows whether two builds of the rules
// agree.
#pragma once

#include "net/wire.h"

namespace quake {

class Recorder {
public:
    explicit Recorder(std::uint32_t seed) { wire_(kProtocolVersion, seed); }

    /// Call after `match.step(orders)`.
    void add(const Orders& orders, const Match& match);
    [[nodiscard]] const Bytes& bytes() const { return wire_.bytes; }

private:
    Writer wire_;
};

/// Plays it again, and returns how many ticks came out as recorded before the first that did not.
Tick ticks_in_agreement(ByteView recording);

}  // namespace quake
