#include <random>

#include "core/curve.h"
#include "core/deadlines.h"
#include "core/easing.h"
#include "core/hash.h"
#include "core/slot_map.h"
#include "support/support.h"

namespace brazier::test {
namespace {

TEST(Clock, StepsOfAnyLengthSumToTheSameTick) {
    for (const int rate : {7, 60, 144, 1000}) {
        Clock clock;
        for (int frame = 0; frame < rate * 3600; ++frame) clock.advance(1.0 / rate);
        EXPECT_EQ(clock.now(), to_ticks(3600)) << rate;
    }
}

TEST(WideScale, KeepsTheBitsThatAPlainProductLoses) {
    EXPECT_EQ(int64_scale(std::uint64_t{3} << 50U, std::uint64_t{5} << 30U, 24), std::uint64_t{15} << 56U);
    EXPECT_EQ(int64_scale(0xffffffffffU, 0x80000000U, 32), 0x7fffffffffU);
}

TEST(Hash, DrawsAreUniformAndUnrelated) {
    std::array<int, 16> cells{};
    for (std::uint32_t key = 0; key < 160'000; ++key)
        ++cells[(4 * static_cast<int>(4 * unit_random(key, 0))) + static_cast<int>(4 * unit_random(key, 1))];
    for (const int count : cells) EXPECT_NEAR(count, 10'000, 400);
}

TEST(Curve, HermitePassesThroughItsKeysWithItsSlopes) {
    Curve curve;
    curve.add_hermite(0, 0.35, 0, 1.3, 5, 1);
    curve.add_hermite(0.35, 0.65, 1.3, 0.95, -2, -0.3);
    EXPECT_NEAR(curve(0.35), 1.3, 1e-12);
    EXPECT_NEAR(curve(1e-6) / 1e-6, 5, 1e-3);
    EXPECT_NEAR((curve(0.35 + 1e-6) - 1.3) / 1e-6, -2, 1e-3);
    EXPECT_EQ(curve(-1), 0);
    EXPECT_NEAR(curve(9), 0.95, 1e-12);
}

TEST(Curve, RangeIncludesAPeakBetweenKeys) {
    Curve curve;
    curve.add_bezier(0, 1, {0, 2, 2, 0});
    EXPECT_NEAR(curve.range({.low = 0, .high = 1}).high, 1.5, 1e-12);
    EXPECT_NEAR(curve.range({.low = 0, .high = 0.25}).high, 1.125, 1e-12);
}

TEST(Easing, EachRunsFromZeroToOneAndIsFittedClosely) {
    for (const std::string& name : Easing::names()) {
        const Easing easing = Easing::named(name).value();
        EXPECT_NEAR(easing(0), 0, 1e-9) << name;
        EXPECT_NEAR(easing(1), 1, 1e-9) << name;
        Curve curve;
        curve.add_fitted(0, 1, easing, 2e-4);
        for (int step = 0; step <= 100; ++step)
            EXPECT_NEAR(curve(step / 100.0), easing(step / 100.0), 3e-3) << name << " at " << step;
    }
    EXPECT_DOUBLE_EQ(Easing::named("quadOut").value()(0.5), 0.75);
}

TEST(SlotMap, AnIdNeverNamesALaterObject) {
    SlotMap<int> map;
    const std::uint64_t first = map.acquire();
    *map.find(first) = 7;
    map.release(first);
    const std::uint64_t second = map.acquire();
    EXPECT_EQ(map.find(first), nullptr);
    EXPECT_EQ(map.find(0), nullptr);
    EXPECT_EQ(*map.find(second), 0);
}

TEST(Deadlines, AgreeWithASearch) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    Deadlines deadlines;
    std::vector<Ticks> due(50, kNever);
    for (Ticks now = 0; now < 5000; ++now) {
        const auto slot = static_cast<std::uint32_t>(random() % due.size());
        due[slot] = random() % 4 == 0 ? kNever : now + static_cast<Ticks>(random() % 100);
        deadlines.set(slot, due[slot]);
        while (const auto taken = deadlines.take_due(now)) ASSERT_EQ(std::exchange(due[*taken], kNever), now);
        ASSERT_GT(*std::ranges::min_element(due), now);
    }
}

TEST(Text, QuotingDisarmsControlCharacters) { EXPECT_EQ(in_quotes("a\x1b[2J"), "\"a\\x1b[2J\""); }

}  // namespace
}  // namespace brazier::test
