// The CPU back end against results that can be worked out on paper.

#include <set>

#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/support.h"

namespace brazier::test {
namespace {

std::vector<Particle> particles(std::string_view emitter, double time, std::uint32_t seed = 0) {
    return cpu_particles(load_effect_text(effect_file(emitter), "test"), time, seed);
}

Particle single(std::string_view fields, double age) {
    return particles(concat(R"({"emit": {"bursts": [{"count": 1}]}, "life": 2, )", fields, "}"), age).at(0);
}

TEST(Motion, GravityAndDragHaveTheirClosedForms) {
    EXPECT_NEAR(single(R"("motion": {"velocity": [0, 5, 0], "gravity": 9.8})", 1.5).position.y, 7.5 - 11.025, 1e-4);
    EXPECT_NEAR(single(R"("motion": {"gravity": [2, 2]})", 1).position.y, -1, 1e-4);
    const double coast = (1 - std::exp(-3.0)) / 2;
    EXPECT_NEAR(single(R"("motion": {"velocity": [0, 5, 0], "gravity": 4, "drag": 2})", 1.5).position.y,
                (5 * coast) - (2 * (1.5 - coast)), 1e-4);
    EXPECT_NEAR(single(R"("motion": {"velocity": [5, 0, 0], "drag": 2, "cruise": 1})", 1.5).position.x,
                1.5 + (4 * coast), 1e-4);
}

TEST(Motion, CurvesAreIntegrated) {
    EXPECT_NEAR(single(R"("motion": {"velocity": [3, 0, 0], "speedOverLife": "1 - t"})", 1).position.x, 3 * 0.75, 1e-4);
    EXPECT_NEAR(single(R"("motion": {"force": ["6 * t", 0, 0]})", 1.5).position.x, std::pow(1.5, 3) / 2, 2e-3);
    EXPECT_NEAR(single(R"("angle": 10, "spin": "20 + 90 * t")", 1).rotation, 10 + 20 + 22.5, 1e-3);
}

TEST(Motion, OrbitIsAnticlockwiseFromAbove) {
    const Vec3 place =
        single(R"("shape": {"type": "circle", "radius": 2, "thickness": 0, "along": 0}, "motion": {"orbit": 90})", 1)
            .position;
    EXPECT_NEAR(glm::distance(to_glm(place), vec3(0, 0, -2)), 0, 1e-5);
}

TEST(Motion, GravityKeepsToTheWorldsAxesAndForceToTheEmitters) {
    const Vec3 place = single(R"("rotation": [0, 0, 90], "motion": {"gravity": 2, "force": [0, 4, 0]})", 1).position;
    EXPECT_NEAR(glm::distance(to_glm(place), vec3(-2, -1, 0)), 0, 1e-4);
}

TEST(Formula, FollowsTheUsualRules) {
    EXPECT_NEAR(single(R"("size": "1 + 2 * 3 ^ 2 - -4 / (1 + t * 2) - 2 ^ 2")", 1).size.x, 17, 1e-5);
    EXPECT_NEAR(single(R"j("size": "sin(7 * clock + 1) + mod(3 * clock, 2)")j", 1.5).size.x, std::sin(11.5) + 0.5,
                1e-5);
    EXPECT_EQ(single(R"("variables": {"v": [1, 9]}, "size": "v - v")", 1).size.x, 0);
}

TEST(Births, ComeWhenTheIntegralOfTheRateReachesTheirNumber) {
    EXPECT_EQ(particles(R"({"emit": {"rate": 10}, "life": 9})", 0.5).size(), 5U);
    EXPECT_EQ(particles(R"({"emit": {"rate": 10, "immediate": true}, "life": 9})", 0).size(), 1U);
    EXPECT_EQ(particles(R"({"emit": {"rate": 10, "loop": false, "delay": 1}, "life": 9})", 5).size(), 10U);
    const auto ramp = particles(R"({"emit": {"rate": "8 * cycle"}, "life": 9})", 1);
    ASSERT_EQ(ramp.size(), 4U);
    for (std::size_t number = 0; number < 4; ++number)
        EXPECT_NEAR(1 - ramp[number].age, std::sqrt(static_cast<double>(number + 1) / 4), 1e-4);
}

TEST(Births, APopulationIsAlwaysFullAndItsLivesSpanTheirRange) {
    for (const double time : {0.0, 0.3, 7.77, 1e5}) {
        const auto living = particles(R"({"emit": {"count": 500}, "life": [1, 2]})", time);
        ASSERT_EQ(living.size(), 500U);
        const auto [shortest, longest] = std::ranges::minmax(living, {}, &Particle::life);
        EXPECT_NEAR(shortest.life, 1.02, 0.02);
        EXPECT_NEAR(longest.life, 1.98, 0.02);
    }
}

TEST(Births, APopulationsLifeSharesItsDrawWithOtherFields) {
    const auto living =
        particles(R"({"emit": {"count": 50}, "variables": {"v": [2, 1]}, "life": "v", "size": "3 * v"})", 5);
    ASSERT_EQ(living.size(), 50U);
    for (const Particle& particle : living) EXPECT_NEAR(particle.size.x, 3 * particle.life, 1e-5);
}

TEST(Births, RandomIntervalsStayInTheirRange) {
    const auto shots = particles(R"({"emit": {"bursts": [{"count": 1, "interval": [3, 7]}]}, "life": 2000})", 1000);
    std::set<float> gaps;
    for (std::size_t shot = 1; shot < shots.size(); ++shot) gaps.insert(shots[shot - 1].age - shots[shot].age);
    EXPECT_NEAR(*gaps.begin(), 3.3, 0.3);
    EXPECT_NEAR(*gaps.rbegin(), 6.7, 0.3);
}

TEST(Births, ProbabilityDecidesWholeShots) {
    const std::size_t count =
        particles(
            R"({"emit": {"bursts": [{"count": 7, "repeat": 1000, "interval": 0.001, "probability": 0.25}]}, "life": 9})",
            2)
            .size();
    EXPECT_EQ(count % 7, 0U);
    EXPECT_NEAR(static_cast<double>(count) / 7, 250, 45);
}

TEST(Shapes, AreFilledUniformly) {
    const auto mean_square = [](std::string_view shape) {
        vec3 sum(0);
        for (const Particle& p :
             particles(concat(R"({"emit": {"bursts": [{"count": 8000}]}, "shape": )", shape, "}"), 0))
            sum += to_glm(p.position) * to_glm(p.position);
        return sum / 8000.0F;
    };
    const std::vector<std::pair<std::string_view, vec3>> shapes = {
        {R"({"type": "sphere", "radius": 1})", vec3(0.2F)},
        {R"({"type": "hemisphere", "radius": 1, "thickness": 0})", vec3(1.0F / 3)},
        {R"({"type": "circle", "radius": 1})", {0.25, 0, 0.25}},
        {R"({"type": "box", "size": [1, 2, 1]})", vec3(1, 4, 1) / 12.0F},
        {R"({"type": "rectangle", "size": [2, 1]})", vec3(4, 0, 1) / 12.0F},
        {R"({"type": "grid", "size": [2, 2], "columns": 2, "rows": 1})", {0.25, 0, 0}},
        {R"({"type": "torus", "radius": 1, "tube": 0.4, "thickness": 0})", {0.54, 0.08, 0.54}},
        {R"({"type": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 0], [0, 1, 0], [0, 0, 2]]})",
         {1.0 / 18, 1.0 / 6, 4.0 / 9}},
    };
    for (const auto& [shape, expected] : shapes) EXPECT_LT(glm::distance(mean_square(shape), expected), 0.02) << shape;
}

TEST(Bounds, HoldEveryParticleOfEveryAnalyticEffect) {
    std::vector<std::string> inputs = analytic_builtins();
    inputs.insert(inputs.end(), {"tests/data/everything.json", "examples/campfire.json"});
    for (const std::string& input : inputs) {
        const CompiledEffect effect = load_effect(input);
        for (std::uint32_t step = 0; step < 12; ++step) {
            std::vector<std::uint32_t> counts(effect.info.emitters.size());
            for (const Particle& particle : cpu_particles(effect, 0.19 * step, step)) {
                const EmitterInfo& emitter = effect.info.emitters[particle.emitter];
                const vec3 place = to_glm(particle.position);
                ASSERT_EQ(glm::clamp(place, to_glm(emitter.bounds.value().min), to_glm(emitter.bounds.value().max)),
                          place)
                    << input << " " << emitter.name;
                ASSERT_LE(++counts[particle.emitter], emitter.peak_particles) << input << " " << emitter.name;
            }
        }
    }
}

TEST(Library, HasTheStatedCounts) {
    const std::vector<std::pair<std::string_view, std::size_t>> counts = {
        {"fire", 28}, {"torch", 6}, {"altar", 8}, {"magic", 16}};
    for (const auto& [name, count] : counts) EXPECT_EQ(cpu_particles(load_effect(name), 2.345).size(), count) << name;

    const std::vector<std::pair<std::string_view, std::vector<std::uint32_t>>> spots = {
        {"water-net", {4 + 2, 3, 3, 2}}, {"water-bait", {5 + 3, 4, 4, 2}}, {"water-fly", {8 + 4, 5, 5, 2}}};
    for (const auto& [name, expected] : spots) {
        std::vector<std::uint32_t> peaks;
        for (const EmitterInfo& emitter : check_effect(name).emitters) peaks.push_back(emitter.peak_particles);
        EXPECT_EQ(peaks, expected) << name;
    }
}

}  // namespace
}  // namespace brazier::test
