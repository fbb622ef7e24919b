#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/world.hpp"

namespace brazier {

/// Limits on living particles, and what is charged to each. Nothing is taken from a claim for the sake of another.
class Budgets {
public:
    /// kMemory stands for the pool. It has no limit here, and only counts what the pool had no room for.
    static constexpr std::uint32_t kWorld = 0, kBlended = 1, kMemory = 2;

    struct Claim {
        std::uint32_t group = kWorld;  ///< kWorld for none.
        std::uint32_t granted = 0;
        std::uint32_t limited_by = kWorld;
        bool blended = false;
        bool waits = false;  ///< It would take more, if `limited_by` had it.
        std::uint64_t dropped = 0;
    };

    /// The most that a claim could have, and the budget that says so.
    struct Room {
        std::uint64_t particles = 0;
        std::uint32_t budget = kWorld;
    };

    explicit Budgets(std::uint32_t world);

    /// Adds the group if it is new. The empty name is the world's.
    std::uint32_t find(std::string_view group);
    /// Throws OverLimit.
    void set_limit(std::uint32_t budget, std::uint32_t particles);

    [[nodiscard]] Room room_for(const Claim& claim) const;
    /// At most its room. It then waits for nothing, and drops nothing.
    void grant(Claim& claim, std::uint32_t particles);
    /// Grants all that is wanted if that leaves the world's budget uncrowded, and no other limits the claim.
    [[nodiscard]] bool reserve(Claim& claim, double wanted);
    /// Counts them against the claim's `limited_by`, until the next `grant`.
    void count_dropped(Claim& claim, std::uint64_t particles);

    /// Calls `visit(budget)` for each that the claim is charged to.
    template <class Visit>
    static void for_each(const Claim& claim, Visit visit) {
        visit(kWorld);
        if (claim.blended) visit(kBlended);
        if (claim.group != kWorld && !(claim.blended && claim.group == kBlended)) visit(claim.group);
    }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(budgets_.size()); }
    [[nodiscard]] bool has_limit(std::uint32_t budget) const { return budgets_[budget].limit.has_value(); }
    [[nodiscard]] std::uint64_t free(std::uint32_t budget) const { return budgets_[budget].free(); }
    /// Changes whenever the budget's limit does, or what is charged to it.
    [[nodiscard]] std::uint32_t revision(std::uint32_t budget) const { return budgets_[budget].revision; }
    [[nodiscard]] std::uint64_t used() const { return budgets_[kWorld].used; }
    /// Whether over three quarters of the world's budget are taken.
    [[nodiscard]] bool crowded() const { return budgets_[kWorld].used > uncrowded_; }

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    /// In words, with the causes.
    [[nodiscard]] std::string describe_dropped() const;
    [[nodiscard]] std::vector<BudgetReport> report() const;

private:
    struct Budget {
        std::string group;
        std::optional<std::uint64_t> limit{};
        std::uint64_t used = 0, dropped = 0;
        std::uint32_t revision = 0;

        [[nodiscard]] std::uint64_t free() const { return limit ? *limit - std::min(used, *limit) : ~std::uint64_t{0}; }
    };

    std::vector<Budget> budgets_;
    std::uint64_t uncrowded_ = 0, dropped_ = 0;
};

}  // namespace brazier
