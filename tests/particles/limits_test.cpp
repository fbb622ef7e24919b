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

class Overdraw : public testing::Test {
protected:
    static constexpr std::uint32_t kSide = 32;

    Stage stage{{.width = kSide, .height = kSide, .portable = true, .world = {.measure = true}}};
    World& world = stage.world();
};

TEST_F(Overdraw, SpritesStopAtAbout4096TimesTheView) {
    const auto layers_of = [this](int count) {
        const Effect effect = world.load_text(effect_file(concat(
            R"({"emit": {"count": )", count, R"(}, "size": 99, "brightness": 0.001, "sprite": {"look": "plain"}})")));
        world.play(effect);
        stage.draw(kFlatView, {.raster = Raster::Compute});
        world.unload(effect);
        return light_at(stage.capture_light(), 9, 9, kSide).x / 0.001;
    };
    EXPECT_NEAR(layers_of(3000), 3000, 30);
    EXPECT_NEAR(layers_of(100'000), 4096, 200);
}

TEST_F(Overdraw, MeshParticlesStopToo) {
    // Each is one triangle over the whole view. Half floats cannot count so far, so only one in 16 is green.
    const auto layers_of = [this](int count) {
        const Effect effect = world.load_text(effect_file(concat(R"({"emit": {"count": )", count, R"j(}, "size": 99,
            "color": [1, "step(mod(index, 16), 0.5)", 0], "brightness": 0.125, "sprite": {"facing": "camera"},
            "mesh": {"type": "triangles", "positions": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]}})j")));
        world.play(effect);
        stage.draw(kFlatView);
        world.unload(effect);
        return light_at(stage.capture_light(), 9, 9, kSide).y * 16 / 0.125;
    };
    EXPECT_NEAR(layers_of(3000), 3000, 30);
    EXPECT_NEAR(layers_of(100'000), 4096, 200);
}

TEST_F(Overdraw, InstancesStopTooAndAPileOfTrianglesCountsAsMany) {
    Scenery& scenery = world.scenery();
    const auto drawn = [&](Mesh mesh, std::size_t count) {
        const auto all = scenery.add(std::vector(count, InstanceData{.mesh = mesh, .scale = {.x = 9, .y = 9, .z = 1}}));
        world.update(0);
        stage.draw(kFlatView);
        world.wait();
        scenery.remove(all);
        return world.statistics().instances_drawn.value();
    };
    const Mesh box = world.add_mesh(make_box());
    EXPECT_EQ(drawn(box, 2000), 2000U);
    EXPECT_EQ(drawn(box, 20'000), 2048U);
    Geometry pile = make_box();
    while (pile.indices.size() < 3'000'000) pile.indices.insert(pile.indices.end(), {0, 1, 2});
    EXPECT_EQ(drawn(world.add_mesh(pile), 1), 0U);
}

TEST_F(Overdraw, LightsGiveWayBeforeAnythingIsLeftOut) {
    Scenery& scenery = world.scenery();
    scenery.set_environment({.sun = {.intensity = 0}, .sky = {.intensity = 0}});
    for (int light = 0; light < 64; ++light) scenery.add_light({.position = {.z = 2}, .intensity = 0.05F, .range = 50});
    const auto seen = [this] {
        world.update(0);
        stage.draw(kFlatView, {.raster = Raster::Quads});
        return light_at(stage.capture_light(), 16, 16, kSide).x;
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
    for (const Material material : {Material{}, glass}) {
        EXPECT_NEAR(wall(material, 50) / wall(material, 1), 1, 0.01);
        EXPECT_LT(wall(material, 1024) / wall(material, 1), 0.26);
        EXPECT_GT(wall(material, 1024), 0);
    }
}

}  // namespace
}  // namespace brazier::test
