#pragma once

#include <string_view>
#include <vector>

#include "brazier/world.hpp"

namespace brazier {

/// Limits on the particles that plays may keep alive. Nothing is taken from a claim for the sake of another.
class Budgets {
public:
    static constexpr std::uint32_t kWorld = 0, kBlended = 1;

    struct Claim {
        std::uint32_t group = kWorld;  ///< kWorld for none.
        bool blended = false;
        std::uint32_t granted = 0;
        std::uint64_t dropped = 0;
        std::uint32_t limited_by = kWorld;

        /// Whether it holds some of the budget that `other` is short of.
        [[nodiscard]] bool stands_in_the_way_of(const Claim& other) const {
            const std::uint32_t budget = other.limited_by;
            return granted > 0 && other.dropped > 0 &&
                   (budget == kWorld || budget == group || (budget == kBlended && blended));
        }
    };

    Budgets(std::uint32_t world, std::uint32_t max_blended);

    /// Adds the group if it is new. The empty name is the world's.
    std::uint32_t find(std::string_view group);
    void set_limit(std::string_view group, std::uint32_t particles);

    /// Raises the claim toward `wanted` by whole units, and records what shortfall there now is.
    void ask(Claim& claim, double wanted, std::uint64_t unit = 1);
    void give_back(Claim& claim, std::uint32_t kept = 0);
    /// Gives all of it back, and counts it as dropped: there is no memory for it.
    void withhold(Claim& claim);

    [[nodiscard]] std::uint64_t dropped() const;
    [[nodiscard]] std::vector<BudgetReport> report() const;

private:
    struct Budget {
        std::string group;
        std::optional<std::uint64_t> limit{};
        std::uint64_t used = 0, dropped = 0;

        [[nodiscard]] std::uint64_t free() const { return limit ? *limit - std::min(used, *limit) : ~std::uint64_t{0}; }
    };

    template <class Visit>
    void for_each(const Claim& claim, Visit visit) {
        visit(kWorld);
        if (claim.blended) visit(kBlended);
        if (claim.group != kWorld) visit(claim.group);
    }

    std::vector<Budget> budgets_;
    std::uint32_t max_blended_;
};

}  // namespace brazier
