#pragma once

#include <array>
#include <cstdint>

namespace brazier {

/// The unit of every store: 16 bytes, which a shader reads as one vec4u.
using Cell = std::array<std::uint32_t, 4>;

/// A cell's number.
using Address = std::uint32_t;

template <class Record>
inline constexpr std::uint32_t kCells = sizeof(Record) / sizeof(Cell);

}  // namespace brazier
