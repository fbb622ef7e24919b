// Time steps, fades, changes of level and the order of destruction, in a world with no device.
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using GameLoop = WithScenery<OnRuntime>;

TEST_F(GameLoop, ASmallStepBackCountsAsZero) {
    world.update(2);
    for (const double step : {-1e-9, -0.016, -0.999}) world.update(step);
    EXPECT_EQ(world.time(), 2);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [this] { world.update(-5); }), "time step"));
}

TEST_F(GameLoop, ALifeThatOutgrowsALimitFailsNoUpdate) {
    const Play slow = world.play(world.load_text(effect_file(R"({"emit": {"rate": 1}, "life": "bornAt"})")));
    const Play fast = world.play(world.load_text(effect_file(R"({"emit": {"rate": 1e6}, "life": "bornAt"})")));
    world.update(2e6);
    EXPECT_TRUE(world.stop(fast));
    world.update(1);
    EXPECT_EQ(world.inspect(slow).value().particles, 1'000'000U);
}

TEST_F(GameLoop, AFadeEndsAnyPlayAtItsSoonestEnd) {
    const Effect fire = world.load("fire");
    const Play paused = world.play(fire, {.keep = true});
    const Play hurried = world.play(fire);
    const Play usual = world.play(fire);
    world.pause(paused);
    EXPECT_TRUE(world.fade_out(paused, 2) && world.fade_out(paused, 9));
    EXPECT_TRUE(world.fade_out(hurried, 9) && world.fade_out(hurried, 1) && world.stop(usual, Stop::Fade));
    double time = 0;
    for (const auto& [play, end] : {std::pair(usual, 0.5), {hurried, 1.0}, {paused, 2.0}}) {
        world.update(end - 0.001 - std::exchange(time, end));
        EXPECT_FALSE(world.finished(play)) << end;
        world.update(0.001);
        EXPECT_FALSE(world.contains(play)) << end;
    }
    EXPECT_FALSE(world.fade_out(usual, 1) || world.hide(usual));
    const Play last = world.play(fire);
    refusal(ErrorCode::BadArgument, [&] { world.fade_out(last, -1); });
    EXPECT_TRUE(world.fade_out(last, 0) && !world.contains(last));
}

TEST_F(GameLoop, APlayKeepsAScaleForEachAxis) {
    const Effect fire = world.load("fire");
    const Play play = world.play(fire, {.axis_scale = Vec3{-5, 2, 1}});
    const auto scales = [this](Play of) {
        const Transform transform = world.inspect(of).value().transform;
        return vec4(to_glm(transform.axis_scale), transform.scale);
    };
    world.move(play, {1, 0, 0}, {}, {});
    EXPECT_EQ(scales(play), vec4(-5, 2, 1, 2));
    world.teleport(play, {}, {}, {1, -3, 1});
    EXPECT_EQ(scales(play), vec4(1, -3, 1, 1));
    world.move(play, {}, {}, 4);
    EXPECT_EQ(scales(play), vec4(4));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { world.move(play, {}, {}, Vec3{1, 0, 1}); }), "scale"));
    refusal(ErrorCode::BadArgument, [&] { world.play(fire, {.axis_scale = Vec3{1, 1, NAN}}); });
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { world.play(fire, {.order = 128}); }), "order"));

    Registry registry(world);
    registry.add("wall", {.preset = "fire", .axis_scale = Vec3{9, 1, -1}});
    EXPECT_EQ(scales(registry.find("wall")), vec4(9, 1, -1, 1));
    world.stop_all();
    const Scene scene(world, temporary_file("stretched.json", R"({"format": "brazier-scene", "version": 1,
        "groups": {"one": [{"effect": "fire", "scale": [-1, 2, 3], "order": 5}]}, "objects": [{"group": "one", "scale": 2}]})"));
    EXPECT_EQ(scales(world.inspect().plays.at(0).play), vec4(-2, 4, 6, 4));
}

TEST_F(GameLoop, AChangeOfLevelKeepsWhatIsLoadedAndLeavesTheExtrasSound) {
    const Effect dust = world.load("dust");
    Registry registry(world);
    TileFloor floor(world, {.columns = 4, .rows = 4, .dust = dust});
    Scene arena(world, "arena");
    registry.add("a", {.preset = "fire"});
    const Play keyed = world.play(dust, {.event = 1});
    const Instance crate = scenery.add({.mesh = box, .material = unlit});
    scenery.tween(crate, {.tint = kRed});
    const auto counts = [this] {
        const Statistics statistics = world.statistics();
        return std::array{statistics.plays, statistics.instances, statistics.lights};
    };

    world.stop_all();
    scenery.clear();
    floor.quake();
    floor.restore_all();
    world.update(2);
    arena.update();
    EXPECT_EQ(counts(), (std::array{0U, 0U, 0U}));
    EXPECT_EQ(world.inspect().budgets.at(0).used, 0U);
    EXPECT_FALSE(scenery.contains(crate) || scenery.bounds() || pick_at(0, 0) || !scenery.ended_tweens().empty());
    EXPECT_EQ(floor.state(5), TileState::Gone);
    EXPECT_EQ(registry.move("a", {}), Registry::Outcome::UnknownId);

    arena.restart();
    EXPECT_EQ(counts(), (std::array{arena.info().plays, arena.info().instances, arena.info().lights}));
    EXPECT_EQ(registry.add("a", {.preset = "fire"}), Registry::Outcome::Added);
    EXPECT_NE(world.play(dust, {.event = 1}), keyed);
    EXPECT_TRUE(scenery.contains(scenery.add({.mesh = box, .material = unlit})));
    world.stop_all(Stop::Fade);
    EXPECT_TRUE(registry.find("a"));
    world.update(0.5);
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(AwaitingDevice, EventsThatNoDeviceCanFindAreCounted) {
    world.play(load(R"({"emit": {"rate": 100, "duration": 5, "loop": false}, "life": 1, "report": ["birth", "death"]},
        {"emit": {"bursts": [{"count": 7}], "loop": false}, "life": 1, "triggers": [{"emitter": 2, "on": "death"}]},
        {"emit": {"bursts": [{"count": 3}], "loop": false}, "life": 1, "report": ["birth"]})"));
    run(30, 0.1);
    world.update(1e6);
    EXPECT_EQ(world.statistics().events_dropped, 1000U + 21);
    EXPECT_TRUE(world.events().empty());
}

TEST(Destruction, AWorldMayGoBeforeItsRegistryFloorAndScene) {
    auto owner = std::make_unique<NoDevice<Backend::Cpu>>();
    World& world = owner->world();
    Registry registry(world);
    TileFloor floor(world, {.columns = 4, .rows = 4, .dust = world.load("dust")});
    Scene scene(world, "floor");
    TileFloor& scenes_floor = *scene.floor("tiles");
    registry.add("a", {.preset = "fire"});
    floor.quake();
    owner.reset();

    const std::vector<std::function<void()>> calls = {
        [&] { registry.add("b", {.preset = "fire"}); },
        [&] { registry.handle({.kind = RegistryEvent::Kind::Despawn, .id = "a"}); },
        [&] { registry.clear(); },
        [&] { static_cast<void>(registry.inspect()); },
        [&] { floor.restore_all(); },
        [&] { static_cast<void>(floor.state(0)); },
        [&] { scenes_floor.quake(); },
        [&] { scene.update(); },
        [&] { scene.restart(); },
    };
    for (const auto& call : calls)
        EXPECT_TRUE(mentions(refusal(ErrorCode::StaleHandle, call), "world has been destroyed"));
}

}  // namespace
}  // namespace brazier::test
