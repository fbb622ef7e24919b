// The CPU back end through the C API.
#include <brazier/brazier.h>

#include <cstring>

#include "host_memory.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// A world with no device that plays one effect.
struct CWorld {
    CWorld(const BrazierCpuOptions& cpu, std::string_view emitters) {
        BrazierWorldOptions options = brazier_default_world_options();
        options.cpu = &cpu;
        EXPECT_EQ(brazier_world_create_without_device(&options, &raw), BRAZIER_OK) << brazier_last_error();
        owner.reset(raw);
        BrazierEffect effect{};
        EXPECT_EQ(brazier_world_load_text(raw, effect_file(emitters).c_str(), nullptr, &effect), BRAZIER_OK)
            << brazier_last_error();
        brazier_world_play(raw, effect, nullptr, nullptr, 0, nullptr);
    }

    [[nodiscard]] BrazierDrawList list_after(double seconds) const {
        brazier_world_update(raw, seconds);
        const std::array splits = {9.9F, 10.0F, 10.1F};
        BrazierListView view = brazier_default_list_view();
        view.camera = std::bit_cast<BrazierCamera>(kFlatView.camera(1, false));
        view.viewport.width = view.viewport.height = kWidth;
        view.splits = {splits.data(), splits.size()};
        BrazierDrawList list{};
        EXPECT_EQ(brazier_world_draw_list(raw, &view, &list), BRAZIER_OK);
        return list;
    }

    BrazierWorld* raw = nullptr;
    std::unique_ptr<BrazierWorld, decltype(&brazier_world_destroy)> owner{nullptr, brazier_world_destroy};
};

constexpr std::string_view kBlendedBall =
    R"({"emit": {"count": 200}, "shape": {"type": "sphere", "radius": 1}, "sprite": {"blend": "normal"}})";

TEST(CApiOnTheCpu, AListIsThatOfCppAndBelongsToItsWorld) {
    const CWorld world({}, kBlendedBall);
    BrazierBackend backend = BRAZIER_BACKEND_AUTO;
    brazier_world_backend(world.raw, &backend);
    EXPECT_EQ(backend, BRAZIER_BACKEND_CPU);
    const BrazierDrawList list = world.list_after(0.5);
    EXPECT_EQ(CWorld({}, R"({"emit": {"count": 3}})").list_after(0.5).records.count, 3U);

    World twin(WorldOptions{});
    twin.play(twin.load_text(effect_file(kBlendedBall)));
    twin.update(0.5);
    const std::array splits = {9.9F, 10.0F, 10.1F};
    const DrawList wanted = twin.draw_list(
        {.camera = kFlatView.camera(1, false), .viewport = {.width = kWidth, .height = kWidth}, .splits = splits});
    ASSERT_EQ(list.records.count, 200U);
    EXPECT_EQ(std::memcmp(list.records.items, wanted.records.data(), wanted.records.size_bytes()), 0);
    ASSERT_EQ(list.commands.count, 4U);
    for (std::size_t at = 0; at < list.commands.count; ++at) {
        EXPECT_EQ(list.commands.items[at].count, wanted.commands[at].count);
        EXPECT_EQ(list.commands.items[at].depth, wanted.commands[at].depth);
    }
    BrazierDrawList unused;
    EXPECT_EQ(brazier_world_draw_list(world.raw, nullptr, &unused), BRAZIER_BAD_ARGUMENT);
}

TEST(CApiOnTheCpu, ASteadyFrameAllocatesNothing) {
    const CWorld world({}, kBlendedBall);
    for (int frame = 0; frame < 5; ++frame) static_cast<void>(world.list_after(0.1));
    const std::uint64_t before = cli::allocations();
    for (int frame = 0; frame < 5; ++frame) EXPECT_EQ(world.list_after(0.1).commands.count, 4U);
    EXPECT_EQ(cli::allocations(), before);
}

TEST(CApiOnTheCpu, AMotionPushesParticlesAndACallbackStopsThem) {
    float push = 8;
    const BrazierMotionFunction motion{
        .name = "push",
        .accelerate = [](void* user, const BrazierMotionInput*,
                         BrazierVec3* acceleration) { acceleration->x = *static_cast<float*>(user); },
        .user = &push};
    float wall = 1;
    BrazierCpuOptions cpu{};
    cpu.motions = {&motion, 1};
    cpu.user = &wall;
    cpu.collide = [](void* user, const BrazierVec3* from, const BrazierVec3* to, BrazierSurfaceHit* hit) {
        const float x = *static_cast<float*>(user);
        *hit = {.point = {x, to->y, to->z}, .normal = {-1, 0, 0}};
        return from->x <= x && to->x > x;
    };
    const CWorld world(cpu,
                       R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "size": 0.001, "motion": {"function": "push"},
                               "collision": {"with": [{"type": "depth"}], "then": "stick"}})");
    const auto x_after = [&world](int frames) {
        for (int frame = 0; frame < frames; ++frame) static_cast<void>(world.list_after(1.0 / 60));
        BrazierParticles particles{};
        brazier_world_read_particles(world.raw, &particles);
        return particles.count == 1 ? particles.items[0].position.x : NAN;
    };
    EXPECT_NEAR(x_after(15), 0.25, 0.05);
    EXPECT_NEAR(x_after(45), wall, 0.05);

    const BrazierMotionFunction empty{.name = "none", .accelerate = nullptr, .user = nullptr};
    cpu.motions = {&empty, 1};
    BrazierWorldOptions options = brazier_default_world_options();
    options.cpu = &cpu;
    BrazierWorld* refused = nullptr;
    EXPECT_EQ(brazier_world_create_without_device(&options, &refused), BRAZIER_BAD_ARGUMENT);
}

TEST(CApiOnTheCpu, TheHostRunsTheJobs) {
    std::uint32_t jobs = 0;
    BrazierCpuOptions cpu{};
    cpu.threads = 4;
    cpu.user = &jobs;
    cpu.run_jobs = [](void* user, std::uint32_t count, void (*job)(const void*, std::uint32_t), const void* context) {
        *static_cast<std::uint32_t*>(user) += count;
        while (count-- > 0) job(context, count);
    };
    EXPECT_EQ(CWorld(cpu, R"({"emit": {"count": 60000}})").list_after(0.5).records.count, 60'000U);
    EXPECT_GT(jobs, 1U);
}

}  // namespace
}  // namespace brazier::test
