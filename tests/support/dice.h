#pragma once

#include <iterator>

#include "core/hash.h"

namespace brazier::test {

/// The same throws for a seed on every machine, which the standard's distributions do not give.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : seed_(scramble(seed)) {}

    std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(derive(seed_, thrown_++) % end); }
    bool one_in(std::uint32_t times) { return below(times) == 0; }
    /// To three decimal places, so that a file can say it exactly.
    double between(double low, double high) {
        return low + (below(static_cast<std::size_t>(1000 * (high - low)) + 1) / 1000.0);
    }

    template <class List>
    auto& among(List& choices) {
        return *std::next(std::begin(choices), below(std::size(choices)));
    }
    const char* among(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }

private:
    std::uint32_t seed_, thrown_ = 0;
};

}  // namespace brazier::test
