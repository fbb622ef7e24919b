// Beside each export in tests/data/quarks is what three.quarks 0.17.1 makes of it at 60 Hz: means over many runs.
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
    LoadBudget load_budget;
    const Document oracle(read_file(path + ".expected"), path, load_budget);
    for (const Node& instant : oracle.root().list(3)) {
        world.update(instant["time"].number() - world.time());
        const std::vector<Node> expected = instant["emitters"].list(3);
        std::vector<std::vector<Particle>> by_emitter(expected.size());
        for (const Particle& particle : world.read_particles()) by_emitter.at(particle.emitter).push_back(particle);
        for (std::size_t emitter = 0; emitter < expected.size(); ++emitter) {
            SCOPED_TRACE(concat(world.info(effect).emitters[emitter].name, " at ", world.time()));
            expect_agreement(by_emitter[emitter], expected[emitter]);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Files, QuarksOracle,
                         testing::Values("shapes", "behaviours", "sub-emitters", "timing", "children", "drawing"));

}  // namespace
}  // namespace brazier::test
