// Small files that ask the GPU for a great deal.
#include <algorithm>

#include "support/support.h"

namespace brazier::test {
namespace {

using GpuLimits = OnGpu;

std::size_t count_of(const std::vector<Particle>& particles, std::uint32_t emitter) {
    return static_cast<std::size_t>(std::ranges::count(particles, emitter, &Particle::emitter));
}

TEST_F(GpuLimits, ALifeThatRoundsPastItsBoundIsNotSteppedPastIt) {
    // In doubles its life is 0.1 s, and in floats 200.1.
    world.play(
        load(R"j({"emit": {"bursts": [{"count": 1}]}, "life": "0.1 + 200 * floor(0.99999999 + random * 0.000000001)",
                        "triggers": [{"emitter": 1, "on": "death"}]}, {"emit": {"bursts": [{"count": 1}]}, "life": 99})j"),
        {.time = 30});
    EXPECT_EQ(count_of(world.read_particles(), 1), 1U);
}

TEST_F(GpuLimits, AFastChildOfAnOldParentHasOnlyItsLivingBirthsMade) {
    for (const auto& [rate, time] : {std::pair(400'000, 0.5), std::pair(2000, 500.0)}) {
        const Effect effect = load(
            concat(R"({"emit": {"bursts": [{"count": 1}]}, "life": 1000, "triggers": [{"emitter": 1, "on": "life"}]},
                                             {"emit": {"rate": )",
                   rate, R"(}, "life": 0.01})"));
        world.play(effect, {.time = time});
        light();
        run(2, 0.01);
        EXPECT_NEAR(static_cast<double>(count_of(world.read_particles(), 1)), rate * 0.01, 2 + (rate * 1e-4)) << rate;
        world.unload(effect);
    }
}

TEST_F(GpuLimits, ALongProgramTakesMoreOfTheBudget) {
    std::string term = "\"t";
    for (int part = 0; part < 100; ++part) term += concat(" + sin(", part + 1, " * age)");
    const Play play = world.play(load(concat(R"({"emit": {"count": 10}, "size": )", term, "\"}")));
    EXPECT_EQ(world.inspect(play).value().particles, 20U);
    EXPECT_EQ(world.read_particles().size(), 10U);
}

/// The limit is 4,096 times the view.
class Overdraw : public testing::Test {
protected:
    static constexpr std::uint32_t kSide = 20;

    /// Draws so many layers over the whole view, and returns how many show. `more` holds further fields of the emitter.
    /// Half floats cannot count far, so only one in `counted` has the green by which they are told.
    double layers_of(int count, Raster raster, int counted, std::string_view more) {
        const Effect effect =
            world.load_text(effect_file(concat(R"({"emit": {"count": )", count, R"(}, "size": 99, "brightness": 0.125,
            "color": [0, "step(random, )",
                                               1.0 / counted, R"j()", 0], )j", more, "}")));
        world.play(effect, {.seed = 1});
        world.update(0);
        stage.draw(kFlatView, {.raster = raster});
        world.wait();
        world.unload(effect);
        return double{total_light(stage.capture_light()).y} * counted / 0.125 / (kSide * kSide);
    }

    std::vector<std::string> log;
    Stage stage{{.width = kSide,
                 .height = kSide,
                 .portable = true,
                 .world = steady(
                     {.measure = true, .host = {.log = [this](std::string_view line) { log.emplace_back(line); }}})}};
    World& world = stage.world();
};

TEST_F(Overdraw, SpritesLoseResolutionBeforeAnyIsLeftOut) {
    constexpr std::string_view kPlain = R"("sprite": {"look": "plain"})";
    constexpr std::string_view kTriangle = R"("sprite": {"facing": "camera"},
        "mesh": {"type": "triangles", "positions": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]})";
    const auto figures = [this] { return std::pair(world.statistics().sprite_resolution, world.statistics().dropped); };
    EXPECT_NEAR(layers_of(2000, Raster::Quads, 1, kPlain), 2000, 1);
    EXPECT_EQ(figures(), std::pair(1.0F, std::uint64_t{0}));
    EXPECT_TRUE(log.empty());

    EXPECT_NEAR(layers_of(18'000, Raster::Compute, 1, kPlain), 18'000, 30);  // In tiles.
    EXPECT_EQ(figures(), std::pair(1.0F / 3, std::uint64_t{0}));
    for (const std::string_view shape : {kPlain, kTriangle}) {
        EXPECT_NEAR(layers_of(18'000, Raster::Quads, 16, shape), 18'000, 2000);
        EXPECT_EQ(figures(), std::pair(0.25F, std::uint64_t{0}));
    }
    ASSERT_EQ(log.size(), 1U);
    EXPECT_TRUE(mentions(log[0], "lower resolution"));

    // A quarter of the width allows 65,536.
    EXPECT_NEAR(layers_of(70'000, Raster::Quads, 32, kPlain), 35'000, 4000);
    EXPECT_EQ(figures(), std::pair(0.25F, std::uint64_t{35'000}));
    EXPECT_TRUE(mentions(log.back(), "35000 sprites"));

    // A triangle turns tiles off, so these are splats.
    world.play(world.load_text(
        effect_file(concat(R"({"emit": {"count": 1}, "size": 0.01, "color": [0, 0, 0], )", kTriangle, "}"))));
    EXPECT_NEAR(layers_of(18'000, Raster::Compute, 1, kPlain), 18'000, 300);
    EXPECT_EQ(figures(), std::pair(1.0F / 3, std::uint64_t{0}));
    EXPECT_NEAR(layers_of(10, Raster::Compute, 1, kPlain), 10, 0.01);
    EXPECT_EQ(figures(), std::pair(1.0F, std::uint64_t{0}));
}

TEST_F(Overdraw, ThinSpritesCountByWhatTheyCoverAndNotByTheirBounds) {
    layers_of(6000, Raster::Quads, 1, R"("angle": 45, "sprite": {"look": "plain", "scale": [1, 0.002]})");
    EXPECT_EQ(world.statistics().sprite_resolution, 1);
}

TEST_F(Overdraw, OpaqueInstancesAreAllDrawnAndTransparentOnesCountWhatTheyCover) {
    Scenery& scenery = world.scenery();
    const auto left_out = [&](std::size_t count, const InstanceData& instance) {
        const auto all = scenery.add(std::vector(count, instance));
        world.update(0);
        stage.draw({.position = {.x = 0, .y = 0, .z = 5}});
        world.wait();
        scenery.remove(all);
        EXPECT_EQ(world.statistics().instances_drawn, count);
        return world.statistics().dropped;
    };
    const Mesh box = world.add_mesh(make_box());
    const Material glass = scenery.add_material({.transparent = true});
    const Vec3 wall{.x = 9, .y = 9, .z = 1};
    EXPECT_EQ(left_out(5000, {.mesh = box, .scale = wall}), 0U);
    // Slats that run past the eye.
    EXPECT_EQ(
        left_out(5000,
                 {.mesh = box, .material = glass, .position = {.y = 1}, .scale = {.x = 0.02F, .y = 0.02F, .z = 90}}),
        0U);
    EXPECT_TRUE(log.empty());
    EXPECT_GT(left_out(5000, {.mesh = box, .material = glass, .scale = wall}), 5000U);
    EXPECT_TRUE(mentions(log.at(0), "left out"));
}

TEST_F(Overdraw, LightsGiveWayInDeepBlendedLayersAndTheLogSaysSo) {
    Scenery& scenery = world.scenery();
    scenery.set_environment({.sun = {.intensity = 0}, .sky = {.intensity = 0}});
    for (int light = 0; light < 64; ++light) scenery.add_light({.position = {.z = 2}, .intensity = 0.05F, .range = 50});
    const auto seen = [this] {
        world.update(0);
        stage.draw(kFlatView, {.raster = Raster::Quads});
        return light_at(stage.capture_light(), 10, 10, kSide).x;
    };
    const Mesh box = world.add_mesh(make_box());
    const auto wall = [&](Material material, std::size_t layers) {
        const auto all = scenery.add(
            std::vector(layers, InstanceData{.mesh = box, .material = material, .scale = {.x = 4, .y = 4, .z = 1}}));
        const float light = seen();
        scenery.remove(all);
        return light;
    };
    const auto smoke = [&](int layers) {
        const Effect effect = world.load_text(
            effect_file(concat(R"({"emit": {"count": )", layers,
                               R"(}, "size": 99, "sprite": {"look": "plain", "blend": "normal", "lit": true}})")));
        world.play(effect);
        const float light = seen();
        world.unload(effect);
        return light;
    };
    // 4 × 4,096 lit layers are allowed, so 64 lights fit 256 layers, and a quarter of them 1,024.
    const Material glass = scenery.add_material({.transparent = true});
    EXPECT_NEAR(smoke(200) / smoke(1), 1, 0.01);
    EXPECT_NEAR(smoke(1024) / smoke(1), 0.25, 0.02);
    world.wait();
    EXPECT_TRUE(mentions(log.at(0), " lights"));
    EXPECT_NEAR(wall(glass, 50) / wall(glass, 1), 1, 0.01);
    EXPECT_LT(wall(glass, 1024) / wall(glass, 1), 0.26);
    EXPECT_GT(wall(glass, 1024), 0);
    EXPECT_NEAR(wall({}, 1024) / wall({}, 1), 1, 0.01);
}

}  // namespace
}  // namespace brazier::test
