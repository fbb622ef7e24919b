// JavaScript's typed arrays, as three.js writes them.
#pragma once

#include <vector>

#include "io/json/json.h"

namespace brazier::quarks {

class TypedArray {
public:
    /// `type` is its constructor's name, such as "Uint16Array". Without one it holds floats.
    explicit TypedArray(const Node& type);

    /// What it holds once a list of numbers has been stored in it.
    [[nodiscard]] std::vector<double> from_list(const Node& numbers) const;
    /// What it holds as a view of an ArrayBuffer, which is written as a list of 32-bit words.
    [[nodiscard]] std::vector<double> from_words(const Node& words) const;
    /// An integer as a share of the largest that the type holds. A float stays as it is.
    [[nodiscard]] double normalized(double number) const;

private:
    enum class Kind : std::uint8_t { Signed, Unsigned, Clamped, Float };

    [[nodiscard]] double stored(double number) const;
    [[nodiscard]] double from_bits(std::uint64_t bits) const;

    Kind kind_ = Kind::Float;
    int bits_ = 32;
};

}  // namespace brazier::quarks
