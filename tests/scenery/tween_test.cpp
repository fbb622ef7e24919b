#include "core/easing.h"
#include "host_memory.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Tweens = OnScenery;

TEST_F(Tweens, TheGpuDrawsWhatReadingGivesForEveryEasing) {
    std::vector<Instance> moving;
    for (const std::string& easing : Easing::names()) {
        const std::size_t row = moving.size() / 7;
        const vec3 place((0.5F * static_cast<float>(moving.size() % 7)) - 1.6F,
                         (0.55F * static_cast<float>(row)) - 1.2F, 0);
        moving.push_back(scenery.add({.mesh = box,
                                      .position = to_public(place),
                                      .rotation = upright,
                                      .scale = {0.2F, 0.1F, 0.3F},
                                      .tint = kRed}));
        const bool relative = moving.size() % 2 == 0;
        scenery.tween(moving.back(), {.position = to_public(vec3(0.2F, 0.1F, 0) + (relative ? vec3(0) : place)),
                                      .rotation = Quat{0.3F, 0.5F, -0.6F, 0.2F},
                                      .scale = relative ? Vec3{2, 2, 0.5F} : Vec3{0.3F, 0.3F, 0.1F},
                                      .tint = Color{0.5F, 1, 1},
                                      .relative = relative,
                                      .delay = 0.1,
                                      .easing = easing,
                                      .pulse = moving.size() % 3 == 0});
    }
    for (const double step : {0.05, 0.27, 0.5, 0.6, 86'400.3}) {
        world.update(step);
        const Image tweened = picture(kFlatView, {.layers = 1});
        std::vector<InstanceData> stills;
        for (const Instance instance : moving) stills.emplace_back(scenery.get(instance).value()).layers = 2;
        const std::vector<Instance> copies = scenery.add(stills);
        EXPECT_GT(psnr(tweened, picture(kFlatView, {.layers = 2})), 48) << world.time();
        scenery.remove(copies);
    }
}

TEST_F(Tweens, ChurnLeavesNothingBehind) {
    const std::vector<Instance> all = scenery.add(std::vector<InstanceData>(500, {.mesh = box}));
    const auto round = [&] {
        for (const Instance instance : all)
            scenery.tween(instance, {.position = Vec3{0.01F, 0, 0}, .relative = true, .duration = 0.1});
        scenery.tween(all, {.tint = kRed, .duration = 0.05});
        world.update(0.2);
    };
    round();
    const std::uint64_t bytes = measure().gpu_bytes;
    const std::uint64_t before = cli::allocations();
    for (int repeat = 0; repeat < 99; ++repeat) round();
    EXPECT_EQ(cli::allocations(), before);
    EXPECT_EQ(measure().gpu_bytes, bytes);
    EXPECT_NEAR(scenery.get(all.back()).value().position.x, 1, 1e-4);
}

}  // namespace
}  // namespace brazier::test
