#include "host_memory.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr Viewpoint kWideView{.position = {.x = 0, .y = 5, .z = 14}, .target = {.x = 0, .y = 3, .z = 0}};

class Teleport : public OnGpu {
protected:
    /// The particles of one part at an instant.
    std::vector<Particle> part(std::string_view name, double time) {
        const Play play = world.play(effect, {.time = time});
        world.update(0);
        std::vector<Particle> particles = world.read_particles();
        std::erase_if(particles, [&](const Particle& particle) {
            return world.info(effect).emitters[particle.emitter].name != name;
        });
        world.stop(play);
        return particles;
    }

    Effect effect = world.load("teleport");
    std::uint64_t next_event = 0;
};

TEST_F(Teleport, KeepsItsPhases) {
    EXPECT_NEAR(part("ground glow", 0.25).at(0).color.a, 0.8 * 0.75, 1e-3);
    EXPECT_NEAR(part("ground glow", 1.69).at(0).color.a, 0.8, 1e-3);
    EXPECT_NEAR(part("ground glow", 2.1).at(0).color.a, 0.8 * 0.75, 1e-3);
    for (const auto& [name, start, count] : {std::tuple("inner beam", 0.5, 1U),
                                             {"outer beam", 0.53, 1U},
                                             {"core flash", 0.5, 1U},
                                             {"first shockwave", 0.5, 1U},
                                             {"second shockwave", 0.524, 1U},
                                             {"helix", 0.55, 8U},
                                             {"sparks", 0.55, 6U}}) {
        EXPECT_TRUE(part(name, start - 0.001).empty()) << name;
        EXPECT_EQ(part(name, start + 0.001).size(), count) << name;
    }
}

TEST_F(Teleport, TheBeamOvershootsAndSettles) {
    for (const auto& [share, height] : {std::pair(0.35, 1.3), {0.65, 0.95}, {1, 1}})
        EXPECT_NEAR(part("inner beam", 0.5 + (0.35 * share)).at(0).size.y, height, 1e-3);
}

TEST_F(Teleport, LightsTheGroundMostAtTheEruptionAndLeavesNothing) {
    world.scenery().set_environment({.sun = {.intensity = 0}, .sky = {.intensity = 0}});
    world.scenery().add(
        {.mesh = world.add_mesh(make_box({.x = 1, .y = 4, .z = 1})), .position = {.x = 0, .y = 1, .z = -3}});
    // From behind the effect, so that only the wall shows.
    const auto wall = [this](double seconds) {
        world.update(seconds);
        return light_at(light({.position = {.x = 0, .y = 1.2F, .z = -2}, .target = {.x = 0, .y = 1.2F, .z = -3}}), 80,
                        60)
            .b;
    };
    world.play(effect);
    EXPECT_EQ(wall(0), 0);
    const float erupting = wall(0.55);
    EXPECT_GT(erupting, 0.1);
    EXPECT_NEAR(wall(1.15) / erupting, 0.5, 0.02);
    EXPECT_EQ(wall(0.801), 0);
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(Teleport, TwoHundredTakeTheDrawsOfOneAndAllocateNothing) {
    std::uint64_t allocated = 0;
    const auto draws_of = [&](int count) {
        const std::uint64_t before = cli::allocations();
        for (int number = 0; number < count; ++number)
            world.play(effect, {.position = {.x = static_cast<float>(number), .y = 0, .z = 0}, .event = ++next_event});
        allocated = cli::allocations() - before;
        world.update(0.7);
        stage.draw(kWideView);
        const std::uint32_t draws = world.statistics().draw_calls;
        world.update(2);
        return draws;
    };
    const std::uint32_t one = draws_of(1);
    EXPECT_TRUE(one >= 1 && one <= 6) << one;
    EXPECT_EQ(allocated, 0U);
    EXPECT_EQ(draws_of(200), one);  // The tables grow to hold them, once.
    EXPECT_EQ(draws_of(200), one);
    EXPECT_EQ(allocated, 0U);
}

}  // namespace
}  // namespace brazier::test
