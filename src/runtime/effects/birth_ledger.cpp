#include "runtime/effects/birth_ledger.h"

#include <algorithm>
#include <ranges>

namespace brazier {
namespace {

constexpr double kPeriodUnit = 1U << kPeriodBits;
/// A slower rate's period would not fit in 64 bits. It is one birth in six days.
constexpr double kSlowestRate = 2e-12;
/// Makes an integral that should be whole, such as 0.1 * 30, count as whole.
constexpr double kSlack = 1e-7;

}  // namespace

void BirthLedger::restart(double fraction) {
    keys_.clear();
    born_ = end_number_ = 0;
    fraction_ = fraction;
    since_ = until_ = rate_ = 0;
}

void BirthLedger::settle(double time) {
    if (rate_ == 0) return;
    const double integral = fraction_ + (rate_ * std::max(std::min(time, until_) - since_, 0.0));
    const double whole = std::floor(integral + kSlack);
    born_ += static_cast<std::uint64_t>(whole);
    fraction_ = std::max(integral - whole, 0.0);
}

void BirthLedger::set_rate(Heap& heap, double rate, double start, double end) {
    settle(start);
    end_number_ = born_;
    rate_ = 0;
    if (rate < kSlowestRate || end < start) return;

    // The GPU multiplies by this period, so the integral uses it too, and the two never drift apart.
    const auto period = std::max<std::uint64_t>(static_cast<std::uint64_t>(kPeriodUnit / rate), 1);
    rate_ = kPeriodUnit / static_cast<double>(period);
    since_ = start;
    until_ = end;
    const bool endless = end >= static_cast<double>(kNever);
    end_number_ = endless ? kNever : born_ + static_cast<std::uint64_t>(fraction_ + (rate_ * (end - start)) + kSlack);
    if (end_number_ == born_) return;

    const auto spread_evenly = [&heap](Address before, Address /*dropped*/, Address after) {
        auto key = heap.read<RateKey>(before);
        const auto next = heap.read<RateKey>(after);
        key.period =
            std::max<std::uint64_t>(static_cast<std::uint64_t>(static_cast<double>(next.time - key.time) * kPeriodUnit /
                                                               static_cast<double>(next.number - key.number)),
                                    1);
        heap.write(before, key);
    };
    // A birth on the instant of a change would take the place and parameters from before it.
    const double wait = std::max((1 - fraction_) / rate_, fraction_ < 1 ? 1.0 : 0.0);
    const bool last_is_barren = !keys_.empty() && heap.read<RateKey>(keys_.last()).number == born_;
    heap.write(
        last_is_barren ? keys_.last() : keys_.append(heap, spread_evenly),
        RateKey{.time = static_cast<Ticks>(std::min(start + wait + 1e-3, end)), .number = born_, .period = period});
}

double BirthLedger::births_after(const Heap& heap, double time) const {
    if (keys_.empty()) return 0;
    const auto oldest = heap.read<RateKey>(keys_.key(0));
    const std::uint64_t next = keys_.size() > 1 ? heap.read<RateKey>(keys_.key(1)).number : end_number_;
    const double past =
        std::floor((time - static_cast<double>(oldest.time)) * kPeriodUnit / static_cast<double>(oldest.period));
    return static_cast<double>(end_number_ - oldest.number) -
           std::clamp(past, 0.0, static_cast<double>(next - oldest.number));
}

double BirthLedger::births_until(const Heap& heap, double time) const {
    const auto numbers = std::views::iota(0U, keys_.size());
    const auto has_begun = [&](std::uint32_t number) { return static_cast<double>(keys_.time(heap, number)) <= time; };
    const auto begun = static_cast<std::uint32_t>(std::ranges::partition_point(numbers, has_begun) - numbers.begin());
    const auto end =
        static_cast<double>(begun < keys_.size() ? heap.read<RateKey>(keys_.key(begun)).number : end_number_);
    if (begun == 0) return end;
    const auto key = heap.read<RateKey>(keys_.key(begun - 1));
    const double periods = (time - static_cast<double>(key.time)) * kPeriodUnit / static_cast<double>(key.period);
    return std::min(static_cast<double>(key.number) + std::floor(periods) + 1, end);
}

void BirthLedger::describe(EmitterRecord& record) const {
    record.segments = keys_.cell();
    record.end_number = end_number_;
}

}  // namespace brazier
