// An instance's channels, to and from its packed record. instance.wgsl unpacks the same.
#pragma once

#include <array>

#include "core/ranges.h"
#include "runtime/scenery/records.h"

namespace brazier {

/// By Channel. The fourth part of a position or a scale means nothing.
struct Channels : std::array<vec4, kChannels> {
    [[nodiscard]] vec3 position() const { return (*this)[0]; }
    [[nodiscard]] vec4 rotation() const { return (*this)[1]; }
    [[nodiscard]] vec3 scale() const { return (*this)[2]; }
    [[nodiscard]] vec4 tint() const { return (*this)[3]; }
};

Channels unpack(const InstanceCells& cells);
/// A rotation must have unit length.
void pack(InstanceCells& cells, Channel channel, vec4 value);

/// Replaces the high 24 bits.
inline void set_address(std::uint32_t& word, Address address) { word = (address << 8U) | (word & 255U); }

}  // namespace brazier
