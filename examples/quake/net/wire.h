// One list of fields for each type serves both to write it and to read it.
#pragma once

#include <type_traits>

#include "net/protocol.h"

namespace quake {

/// `wire(value)` calls `fields(wire, value)` for a type of ours.
class Writer {
public:
    Bytes bytes;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }
    template <class Value>
    void at_most(const Value& value, Value /*greatest*/) {
        put(value);
    }
    void require(bool /*condition*/) {}

private:
    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_scalar_v<Value>) {
            for (std::size_t byte = 0; byte < sizeof value; ++byte)
                bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * byte)));
        } else if constexpr (requires { value.begin(); }) {
            if constexpr (requires { value.capacity(); }) put(static_cast<std::uint16_t>(value.size()));
            for (const auto& item : value) put(item);
        } else {
            fields(*this, const_cast<Value&>(value));  // A writer changes nothing.
        }
    }
};

/// After a fault it reads zeros, so that only the end need be checked.
class Reader {
public:
    explicit Reader(ByteView bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }
    template <class Value>
    void at_most(Value& value, Value greatest) {
        take(value);
        require(value <= greatest);
    }
    void require(bool condition) { sound_ = sound_ && condition; }

    [[nodiscard]] bool is_sound() const { return sound_; }
    [[nodiscard]] bool is_done() const { return rest_.empty(); }

private:
    template <class Value>
    void take(Value& value) {
        if constexpr (std::is_scalar_v<Value>) {
            require(rest_.size() >= sizeof value);
            std::uint64_t bits = 0;
            for (std::size_t byte = 0; sound_ && byte < sizeof value; ++byte)
                bits |= std::uint64_t{rest_[byte]} << (8 * byte);
            if (sound_) rest_ = rest_.subspan(sizeof value);
            require(!std::is_same_v<Value, bool> || bits <= 1);
            value = static_cast<Value>(bits);
        } else if constexpr (requires { value.begin(); }) {
            if constexpr (requires { value.capacity(); }) {
                std::uint16_t count = 0;
                take(count);
                require(count <= rest_.size());
                value.resize(sound_ ? count : 0);
            }
            for (auto& item : value) take(item);
        } else {
            fields(*this, value);
        }
    }

    ByteView rest_;
    bool sound_ = true;
};

void fields(auto& wire, Input& input) {
    wire(input.number);
    wire.at_most(input.keys, kAllKeys);
    wire(input.yaw, input.pitch);
}

}  // namespace quake
