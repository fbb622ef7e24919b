#include "net/recording.h"

namespace quake {

// NOLINTNEXTLINE(misc-use-internal-linkage): it is found by its argument's namespace.
void fields(auto& wire, Order& order) {
    bool has_input = order.input.has_value();  // NOLINT(misc-const-correctness): a reader sets it.
    wire.at_most(order.move, Order::Move::Leave);
    wire(has_input);
    if (has_input) wire(order.input ? *order.input : order.input.emplace());
}

void Recorder::add(const Orders& orders, const Match& match) { wire_(orders, match.digest()); }

Tick ticks_in_agreement(ByteView recording) {
    Reader wire(recording);
    std::uint8_t version = 0;
    std::uint32_t seed = 0;
    wire(version, seed);
    wire.require(version == kProtocolVersion);
    Match match(seed);
    while (!wire.is_done()) {
        Orders orders{};
        std::uint32_t digest = 0;
        wire(orders, digest);
        match.step(orders);
        if (!wire.is_sound() || match.digest() != digest) return match.tick() - 1;
    }
    return match.tick();
}

}  // namespace quake
