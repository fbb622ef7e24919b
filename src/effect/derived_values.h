#pragma once

#include <optional>
#include <span>
#include <vector>

#include "effect/expr.h"

namespace brazier {

/// The parts of an effect's formulas that depend on parameters alone, and that two processors could round differently.
/// The CPU works them out when a parameter is set, and programs read them as they do parameters. So there is one
/// answer.
class DerivedValues {
public:
    /// Any more are left to the programs.
    static constexpr std::size_t kMost = 64;

    /// Adds the largest such parts of `expr`.
    void collect(const Expr& expr);
    /// Its number, if `expr` is one of them, as of now or as of a particle's birth.
    [[nodiscard]] std::optional<std::uint32_t> find(const Expr& expr) const;

    /// Four values fill one.
    [[nodiscard]] std::uint32_t cells() const { return static_cast<std::uint32_t>((values_.size() + 3) / 4); }
    void evaluate_into(std::span<float> values, std::span<const float> parameters) const;

private:
    std::vector<Expr> values_;
};

}  // namespace brazier
