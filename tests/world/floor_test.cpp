#include <algorithm>
#include <numeric>

#include "host_memory.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Floors = OnScenery;

constexpr Viewpoint kAbove{.position = {0, 50, 0}, .ortho_height = 360};

TEST_F(Floors, ATileIsDoomedDropsAndComesBack) {
    TileFloor floor(world, {.columns = 4, .rows = 3, .size = 2, .center = {10, 1, 0}, .first_id = 500});
    const std::array tiles = {6U, 6U};
    const Ray down{.origin = {11, 9, 0}, .direction = {0, -1, 0}};
    EXPECT_EQ(floor.tile_at(down.origin), 6U);
    EXPECT_FALSE(floor.tile_at({14.1F, 0, 0}));
    EXPECT_TRUE(near(to_glm(scenery.pick(down).value().point), to_glm(floor.position(6))));
    EXPECT_EQ(scenery.pick(down).value().user_id, 506U);
    const Instance instance = scenery.pick(down).value().instance;
    const InstanceData solid = scenery.get(instance).value();

    floor.doom(tiles);
    floor.drop(tiles, 9);
    floor.drop(tiles, 1);
    world.update(0.2);
    EXPECT_EQ(std::pair(floor.state(6), floor.state(5)), std::pair(TileState::Doomed, TileState::Solid));
    EXPECT_GT(scenery.get(instance).value().tint.r, 5 * scenery.get(instance).value().tint.b);
    world.update(1.25);
    EXPECT_EQ(floor.state(6), TileState::Dropping);
    EXPECT_NEAR(scenery.get(instance).value().position.y, solid.position.y - (6 * 0.25), 1e-5);
    EXPECT_NEAR(scenery.get(instance).value().scale.x, solid.scale.x * 0.75, 1e-5);
    EXPECT_LT(scenery.get(instance).value().rotation.w, 0.995F);
    world.update(0.45);
    EXPECT_EQ(floor.state(6), TileState::Gone);
    EXPECT_FALSE(scenery.pick(down));
    EXPECT_EQ(measure(kAbove).instances_drawn, 11U);

    floor.restore(tiles);
    world.update(0.1);
    EXPECT_EQ(floor.state(6), TileState::Solid);
    EXPECT_EQ(to_glm(scenery.get(instance).value().tint), to_glm(solid.tint));
    EXPECT_NEAR(scenery.pick(down).value().distance, 8, 1e-5);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { floor.drop(std::array{0U, 12U}); }), "no tile 12"));
    EXPECT_EQ(floor.state(0), TileState::Solid);
}

TEST_F(Floors, DustRisesWhereAndWhenTilesDropAndNotForOneThatIsSpared) {
    {
        TileFloor floor(world, {.columns = 3, .rows = 1, .size = 100, .dust = world.load("dust")});
        floor.drop(std::array{0U, 1U, 2U}, 1);
        world.update(0.9);
        EXPECT_TRUE(world.read_particles().empty());
        floor.restore(std::array{1U});
        world.update(0.2);
        std::array<int, 3> counts{};
        for (const Particle& particle : world.read_particles()) {
            EXPECT_NEAR(particle.age, 0.1, 1e-5);
            ++counts.at(floor.tile_at(particle.position).value());
        }
        EXPECT_EQ(counts, (std::array{28, 0, 28}));
        const Viewpoint at_the_last{.position = {100, 3, 5}, .target = {100, 0, 0}};
        EXPECT_GT(total_light(light(at_the_last, {.scenery = false})).w, 100);
    }
    EXPECT_EQ(world.statistics().instances + world.statistics().plays, 0U);
}

TEST_F(Floors, AQuakeOfTheBuiltInFloorUploadsUnder48KbOnceAndDrawsThreeTimes) {
    Scene scene(world, "floor");
    stage.draw(kAbove);
    std::uint64_t quake_bytes = 0;
    for (int frame = 1; frame <= 40; ++frame) {
        world.update(0.1);
        const std::uint64_t before = cli::allocations();
        scene.update();
        EXPECT_TRUE(frame == 10 || cli::allocations() == before);
        const Statistics stats = measure(kAbove);
        EXPECT_LE(stats.draw_calls, stats.plays > 0 ? 3U : 2U);
        EXPECT_TRUE(frame == 10 || stats.upload_bytes < 1024) << frame << ": " << stats.upload_bytes;
        EXPECT_EQ(stats.instances_drawn, frame < 29 ? 10'000U : 10'000U - 596) << frame;
        if (frame == 21) {
            EXPECT_EQ(stats.particles, 596U * 28);
        }
        if (frame == 10) quake_bytes = stats.upload_bytes;
    }
    EXPECT_GT(quake_bytes, 596U * 20);
    EXPECT_LT(quake_bytes, 596U * 80);
    EXPECT_EQ(scene.floor("tiles")->state(0), TileState::Gone);
}

TEST_F(Floors, NothingFightsAtAGrazingAngleAcrossTheWholeFloor) {
    // Everything but a doomed top is blue: the sides of tiles, and the top of a slab a centimetre below theirs.
    const Material tops =
        scenery.add_material({.color = kBlue, .emissive = kRed, .emissive_facing = {0, 1, 0}, .unlit = true});
    TileFloor floor(world, {.gap = 0, .material = tops, .variation = 0, .warning_tint = {0, 0, 0}});
    scenery.add({.mesh = box, .material = unlit, .position = {0, -0.51F, 0}, .scale = {349, 1, 349}, .tint = kBlue});
    std::vector<std::uint32_t> all(floor.count());
    std::iota(all.begin(), all.end(), 0);
    floor.doom(all);
    world.update(0.2);
    for (const float height : {1.0F, 1.01F, 1.7F}) {
        // The far 300 metres fill the picture.
        const auto drawn = light({.position = {0.3F, height, 176}, .target = {0.3F, 0, 100}, .fov = 1.4F * height});
        int covered = 0;
        for (std::size_t at = 0; at < drawn.size(); at += 4) {
            if (drawn[at + 3] == 0) continue;
            ++covered;
            ASSERT_TRUE(near({drawn[at], drawn[at + 1], drawn[at + 2]}, {1, 0, 0})) << "pixel " << at / 4;
        }
        EXPECT_GT(covered, 15'000);
    }
}

}  // namespace
}  // namespace brazier::test
