#include <algorithm>

#include "support/support.h"

namespace brazier::test {
namespace {

using Plays = OnGpu;
using Ids = OnGpu;
using Outcome = Registry::Outcome;

const Vec3 kNowhere{.x = 0, .y = NAN, .z = 0};

TEST_F(Plays, PauseSpeedAndTimeScaleSetTheClockAndTheEnd) {
    const Play play = world.play(load(R"({"emit": {"bursts": [{"count": 1}]}, "life": 4})"));
    world.update(1);
    world.pause(play);
    world.update(100);
    EXPECT_EQ(world.read_particles().at(0).age, 1);
    world.pause(play, false);
    world.set_speed(play, 0.5);
    world.set_time_scale(4);
    world.update(1);
    EXPECT_EQ(world.read_particles().at(0).age, 3);
    EXPECT_EQ(world.inspect(play).value().time, 3);
    world.update(0.499);
    EXPECT_FALSE(world.finished(play));
    world.update(0.001);
    EXPECT_FALSE(world.inspect(play));
}

TEST_F(Plays, AGentleStopLetsParticlesDie) {
    const Play play = world.play(load(R"({"emit": {"count": 100, "rate": 100}})"));
    world.update(2);
    world.stop(play, Stop::Gently);
    world.update(0.5);
    EXPECT_NEAR(static_cast<double>(world.read_particles().size()), 100, 1);
    EXPECT_FALSE(world.finished(play));
    world.update(0.5);
    EXPECT_TRUE(world.finished(play));
}

TEST_F(Plays, LivingParticlesKeepTheirMotionAndChangeTheirLooks) {
    const Effect effect =
        load(R"({"emit": {"rate": "10 * p"}, "life": 9, "motion": {"velocity": ["p", 0, 0]}, "size": "p"})",
             R"("parameters": {"p": {"default": 1, "max": 3}},)");
    const Play play = world.play(effect);
    world.update(1);
    world.set(play, "p", 50.0F);
    world.update(1);
    const auto particles = world.read_particles();
    ASSERT_EQ(particles.size(), 40U);
    for (const Particle& particle : particles) {
        EXPECT_NEAR(particle.position.x, particle.age * (particle.age >= 1 ? 1 : 3), 1e-5);
        EXPECT_EQ(particle.size.x, 3);
    }
}

TEST_F(Plays, BadArgumentsAreRefusedAndChangeNothing) {
    const Effect effect = world.load("snow");
    const Play play = world.play(effect);
    const auto before = world.read_particles();
    const std::vector<std::pair<std::function<void()>, std::string_view>> calls = {
        {[&] { world.play(effect, {.position = kNowhere}); }, "position.y"},
        {[&] { world.play(effect, {.rotation = {.x = 0, .y = 0, .z = 0, .w = 0}}); }, "rotation"},
        {[&] { world.play(effect, {.scale = 0}); }, "scale"},
        {[&] { world.play(effect, {}, {{.name = "intensty", .value = 1.0F}}); }, R"(did you mean "intensity"?)"},
        {[&] { world.move(play, kNowhere); }, "position.y"},
        {[&] { world.teleport(play, {}, Quat{}, INFINITY); }, "scale"},
        {[&] { world.seek(play, NAN); }, "time"},
        {[&] { world.set(play, "intensity", NAN); }, "finite"},
        {[&] { world.set(play, "color", 1.0F); }, "takes a colour"},
        {[&] { world.set_speed(play, -1); }, "speed"},
        {[&] { world.set_time_scale(NAN); }, "time scale"},
        {[&] { world.update(NAN); }, "time step"},
        {[&] { world.update(-1); }, "time step"},
        {[&] { stage.draw({.position = kNowhere}); }, "position.y"},
        {[&] { static_cast<void>(world.add_mesh({})); }, "no triangles"},
    };
    for (const auto& [call, cause] : calls) EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, call), cause));
    EXPECT_TRUE(same_particles(world.read_particles(), before, 0));
}

TEST_F(Plays, ReloadingKeepsTheInstantAndABrokenFileKeepsTheEffect) {
    const auto save = [](std::string_view size) {
        return temporary_file("fx.json",
                              effect_file(concat(R"({"emit": {"bursts": [{"count": 1}]}, "size": )", size, "}"),
                                          R"("parameters": {"p": 1},)"));
    };
    const Effect effect = world.load(save("1"));
    world.play(effect, {}, {{.name = "p", .value = 0.5F}});
    world.update(0.25);
    world.reload(effect, save(R"("4 * p")"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { world.reload(effect, save("[")); }), "fx.json:1:"));
    const Particle particle = world.read_particles().at(0);
    EXPECT_EQ(particle.size.x, 2);
    EXPECT_EQ(particle.age, 0.25);
    EXPECT_EQ(world.statistics().pipelines_created, 0U);
}

TEST_F(Ids, RepeatedAndUnknownIdsHaveDefinedResults) {
    Registry registry(world);
    EXPECT_EQ(registry.add("a", {.preset = "fire"}), Outcome::Added);
    EXPECT_EQ(registry.add("a", {.preset = "torch"}), Outcome::Replaced);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { registry.add("a", {.preset = "library/fire.json"}); }),
                         "there is no preset"));
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadArgument, [&] { registry.add("a", {.preset = "fire", .position = kNowhere}); }),
                 "position"));
    EXPECT_EQ(world.read_particles().size(), 6U);
    EXPECT_EQ(registry.move("b", {}), Outcome::UnknownId);
    EXPECT_EQ(registry.remove("b"), Outcome::UnknownId);
    EXPECT_EQ(registry.remove("a"), Outcome::Removed);
    EXPECT_EQ(registry.remove("a"), Outcome::UnknownId);

    registry.add("puff", {.preset = "dust"});
    world.update(5);
    EXPECT_EQ(registry.add("puff", {.preset = "dust"}), Outcome::Added);
    registry.clear();
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(Ids, ColourScaleAndMeshReachTheParticles) {
    Registry registry(world);
    const std::array<Vec3, 3> corners = {
        {{.x = 5, .y = 0, .z = 0}, {.x = 5.1F, .y = 0, .z = 0}, {.x = 5, .y = 0, .z = -0.1F}}};
    const Mesh mesh = world.add_mesh({.positions = corners});
    registry.add("shrine", {.preset = "altar", .color = Color::hex(0x00ff00), .scale = 2, .surface = mesh});
    world.remove_mesh(mesh);
    for (const Particle& particle : world.read_particles()) EXPECT_NEAR(particle.position.x, 10.2, 0.3);

    // Far from the play's own position, so it is seen only if bounds include the mesh.
    const Viewpoint view{.position = {.x = 10, .y = 0, .z = 4}, .target = {.x = 10, .y = 0, .z = 0}};
    const vec4 green = total_light(light(view));
    EXPECT_GT(green.y, 1);
    EXPECT_EQ(green.x + green.z, 0);

    registry.add("shrine",
                 {.preset = "altar",
                  .position = view.target,
                  .tones = Tones{.core = Color::hex(0xff0000), .mid = Color::hex(0), .outer = Color::hex(0x0000ff)}});
    const vec4 toned = total_light(light(view));
    EXPECT_GT(toned.x * toned.z, 0);
    EXPECT_EQ(toned.y, 0);
}

TEST_F(Ids, AGroupsBudgetLimitsOnlyItsOwnLayer) {
    Registry registry(world);
    world.set_budget("ripple", 24);
    for (int spot = 0; spot < 13; ++spot) registry.add(concat(spot), {.preset = "water-bait"});
    const auto last = of_play(world.read_particles(), registry.find("12"));
    EXPECT_EQ(std::ranges::count(last, 3U, &Particle::emitter), 0);
    EXPECT_EQ(std::ranges::count(last, 1U, &Particle::emitter), 4);

    const auto budgets = world.inspect().budgets;
    const BudgetReport ripples = *std::ranges::find(budgets, "ripple", &BudgetReport::group);
    EXPECT_EQ(std::tuple(ripples.used, ripples.free, ripples.dropped), std::tuple(24U, 0U, 2U));
}

}  // namespace
}  // namespace brazier::test
