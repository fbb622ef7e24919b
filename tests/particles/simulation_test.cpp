// The simulated tier: forces, collisions, sub-emitters and events.
#include <set>

#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kOne = R"("emit": {"bursts": [{"count": 1}]}, "life": 10)";

class Simulation : public OnGpu {
protected:
    /// Where one particle is after `seconds`.
    vec3 place(std::string_view fields, double seconds) {
        const Play play = world.play(load(concat("{", kOne, ", ", fields, "}")), {.time = seconds});
        world.update(0);
        const std::vector<Particle> particles = world.read_particles();
        world.stop(play);
        return particles.size() == 1 ? to_glm(particles[0].position) : vec3(NAN);
    }

    std::vector<Particle> of_emitter(std::uint32_t emitter) {
        std::vector<Particle> particles = world.read_particles();
        std::erase_if(particles, [emitter](const Particle& particle) { return particle.emitter != emitter; });
        return particles;
    }
};

TEST_F(Simulation, OnlyWhatNeedsStateIsSimulated) {
    const EffectInfo& info =
        world.info(load(R"({"motion": {"gravity": 9, "drag": 1}}, {"motion": {"speedLimit": 1}})"));
    EXPECT_EQ(info.emitters[0].tier, Tier::Analytic);
    EXPECT_EQ(info.emitters[1].tier, Tier::Simulated);
}

TEST_F(Simulation, StepsAreSemiImplicitEulerAtSixtyASecond) {
    EXPECT_NEAR(place(R"("motion": {"gravity": 6, "speedLimit": 100})", 1).y, -3 * (1 + (1.0 / 60)), 1e-3);
    EXPECT_NEAR(place(R"("motion": {"velocity": [9, 0, 0], "speedLimit": 2})", 1).x, 2, 1e-3);
}

TEST_F(Simulation, FieldsAndWindMoveAParticle) {
    EXPECT_NEAR(place(R"("motion": {"fields": [{"type": "attractor", "position": [50, 0, 0], "strength": 4}]})", 1).x,
                2.033, 0.01);
    EXPECT_LT(
        glm::distance(place(R"("position": [1, 0, 0], "motion": {"fields": [{"type": "vortex", "speed": 90}]})", 1),
                      vec3(0, 0, -1)),
        2e-3);
    EXPECT_GT(glm::length(place(R"("position": [0.3, 0.4, 0.2], "motion": {"fields": [{"type": "turbulence"}]})", 1)),
              0.05);
    world.set_wind({.x = 0, .y = 0, .z = 3});
    EXPECT_NEAR(place(R"("motion": {"wind": 1000})", 1).z, 3, 0.01);
}

TEST_F(Simulation, NothingPassesThroughACollider) {
    for (const char* collider : {R"({"type": "plane", "position": [0, -2, 0]})",
                                 R"({"type": "sphere", "position": [0, -2.1, 0], "radius": 0.1})",
                                 R"({"type": "box", "position": [0, -2.01, 0], "size": [1, 0.02, 1]})"}) {
        const auto meeting = [&](std::string_view response) {
            return place(concat(R"("motion": {"velocity": [0, -50, 0]}, "collision": {"with": [)", collider, "], ",
                                response, "}"),
                         0.24)
                .y;
        };
        EXPECT_NEAR(meeting(R"("then": "stick")"), -2, 0.01) << collider;
        EXPECT_NEAR(meeting(R"("bounce": 0.5)"), 3, 0.02) << collider;
        EXPECT_TRUE(std::isnan(meeting(R"("then": "die")"))) << collider;
    }
}

TEST_F(Simulation, ABouncingParticleComesToRest) {
    const vec3 rest = place(
        R"("position": [0, 1, 0], "motion": {"velocity": [1, 0, 0], "gravity": 10}, "collision": {"with": [{"type": "plane"}], "radius": 0.25})",
        8);
    EXPECT_NEAR(rest.y, 0.25, 0.005);
    EXPECT_LT(rest.x, 2);
}

TEST_F(Simulation, ParticlesMeetTheDepthOfTheNamedView) {
    world.scenery().add({.mesh = world.add_mesh(make_box({.x = 4, .y = 3, .z = 1}))});
    const Effect effect = load(concat(
        "{", kOne,
        R"(, "position": [0, 0, 2], "motion": {"velocity": [0, 0, -3]}, "collision": {"with": [{"type": "depth"}], "then": "stick"}})"));
    for (const bool collides : {false, true}) {
        const Play play = world.play(effect);
        for (int frame = 0; frame < 20; ++frame) {
            world.update(0.05);
            stage.draw(kFlatView, {.collides = collides});
        }
        EXPECT_NEAR(world.read_particles().at(0).position.z, collides ? 0.5 : -1, 0.03);
        world.stop(play);
    }
}

TEST_F(Simulation, AnyFrameRateAndSeekingGiveTheSameParticles) {
    const Effect effect = world.load("rain");
    const auto after = [&](int frames) {
        const Play play = world.play(effect, {.seed = 5, .time = frames == 0 ? 1.2 : 0});
        world.update(0);
        for (int frame = 0; frame < frames; ++frame) {
            world.update(1.2 / frames);
            stage.draw(kNearView);
        }
        std::vector<Particle> particles = world.read_particles();
        world.stop(play);
        return particles;
    };
    const std::vector<Particle> sought = after(0);
    EXPECT_GT(sought.size(), 300U);
    for (const int frames : {3, 40, 120}) EXPECT_TRUE(same_particles(after(frames), sought, 1e-4F)) << frames;
}

TEST_F(Simulation, ChildrenBeginWhereAndWhenTheirTriggersSay) {
    world.play(load(
        R"({"emit": {"bursts": [{"count": 1}]}, "life": 1, "color": "#ff0000", "motion": {"velocity": [2, 0, 0]}, "triggers": [
            {"emitter": 1, "on": "birth"}, {"emitter": 2, "on": "death", "inheritVelocity": 0.5, "inheritColor": true}, {"emitter": 3, "on": "life"}]},
        {"emit": {"bursts": [{"count": 3}]}, "life": 5}, {"emit": {"bursts": [{"count": 4}]}, "life": 5},
        {"emit": {"rate": 4.5}, "life": 5})"));
    world.update(2);
    ASSERT_EQ(of_emitter(1).size(), 3U);
    EXPECT_NEAR(of_emitter(1)[0].position.x, 0, 1e-4);
    ASSERT_EQ(of_emitter(2).size(), 4U);
    const Particle heir = of_emitter(2)[0];
    EXPECT_NEAR(heir.position.x, 3, 1e-3);
    EXPECT_NEAR(heir.age, 1, 1e-3);
    EXPECT_EQ(to_glm(heir.color), vec4(1, 0, 0, 1));
    ASSERT_EQ(of_emitter(3).size(), 4U);
    for (const Particle& dropped : of_emitter(3)) EXPECT_NEAR(dropped.position.x, 2 * (2 - dropped.age), 1e-3);
    world.update(4.1);
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(Simulation, ChildrenThatAreNotYetDueTakeNoRoomFromTheLiving) {
    world.play(load(concat("{", kOne, R"(, "triggers": [{"emitter": 1, "on": "life"}]},
        {"emit": {"rate": 6000}, "life": 0.1})")),
               {.time = 1.001});
    EXPECT_NEAR(static_cast<double>(of_emitter(1).size()), 600, 1);
}

TEST_F(Simulation, EachEventComesOnceAtAnyFrameRate) {
    const Effect effect = load(
        R"({"emit": {"rate": 50, "duration": 1, "loop": false}, "life": 2, "position": [0, 1, 0], "report": ["birth", "death", "collision"],
        "motion": {"velocity": [0, -4, 0]}, "collision": {"with": [{"type": "plane"}], "then": "die"}})");
    for (const double seconds : {0.004, 1.0 / 60, 0.37}) {
        const Play play = world.play(effect);
        std::multiset<std::pair<ParticleEvent::Kind, std::uint32_t>> heard;
        for (int frame = 0; frame < 6 + (1.4 / seconds); ++frame) {
            world.update(seconds);
            for (const ParticleEvent& event : world.events()) {
                heard.emplace(event.kind, event.id);
                EXPECT_NEAR(event.position.y, event.kind == ParticleEvent::Kind::Birth ? 1 : 0, 0.01);
            }
            stage.draw(kFlatView);
            world.wait();
        }
        EXPECT_EQ(heard.size(), 150U) << seconds;
        EXPECT_EQ(std::set(heard.begin(), heard.end()).size(), 150U) << seconds;
        world.stop(play);
    }
}

TEST_F(Simulation, ACycleOfTriggersIsRefused) {
    EXPECT_TRUE(mentions(
        refusal(
            ErrorCode::BadFile,
            [this] {
                load(R"({"triggers": [{"emitter": 1, "on": "death"}]}, {"triggers": [{"emitter": 0, "on": "birth"}]})");
            }),
        "emitters[1].triggers[0].emitter: this makes a cycle"));
}

TEST_F(Simulation, AFullBudgetThinsWhatMattersLeast) {
    const Effect effect = load(R"({"group": "few", "emit": {"count": 60}})");
    world.set_budget("few", 100);
    const Play minor = world.play(effect);
    const Play major = world.play(effect, {.priority = 1});
    world.update(0.1);
    EXPECT_EQ(of_play(world.read_particles(), major).size(), 60U);
    EXPECT_EQ(of_play(world.read_particles(), minor).size(), 40U);
}

TEST(Functions, MoveAndPaintParticles) {
    Stage stage({.width = kWidth, .height = kHeight, .portable = true, .world = steady({.functions = {.text = R"(
        fn lift(particle: MotionInput) -> vec3f { return vec3f(0.0, 2.0, 0.0); }
        fn stripes(pixel: LookInput) -> vec4f { return vec4f(0.0, step(0.0, pixel.point.x), 0.0, 1.0); })"}})});
    World& world = stage.world();
    const Play play = world.play(world.load_text(effect_file(concat(
        "{", kOne,
        R"(, "size": 1, "motion": {"function": "lift"}, "sprite": {"look": "plain", "function": "stripes"}})"))));
    world.update(1);
    stage.draw(kFlatView);
    EXPECT_NEAR(world.read_particles().at(0).position.y, 1.017, 1e-3);
    const std::vector<float> light = stage.capture_light();
    EXPECT_EQ(vec3(light_at(light, 90, 20)), vec3(0, 1, 0));
    EXPECT_EQ(vec3(light_at(light, 70, 20)), vec3(0));
    world.stop(play);

    world.play(world.load("tests/data/simulated.json"), {.seed = 2});
    world.update(1.5);
    stage.draw(kFlatView);
    EXPECT_EQ(world.statistics().pipelines_created, 0U);
    EXPECT_TRUE(looks_as_it_did(stage.capture(), "simulated", 35));
}

TEST(Functions, MayTakeAnyNameThatOurShadersHave) {
    Stage stage({.width = 8, .height = 8, .portable = true, .world = steady({.functions = {.text = R"(
        const kPixelsPerPatch = 2.0;
        struct Particle { age: f32 }
        fn age(particle: Particle) -> f32 { return particle.age; }
        fn simulate(particle: MotionInput) -> vec3f { return vec3f(0.0, age(Particle(kPixelsPerPatch)), 0.0); })"}})});
    World& world = stage.world();
    world.play(world.load_text(effect_file(concat("{", kOne, R"(, "motion": {"function": "simulate"}})"))),
               {.time = 1});
    EXPECT_NEAR(world.read_particles().at(0).position.y, 1.017, 1e-3);
}

TEST(Functions, AnErrorNamesItsLine) {
    EXPECT_TRUE(mentions(
        refusal(ErrorCode::BadArgument,
                [] {
                    const Stage stage(
                        {.width = 8,
                         .height = 8,
                         .world = steady(
                             {.functions = {
                                  .name = "mine.wgsl",
                                  .text = "fn lift(particle: MotionInput) -> vec3f {\n\n    return nothing;\n}"}})});
                }),
        "mine.wgsl:3"));
}

}  // namespace
}  // namespace brazier::test
