#include "core/hash.h"
#include "support/posed_model.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

constexpr Viewpoint kStreetView{.position = {.x = 0, .y = 0, .z = 5}};

class HiddenInstances : public OnScenery {
protected:
    /// Of a new frame, whose picture must be that which no occlusion gives.
    std::uint32_t drawn(const Viewpoint& viewpoint = kStreetView, DrawOptions options = {}) {
        world.update(0);
        options.occlusion = Occlusion::On;
        const std::uint32_t count = measure(viewpoint, options).instances_drawn.value();
        const std::vector<float> culled = stage.capture_light();
        options.occlusion = Occlusion::Off;
        EXPECT_TRUE(culled == light(viewpoint, options));
        return count;
    }

    void add_hidden(Mesh mesh, int count) {
        for (int number = 0; number < count; ++number)
            scenery.add({.mesh = mesh,
                         .position = {(static_cast<float>(number % 10) * 0.2F) - 0.9F, 0, -2},
                         .scale = {0.15F, 0.15F, 0.15F},
                         .tint = kRed});
    }

    Instance wall = scenery.add({.mesh = box, .scale = {3, 2, 0.2F}});
};

TEST_F(HiddenInstances, AreLeftOutAndShowInTheVeryFrameThatTheyAreUncovered) {
    add_hidden(box, 10);
    EXPECT_EQ(drawn(), 1U);
    EXPECT_EQ(drawn(kFlatView), 1U);
    EXPECT_EQ(drawn({.position = {0, 0, -7}}), 11U) << "after a cut to the other side";
    drawn();
    EXPECT_EQ(drawn(kStreetView, {.raster = Raster::Compute}), 1U);

    scenery.tween(wall, {.position = Vec3{0, 9, 0}});
    EXPECT_EQ(drawn(), 1U);
    world.update(0.2);
    EXPECT_EQ(drawn(), 11U);
    scenery.set(wall, {.position = Vec3{}});
    EXPECT_EQ(drawn(), 1U);
    scenery.remove(wall);
    EXPECT_EQ(drawn(), 10U);
}

TEST_F(HiddenInstances, AreNotHiddenByWhatCanBeSeenThroughOrIsNotDrawn) {
    add_hidden(box, 10);
    const auto drawn_after = [&](const InstanceChange& change, const DrawOptions& options = {}) {
        scenery.set(wall, change);
        drawn(kStreetView, options);
        return drawn(kStreetView, options);
    };
    EXPECT_EQ(drawn_after({.material = scenery.add_material({.color = {1, 1, 1, 0.2F}, .cutoff = 0.5F})}), 11U);
    EXPECT_EQ(drawn_after({.material = scenery.add_material({.two_sided = true})}), 1U);
    EXPECT_EQ(drawn_after({.layers = 2}, {.layers = 1}), 10U);
    // It is mirrored, and shows only its back.
    EXPECT_EQ(
        drawn_after(
            {.mesh = world.add_mesh(make_plane()), .material = unlit, .rotation = upright, .scale = Vec3{3, -1, 2}}),
        11U);
    EXPECT_EQ(drawn_after({.scale = Vec3{3, 1, 2}}), 1U) << "what is flat must not hide itself";
}

TEST_F(HiddenInstances, StillCastShadowsAndAreJudgedByTheirPose) {
    scenery.set_environment({.sun = {.direction = {-2, 1, -1}, .shadows = true, .shadow_distance = 20}});
    scenery.add({.mesh = box, .position = {0, -1.5F, 0}, .scale = {12, 0.1F, 12}});
    scenery.set(wall, {.scale = Vec3{2.4F, 3, 0.2F}});
    const Instance puppet = scenery.add({.mesh = scenery.add_model(load_puppet()), .position = {0.3F, 0, -1.5F}});
    scenery.play_clip(puppet, "hop", {.loop = false});
    EXPECT_EQ(drawn(), 2U);
    world.update(1);
    EXPECT_EQ(drawn(), 3U);
}

TEST_F(HiddenInstances, EachViewOfAFrameRemembersItsOwnOccluders) {
    add_hidden(box, 10);
    for (int frame = 0; frame < 3; ++frame) {
        world.update(0);
        stage.draw(kStreetView, {.occlusion = Occlusion::On});
        stage.draw_inset({.position = {0, 50, 9}, .target = {0, 99, 0}}, {.x = 9, .y = 9, .width = 33, .height = 21},
                         {.occlusion = Occlusion::On});
        world.wait();
        EXPECT_EQ(world.statistics().instances_drawn, 1U);
    }
}

TEST_F(HiddenInstances, AreSoughtUnaskedOnlyAmongManyTriangles) {
    const Geometry ball = make_sphere(0.5F, 256);
    const auto count = static_cast<std::uint32_t>(3'000'000 / ball.indices.size());
    const Mesh mesh = world.add_mesh(ball);
    add_hidden(mesh, static_cast<int>(count));
    EXPECT_EQ(measure(kStreetView).instances_drawn, 1 + count);
    add_hidden(mesh, 1);
    world.update(0);
    EXPECT_EQ(measure(kStreetView).instances_drawn, 1U);
}

TEST(OcclusionCulling, ChangesNoSampleOfAJumbleSeenFromAnywhere) {
    Stage stage({.width = 157, .height = 93, .samples = 4, .portable = true, .world = steady({.measure = true})});
    World& world = stage.world();
    const Mesh box = world.add_mesh(make_box());
    auto next = [counter = 0U](float size) mutable { return size * (unit_random(24, counter++) - 0.5F); };
    for (int number = 0; number < 1500; ++number) {
        const float size = number % 20 == 0 ? 9 : 1;
        world.scenery().add({.mesh = box,
                             .position = {next(30), next(8), next(30)},
                             .rotation = {next(1), next(1), next(1), 1},
                             .scale = {size, size * (0.5F + next(1)), 0.2F},
                             .tint = {0.5F + next(1), 0.5F + next(1), 1}});
    }
    std::array<std::uint32_t, 2> drawn{};
    for (int frame = 0; frame < 12; ++frame) {
        const Viewpoint viewpoint{.position = {next(40), next(6), next(40)}};
        const auto draw = [&](Occlusion occlusion, std::uint32_t& sum) {
            world.update(0);
            stage.draw(viewpoint, {.occlusion = occlusion});
            world.wait();
            sum += world.statistics().instances_drawn.value();
            return stage.capture_light();
        };
        const std::array culled = {draw(Occlusion::On, drawn[0]), draw(Occlusion::On, drawn[0])};
        const std::vector<float> whole = draw(Occlusion::Off, drawn[1]);
        EXPECT_TRUE(culled[0] == whole && culled[1] == whole) << frame;
    }
    EXPECT_LT(drawn[0] / 2, drawn[1] * 2 / 3);
}

}  // namespace
}  // namespace brazier::test
