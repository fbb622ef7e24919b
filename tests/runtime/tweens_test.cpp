#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Tweens = WithScenery<OnRuntime>;

TEST_F(Tweens, ValuesFollowTheDelayAndEasingAndOtherPropertiesGoOn) {
    const Instance instance = scenery.add({.mesh = box});
    scenery.tween(instance, {.position = Vec3{4, 0, 0}, .duration = 2, .delay = 1, .easing = "quadIn"});
    scenery.tween(instance, {.scale = Vec3{3, 3, 3}, .pulse = true});
    const auto expect = [&](double step, vec3 position, float scale) {
        world.update(step);
        EXPECT_TRUE(near(to_glm(scenery.get(instance).value().position), position, 1e-5F));
        EXPECT_NEAR(scenery.get(instance).value().scale.y, scale, 1e-5);
    };
    expect(0.5, vec3(0), 2);
    expect(1.5, {1, 0, 0}, 1);
    scenery.tween(instance, {.position = Vec3{1, 8, 0}, .duration = 2});  // From where it is.
    expect(1, {1, 4, 0}, 3);
    scenery.set(instance, {.scale = Vec3{5, 5, 5}});
    expect(0.5, {1, 6, 0}, 5);
    expect(9, {1, 8, 0}, 5);
    scenery.tween(instance, {.position = Vec3{}, .duration = 4, .delay = -1});
    expect(0, {0.75F, 6, 0}, 5);
}

TEST_F(Tweens, EachInstanceThatGetsThereIsReportedOnce) {
    for (const std::size_t count : {4U, 40U}) {
        std::vector<InstanceData> data(count, {.mesh = box, .user_id = 77});
        const std::vector<Instance> all = scenery.add(data);
        const Tween tween = scenery.tween(all, {.position = Vec3{1, 0, 0}, .tint = kRed});
        const Tween later = scenery.tween(all[3], {.scale = Vec3{}, .duration = 1.5});
        scenery.remove(all[0]);
        scenery.set(all[1], {.position = Vec3{}, .tint = kBlue});
        scenery.set(all[2], {.tint = kBlue});
        world.update(0.999);
        EXPECT_TRUE(scenery.ended_tweens().empty());
        world.update(0.001);
        const std::span<const TweenEnd> first = scenery.ended_tweens();
        ASSERT_EQ(first.size(), count - 2);
        EXPECT_TRUE(scenery.ended_tweens().empty());
        for (const TweenEnd& end : first) {
            EXPECT_EQ(std::pair(end.tween, end.user_id), std::pair(tween, std::uint64_t{77}));
            EXPECT_EQ(scenery.get(end.instance).value().position.x, 1);
        }
        world.update(100);
        world.update(100);
        const std::span<const TweenEnd> second = scenery.ended_tweens();
        ASSERT_EQ(second.size(), 1U);
        EXPECT_EQ(std::pair(second[0].tween, second[0].instance), std::pair(later, all[3]));
        world.update(100);
        EXPECT_TRUE(scenery.ended_tweens().empty());
    }
}

TEST_F(Tweens, AGameThatNeverReadsKeepsTheLatestEndsAndCountsTheRest) {
    const std::vector<Instance> all = scenery.add(std::vector<InstanceData>(10'000, {.mesh = box}));
    Tween last;
    for (int round = 0; round < 8; ++round) {
        last = scenery.tween(all, {.tint = kRed});
        world.update(1);
    }
    world.update(1);
    const std::span<const TweenEnd> ends = scenery.ended_tweens();
    ASSERT_EQ(ends.size(), 65'536U);
    EXPECT_EQ(ends.back().tween, last);
    EXPECT_EQ(world.statistics().ended_tweens_dropped, 80'000U - 65'536);
    world.update(1);
    EXPECT_EQ(world.statistics().ended_tweens_dropped, 0U);
}

TEST_F(Tweens, RepeatedOnesNeitherRatchetNorOverflow) {
    const Instance instance = scenery.add({.mesh = box});
    const std::array twice = {instance, instance};
    for (int repeat = 0; repeat < 5; ++repeat) {
        scenery.tween(instance, {.scale = Vec3{2, 2, 2}, .relative = true, .pulse = true});
        world.update(1);
        EXPECT_NEAR(scenery.get(instance).value().scale.x, 2, 1e-4);
    }
    scenery.tween(twice, {.position = Vec3{2, 0, 0}, .relative = true, .delay = -0.5});
    scenery.stop_tweens(twice);
    world.update(1);
    EXPECT_EQ(std::pair(scenery.get(instance).value().position.x, scenery.get(instance).value().scale.x),
              std::pair(1.0F, 1.0F));
    for (int repeat = 0; repeat < 300; ++repeat) {
        scenery.tween(instance, {.scale = Vec3{2, 2, 2}, .relative = true});
        world.update(1);
    }
    EXPECT_EQ(scenery.get(instance).value().scale.x, 1e6F);
}

}  // namespace
}  // namespace brazier::test
