#include "formats/quarks/javascript/typed_array.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/packing.hpp>

namespace brazier::quarks {

TypedArray::TypedArray(const Node& type) {
    constexpr auto kNames = std::to_array<std::string_view>({"Int8Array", "Int16Array", "Int32Array", "Uint8Array",
                                                             "Uint16Array", "Uint32Array", "Float16Array",
                                                             "Float32Array", "Float64Array", "Uint8ClampedArray"});
    constexpr std::array kKinds = {Kind::Signed, Kind::Unsigned, Kind::Float, Kind::Clamped};
    if (!type) return;
    const std::size_t place = type.choice(kNames);
    kind_ = kKinds[place / 3];
    bits_ = (kind_ == Kind::Float ? 16 : 8) << (place % 3);
}

std::vector<double> TypedArray::from_list(const Node& numbers) const {
    std::vector<double> values;
    for (const Node& number : numbers.list()) values.push_back(stored(number.number()));
    return values;
}

std::vector<double> TypedArray::from_words(const Node& words) const {
    std::vector<double> values;
    std::uint64_t pending = 0;
    int filled = 0;
    for (const Node& word : words.list()) {
        pending |= std::uint64_t{static_cast<std::uint32_t>(static_cast<std::int64_t>(word.number()))} << filled;
        for (filled += 32; filled >= bits_; filled -= bits_) {
            values.push_back(from_bits(pending));
            pending = bits_ == 64 ? 0 : pending >> bits_;
        }
    }
    return values;
}

double TypedArray::normalized(double number) const {
    if (kind_ == Kind::Float) return number;
    return std::max(number / (std::ldexp(1.0, bits_ - (kind_ == Kind::Signed ? 1 : 0)) - 1), -1.0);
}

double TypedArray::stored(double number) const {
    if (kind_ == Kind::Float) return number;
    if (kind_ == Kind::Clamped) return std::nearbyint(std::clamp(number, 0.0, 255.0));
    return from_bits(static_cast<std::uint64_t>(static_cast<std::int64_t>(number)));
}

double TypedArray::from_bits(std::uint64_t bits) const {
    const auto word = static_cast<std::uint32_t>(bits);
    if (kind_ == Kind::Float) {
        if (bits_ == 64) return std::bit_cast<double>(bits);
        return bits_ == 32 ? std::bit_cast<float>(word) : glm::unpackHalf2x16(word & 0xffffU).x;
    }
    const std::uint32_t at_top = word << (32 - bits_);
    if (kind_ == Kind::Signed) return std::bit_cast<std::int32_t>(at_top) >> (32 - bits_);
    return at_top >> (32 - bits_);
}

}  // namespace brazier::quarks
