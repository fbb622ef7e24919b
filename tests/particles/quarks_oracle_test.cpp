// Beside each export in tests/data/quarks is what three.quarks 0.17.1 makes of it at 60 Hz: means over many runs.
#include <algorithm>

#include "io/json/json.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::uint32_t kRuns = 64;

void expect_agreement(const std::vector<Particle>& particles, const Node& expected) {
    const auto count = static_cast<float>(particles.size());
    EXPECT_NEAR(count / kRuns, expected["count"].number(), 0.1 * expected["count"].number());
    if (particles.empty()) return;
    vec3 middle(0);
    vec4 color(0);
    float width = 0;
    for (const Particle& particle : particles) {
        middle += to_glm(particle.position) / count;
        color += to_glm(particle.color) / count;
        width += particle.size.x / count;
    }
    double variance = 0;
    for (const Particle& particle : particles)
        variance += std::pow(glm::distance(to_glm(particle.position), middle), 2) / count;

    const double spread = expected["spread"].number();
    EXPECT_NEAR(std::sqrt(variance), spread, 0.1 * spread);
    EXPECT_NEAR(width, expected["width"].number(), 0.1 * expected["width"].number());
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(middle[axis], expected["position"].list()[axis].number(), 0.1 * spread);
    for (int channel = 0; channel < 4; ++channel)
        EXPECT_NEAR(color[channel], expected["color"].list()[channel].number(), 0.05);
}

class QuarksOracle : public OnGpu, public testing::WithParamInterface<const char*> {};

TEST_P(QuarksOracle, AgreesWithinATenth) {
    const std::string path = concat("tests/data/quarks/", GetParam());
    const Effect effect = world.load(path + ".json");
    EXPECT_TRUE(world.info(effect).warnings.empty());
    for (std::uint32_t seed = 0; seed < kRuns; ++seed) world.play(effect, {.seed = seed});
    const std::vector<EmitterInfo> emitters = world.info(effect).emitters;
    LoadBudget load_budget;
    const Document oracle(read_file(path + ".expected"), path, load_budget);
    for (const Node& instant : oracle.root().list(3)) {
        world.update(instant["time"].number() - world.time());
        const std::vector<Node> expected = instant["emitters"].list(3);
        std::vector<std::vector<Particle>> by_emitter(expected.size());
        // A system may be split into several emitters. They have its name, and come after the file's own.
        for (const Particle& particle : world.read_particles()) {
            const auto first = std::ranges::find(emitters, emitters.at(particle.emitter).name, &EmitterInfo::name);
            by_emitter.at(static_cast<std::size_t>(first - emitters.begin())).push_back(particle);
        }
        for (std::size_t emitter = 0; emitter < expected.size(); ++emitter) {
            SCOPED_TRACE(concat(world.info(effect).emitters[emitter].name, " at ", world.time()));
            expect_agreement(by_emitter[emitter], expected[emitter]);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Files, QuarksOracle,
                         testing::Values("shapes", "behaviours", "sub-emitters", "timing", "children", "drawing",
                                         "clips"));

using QuarksPictures = OnGpu;

// A bar along X, on a track that turns it upright. Its particle is analytic, and then simulated.
TEST_F(QuarksPictures, ATrackTurnsAMesh) {
    for (const char* motion : {"{}", R"({"speedLimit": 1})"}) {
        const Play play =
            world.play(load(concat(R"({"emit": {"count": 1}, "life": 9, "mesh": {"type": "box"}, "size": 1,
            "proportions": [2, 0.2, 0.2], "track": {"keys": [{"time": 0}, {"time": 1, "rotation": [0, 0, 90]}]}, "motion": )",
                                   motion, "}")),
                       {.time = 1});
        const std::vector<float> seen = light();
        EXPECT_GT(light_at(seen, (kWidth / 2) + 1, (kHeight / 2) + 30).r,
                  light_at(seen, (kWidth / 2) + 30, (kHeight / 2) + 1).r + 0.5F)
            << motion;
        world.stop(play);
    }
}

using QuarksBirths = OnGpu;

/// The widest gap along X between two neighbours, of one emitter's particles.
float widest_gap(const std::vector<Particle>& particles, std::uint32_t emitter) {
    std::vector<float> places;
    for (const Particle& particle : particles) {
        if (particle.emitter == emitter) places.push_back(particle.position.x);
    }
    EXPECT_GT(places.size(), 100U) << emitter;
    std::ranges::sort(places);
    float widest = 0;
    for (std::size_t at = 1; at < places.size(); ++at) widest = std::max(widest, places[at] - places[at - 1]);
    return widest;
}

// Each is born ten to a metre, at a metre a step. In clumps they would lie a metre apart.
TEST_F(QuarksBirths, LieAlongThePathOfAFastPlayAParentOrATrack) {
    const std::string still = R"("stepped": true, "space": "world", "life": 0.3)";
    const std::string by_rate = concat(R"("emit": {"rate": 600}, )", still);
    const std::string by_distance = concat(R"("emit": {"perMetre": 10}, )", still);
    const std::string parent = R"("emit": {"bursts": [{"count": 1}]}, "stepped": true)";
    const Play moving =
        world.play(load(concat("{", by_rate, "}, {", by_distance, R"(}, {"motion": {"speedLimit": 9}, )", by_rate,
                               "}, {", by_rate, "}, {", parent, R"(, "triggers": [{"emitter": 3, "on": "life"}]})")));
    const std::string track = R"("track": {"keys": [{"time": 0}, {"time": 1, "position": [60, 0, 0]}]}, )";
    const Play resting =
        world.play(load(concat("{", by_rate, "}, {", by_distance, "}, {", track, by_rate, "}, {", track, by_distance,
                               "}, {", parent, R"(, "motion": {"velocity": [60, 0, 0]},
        "triggers": [{"emitter": 0, "on": "life"}, {"emitter": 1, "on": "life"}]})")));
    for (int frame = 1; frame <= 30; ++frame) {
        world.move(moving, {.x = static_cast<float>(frame), .y = 0, .z = 0});
        world.update(1.0 / 60);
    }
    const std::vector<Particle> particles = world.read_particles();
    for (std::uint32_t emitter = 0; emitter < 4; ++emitter) {
        EXPECT_LT(widest_gap(of_play(particles, moving), emitter), 0.15) << emitter;
        EXPECT_LT(widest_gap(of_play(particles, resting), emitter), 0.15) << emitter;
    }
}

}  // namespace
}  // namespace brazier::test
