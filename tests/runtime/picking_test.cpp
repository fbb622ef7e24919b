#include <map>
#include <random>
#include <set>

#include "runtime/scenery/bvh.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Picking = WithScenery<OnRuntime>;

TEST_F(Picking, AHitIsWhereAnInstanceIsNowAndNeverOnAHiddenOne) {
    const Instance instance = scenery.add({.mesh = box, .layers = 4, .user_id = 1ULL << 63U});
    scenery.set(instance, {.position = Vec3{5, 0, 0}});
    EXPECT_FALSE(pick_at(0, 0));
    const Hit hit = pick_at(5.25F, 0).value();
    EXPECT_EQ(std::pair(hit.instance, hit.user_id), std::pair(instance, std::uint64_t{1} << 63U));
    EXPECT_TRUE(near(to_glm(hit.point), {5.25F, 0, 0.5F}, 1e-5F));
    EXPECT_TRUE(near(to_glm(hit.normal), {0, 0, 1}, 1e-5F));
    EXPECT_FALSE(pick_at(5, 0, {.layers = 3}));
    EXPECT_FALSE(pick_at(5, 0, {.max_distance = 9.4F}));

    for (const float x : {6.5F, 5.0F, 6.0F, 3.9F, 5.0F}) {  // To and fro, within its leaf and past it.
        scenery.set(instance, {.position = Vec3{x, 0, 0}});
        EXPECT_TRUE(pick_at(x - 0.49F, 0) && pick_at(x + 0.49F, 0) && !pick_at(x + 0.51F, 0));
    }
    scenery.tween(instance, {.position = Vec3{5, 100, 0}, .easing = "backOut"});
    for (const double step : {0.25, 0.35, 0.4}) {
        const float old = scenery.get(instance).value().position.y;
        world.update(step);
        EXPECT_EQ(picked_at(5, scenery.get(instance).value().position.y), instance);
        EXPECT_FALSE(pick_at(5, old));
    }
    scenery.set(instance, {.visible = false});
    EXPECT_FALSE(pick_at(5, 100));
    EXPECT_FALSE(scenery.bounds());
}

TEST_F(Picking, TheNearerSurfaceWinsWhateverItsScale) {
    scenery.add({.mesh = box});
    const Instance scaled = scenery.add({.mesh = box, .position = {0, 0, 4}, .scale = {1, -1, 0.01F}});
    const Hit hit = scenery.pick({.origin = {0, 0, 10}, .direction = {0, 0, -50}}).value();
    EXPECT_EQ(hit.instance, scaled);
    EXPECT_NEAR(hit.distance, 5.995, 1e-5);

    scenery.set(scaled,
                {.mesh = world.add_mesh(make_cone(std::numbers::sqrt2_v<float>, 1, 4)), .scale = Vec3{-1, 3, 1}});
    EXPECT_TRUE(near(to_glm(pick_at(0, 0).value().normal), glm::normalize(vec3(0, 1, 3)), 1e-5F));
    scenery.set(scaled, {.scale = Vec3{1, 1, 0}});
    EXPECT_NEAR(pick_at(0, 0).value().distance, 6, 1e-4);
    scenery.set(scaled, {.scale = Vec3{}});
    EXPECT_NEAR(pick_at(0, 0).value().distance, 9.5, 1e-5);
}

TEST(Bvh, FindsEveryBoxOnARayThroughRandomChangesAndFewOthers) {
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    const auto point = [&random](std::uint32_t range) {
        return vec3(random() % range, random() % range, random() % range);
    };
    Bvh tree(0.01F);
    std::map<std::uint32_t, Aabb> boxes;
    std::size_t visits = 0;
    std::size_t hits = 0;
    for (int step = 0; step < 40'000; ++step) {
        const auto item = static_cast<std::uint32_t>(random() % 2000);
        const vec3 corner =
            boxes.contains(item) && step % 2 == 0 ? boxes[item].min + point(3) - 1.0F : point(30) - 15.0F;
        tree.place(item, boxes[item] = {.min = corner, .max = corner + 1.0F}, 1 + (item % 2));
        if (step % 7 == 0) {
            tree.remove(item);
            boxes.erase(item);
        }
        if (step % 40 != 0) continue;
        const vec3 origin = point(30) - 14.5F;
        std::set<std::uint32_t> found;
        tree.cast(origin, {1, 0, 0}, 1, INFINITY,
                  [&](std::uint32_t met) { ASSERT_TRUE(boxes.contains(met) && found.insert(met).second); });
        for (const auto& [number, box] : boxes) {
            const bool on_ray =
                number % 2 == 0 && box.max.x > origin.x && box.center().y == origin.y && box.center().z == origin.z;
            ASSERT_TRUE(!on_ray || found.contains(number));
            hits += on_ray ? 1 : 0;
        }
        visits += found.size();
    }
    EXPECT_GT(hits, 200U);
    EXPECT_LT(visits, 4 * hits);
}

}  // namespace
}  // namespace brazier::test
