// However the work is done, the result is the same.
#include <hwy/targets.h>

#include <ranges>

#include "cpu/fixture.h"
#include "support/random_effect.h"

namespace brazier::test {
namespace {

using Words = decltype(DrawRecord::words);

/// Enough of each kind of work to be divided.
constexpr std::string_view kCrowd = R"(
    {"emit": {"rate": 30000}, "motion": {"speed": 1, "noise": {"amplitude": 0.1}}, "size": 0.01},
    {"emit": {"rate": 30000}, "motion": {"speed": [0.5, 1]}, "size": 0.01, "sprite": {"blend": "normal"}},
    {"emit": {"rate": 4000}, "life": 0.7, "size": 0.01, "motion": {"speed": 2, "gravity": 3}, "trail": {"length": 0.1},
     "collision": {"with": [{"type": "plane", "position": [0, -0.1, 0]}]}, "report": ["collision"],
     "triggers": [{"emitter": "dust", "on": "death"}]},
    {"name": "dust", "emit": {"bursts": [{"count": 2}]}, "size": 0.01, "motion": {"speed": 0.2}})";

struct Outcome {
    std::vector<Words> records;
    std::vector<Particle> particles;
    std::size_t events = 0;
};

Outcome play_crowd(CpuOptions options) {
    CpuWorld cpu(std::move(options));
    cpu.play(kCrowd);
    cpu.play(kCrowd, {.position = {.x = 0.5F, .y = 0, .z = 1}, .seed = 2});
    Outcome outcome;
    for (const double step : {0.5, 0.02, 0.4}) {
        cpu.world.update(step);
        outcome.events += cpu.world.events().size();
        outcome.records.clear();
        for (const DrawRecord& record : cpu.world.draw_list(list_view()).records)
            outcome.records.push_back(record.words);
    }
    outcome.particles = cpu.world.read_particles();
    return outcome;
}

TEST(Sameness, OfOneThreadOurPoolAndTheHostsJobs) {
    const Outcome alone = play_crowd({.threads = 1});
    ASSERT_GT(alone.records.size(), 100'000U);
    ASSERT_GT(alone.events, 100U);

    std::uint32_t most_jobs = 0;
    const auto backwards = [&most_jobs](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        most_jobs = std::max(most_jobs, count);
        while (count > 0) job(--count);
    };
    for (const CpuOptions& options : {CpuOptions{.threads = 3}, CpuOptions{.threads = 5, .run_jobs = backwards}}) {
        const Outcome shared = play_crowd(options);
        EXPECT_TRUE(shared.records == alone.records) << options.threads;
        EXPECT_TRUE(same_particles(shared.particles, alone.particles, 0)) << options.threads;
        EXPECT_EQ(shared.events, alone.events);
    }
    EXPECT_GT(most_jobs, 1U);
}

TEST(Sameness, OfWhatIsThinnedOrOpaqueWithAnyThreads) {
    for (const char* fields : {R"("size": 2)", R"("size": 0.01, "sprite": {"blend": "opaque"})"}) {
        std::vector<std::vector<Words>> lists;
        for (const std::uint32_t threads : {1, 4}) {
            CpuWorld cpu({.threads = threads});
            cpu.play(concat(R"({"emit": {"count": 200000}, "motion": {"speed": 5}, )", fields, "}"));
            lists.emplace_back();
            for (const DrawRecord& record : cpu.world.draw_list(list_view()).records)
                lists.back().push_back(record.words);
        }
        EXPECT_TRUE(lists[0].size() > 1000 && lists[0].size() < 200'000) << lists[0].size();
        EXPECT_TRUE(lists[0] == lists[1]) << fields;
    }
}

TEST(Sameness, OfEveryInstructionSetThatTheMachineHas) {
    const auto play_all = [] {
        std::vector<std::pair<std::vector<Particle>, std::size_t>> results;
        for (std::uint32_t seed = 0; seed < seeds(10); ++seed) {
            CpuWorld cpu;
            cpu.world.play(
                seed == 0 ? cpu.world.load("tests/data/everything.json") : cpu.world.load_text(random_effect(seed)),
                {.seed = seed, .time = 1.23});
            const std::size_t records =
                cpu.world.draw_list(list_view({.position = {.x = 0, .y = 0, .z = 40}})).records.size();
            results.emplace_back(cpu.world.read_particles(), records);
        }
        return results;
    };
    const auto best = play_all();
    ASSERT_GT(best[0].second, 100U);
    // A better set has a lower bit, and the last is the scalar one.
    int others = 0;
    for (std::int64_t left = hwy::SupportedTargets(); (left &= left - 1) != 0; ++others) {
        hwy::DisableTargets(~left);
        const auto results = play_all();
        for (std::size_t seed = 0; seed < best.size(); ++seed) {
            SCOPED_TRACE(concat(hwy::TargetName(left & -left), ", seed ", seed));
            EXPECT_TRUE(same_particles(results[seed].first, best[seed].first, 1e-4F));
            EXPECT_EQ(results[seed].second, best[seed].second);
        }
    }
    hwy::DisableTargets(0);
    EXPECT_GT(others, 0);
}

TEST(Sameness, OfAPlayThatWasWatchedAndOneThatWasNot) {
    for (std::uint32_t seed = 0; seed < seeds(20); ++seed) {
        std::vector<std::vector<Particle>> results;
        for (const bool watched : {false, true}) {
            CpuWorld cpu;
            cpu.world.play(cpu.world.load_text(random_effect(seed, seed % 2 == 0 ? Tier::Analytic : Tier::Simulated)),
                           {.seed = seed, .keep = true});
            for (int frame = 0; frame < 24; ++frame) {
                cpu.world.update(0.071);
                if (watched && frame % 9 < 6) static_cast<void>(cpu.world.draw_list(list_view()));
            }
            results.push_back(cpu.world.read_particles());
        }
        EXPECT_TRUE(same_particles(results[1], results[0], 1e-4F)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace brazier::test
