// Formulas on the GPU: after a month, and at their edges.
#include <map>

#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Formulas = OnGpu;

TEST_F(Formulas, ALifeGoesOnGrowingWithTime) {
    for (const char* emit : {R"("rate": 1)", R"("rate": 1, "prewarm": true)", R"("rate": 1}, "motion": {"wind": 1)"}) {
        const std::string file = effect_file(concat(R"({"life": "2 + bornAt / 100000", "emit": {)", emit, "}}"));
        const Effect effect = world.load_text(file);
        const Play play = world.play(effect, {.time = 999.25});
        const auto living_at = [&](double time) {
            std::map<double, std::uint32_t> ids;
            for (const Particle& particle : world.read_particles()) {
                const double born = std::round(time - particle.age);
                EXPECT_NEAR(particle.life, 2 + (born / 1e5), 1e-4) << emit << " at " << time;
                ids[born] = particle.id;
            }
            EXPECT_NEAR(static_cast<double>(ids.size()), 2 + (time / 1e5), 1) << emit << " at " << time;
            return ids;
        };
        const std::uint32_t earlier = living_at(999.25)[999];
        world.update(1);
        EXPECT_EQ(living_at(1000.25)[999], earlier) << emit;
        world.set_speed(play, 1000);
        world.update(99);
        living_at(100'000.25);
        world.pause(play);
        world.seek(play, 500'000.25);
        living_at(500'000.25);
        world.reload(effect, temporary_file("growing.json", file));
        living_at(500'000.25);
        world.stop(play);
        world.play(effect, {.time = 1'500'000.25});
        living_at(1'500'000.25);
        world.stop_all();
    }
}

TEST_F(Formulas, TimeGoesOnSmoothlyForThirtyDays) {
    // Each emitter has a particle for each `index`, born at the last whole second.
    using Truth = double (*)(double time, double born, double index);
    constexpr double kSpeed = 7.3F;
    const std::vector<std::pair<std::string_view, Truth>> cases = {
        {R"j("sin(time)")j", [](double t, double, double) { return std::sin(t); }},
        {R"j("cos(3 * bornAt + clock)")j", [](double t, double b, double) { return std::cos((3 * b) + t); }},
        {R"j("sin(time * speed + index)")j", [](double t, double, double i) { return std::sin((t * kSpeed) + i); }},
        {R"j("sin(time / speed)")j", [](double t, double, double) { return std::sin(t / kSpeed); }},
        {R"j("sin(time * (1 + index / 10))")j",
         [](double t, double, double i) { return std::sin(t * (1 + (i / 10))); }},
        {R"j("sin(5 * max(late, 0))")j",
         [](double t, double, double) { return std::sin(5 * std::max(t - 10.1, 0.0)); }},
        {R"j("sin(9 * abs(2000000 - time))")j",
         [](double t, double, double) { return std::sin(9 * std::abs(2e6 - t)); }},
        {R"j("fract(time * speed)")j", [](double t, double, double) { return std::fmod(t * kSpeed, 1); }},
        {R"j("mod(time, speed)")j", [](double t, double, double) { return std::fmod(t, kSpeed); }},
        {R"j("sin(mod(time, 86400))")j", [](double t, double, double) { return std::sin(std::fmod(t, 86400)); }},
        {R"j("mod(floor(time * 100), 7)")j",
         [](double t, double, double) { return std::fmod(std::round(t * 100), 7); }},
        {R"j("min(time * speed, 1e7) / 1e7")j",
         [](double t, double, double) { return std::min(t * kSpeed, 1e7) / 1e7; }},
        {R"j("time - bornAt")j", [](double t, double b, double) { return t - b; }},
        {R"j("step(bornAt + 0.27, time)")j", [](double t, double b, double) { return t - b > 0.265 ? 1.0 : 0.0; }},
        {R"j({"curve": [[2591999.2, 0], [2591999.3, 1]], "over": "time"})j",
         [](double t, double, double) { return std::clamp((t - 2591999.2) * 10, 0.0, 1.0); }},
    };
    std::string emitters;
    const auto add = [&emitters](std::string_view fields) {
        emitters += concat(emitters.empty() ? "" : ",", R"({"variables": {"late": "time - 10.1"}, "life": 0.9,
            "emit": {"loop": true, "bursts": [{"count": 3}]}, "size": "index", )",
                           fields, "}");
    };
    for (const auto& [value, truth] : cases) add(concat(R"("opacity": )", value));
    const std::string image = temporary_file("frames.png", encode_png({.width = 1, .height = 1, .rgba = {0, 0, 0, 0}}));
    add(concat(R"j("opacity": "noise(time * speed * 200)", "angle": "time * speed * 50",
        "shape": {"type": "circle", "thickness": 0, "along": "time * 0.37"},
        "sprite": {"texture": ")j",
               image, R"(", "flipbook": {"columns": 7, "frame": "time * 24"}})"));
    const std::string file = effect_file(emitters, R"("parameters": {"speed": 7.3},)");
    const Play play = world.play(world.load_text(file), {.seed = 0});

    for (const double time : {3.27, 3600.26, 86'400.51, 2'591'999.26, 2'591'999.27, 2'591'999.28}) {
        world.seek(play, time);
        const std::vector<Particle> particles = world.read_particles();
        ASSERT_EQ(particles.size(), 3 * (cases.size() + 1));
        for (const Particle& particle : particles) {
            if (particle.emitter < cases.size()) {
                const auto& [value, truth] = cases[particle.emitter];
                EXPECT_NEAR(particle.color.a, truth(time, std::floor(time), particle.size.x), 2e-4)
                    << value << " at " << time;
                continue;
            }
            EXPECT_NEAR(std::remainder(particle.rotation - (time * kSpeed * 50), 360), 0, 0.02) << time;
            EXPECT_NEAR(particle.frame, std::fmod(time * 24, 7), 1e-4) << time;
            EXPECT_NEAR(particle.position.x, std::cos(std::floor(time) * 0.37 * kTurn) / 2, 1e-4) << time;
        }
    }

    const std::string crowd = replaced(file, R"("loop": true, "bursts": [{"count": 3}])", R"("count": 3)");
    world.stop(play);
    world.play(world.load_text(crowd), {.seed = 0, .time = 2'591'999.27});
    const CompiledEffect compiled = load_effect_text(crowd, "", {Host{.asset_folder = "/"}});
    EXPECT_TRUE(same_particles(world.read_particles(), cpu_particles(compiled, 2'591'999.27), 1e-3F));
}

/// Of `x`. For a whole `x`, many of its parts fall on an edge.
std::string formula_with_edges(Dice& dice, const std::string& x) {
    const std::string n = concat(2 + dice.below(47));
    const std::string inner = replaced(
        dice.among({"X / N", "X * 0.1", "X * (1 / N) * N", "sqrt(X * X) / N", "log(pow(N, mod(X, 5))) / log(N)",
                    "pow(3, mod(X, 7))", "pow(mod(X, 5) - 2, mod(X, 4))", "N / (mod(X, 3) - 1)", "mod(X, N)",
                    "min(exp(X) * exp(X), 1e9) / 1e8", "exp(log(mod(X, 4) + 1))", "(X - 50) / N"}),
        "N", n);
    const std::string outer = dice.among(
        {"floor(Y)", "floor(fract(Y) * 4)", "floor(mod(Y, 3))", "step(3, Y)", "step(0, Y - 2)", "step(Y, 1)"});
    return replaced(replaced(outer, "Y", inner), "X", x);
}

TEST_F(Formulas, TheCpuAndTheGpuGiveOneAnswer) {
    constexpr std::uint32_t kFormulas = 24;
    for (std::uint32_t seed = 0; seed < seeds(4); ++seed) {
        Dice dice(seed);
        // The CPU reads a count, to make room, and the GPU reads the same formula as a size.
        std::string counts =
            R"j({"emit": {"bursts": [{"count": "floor(log(x) / log(10))"}]}, "size": "floor(log(x) / log(10))"})j";
        std::string sizes =
            R"j({"emit": {"bursts": [{"count": 99}]}, "size": {"curve": [[0.7, 0], [0.7, 1]], "over": "index / 10"}})j";
        for (std::uint32_t number = 0; number < kFormulas; ++number) {
            const std::string count = concat("\"clamp(", formula_with_edges(dice, "x"), ", 0, 30)\"");
            counts += concat(R"(, {"emit": {"bursts": [{"count": )", count, R"(}]}, "size": )", count, "}");
            sizes += concat(R"(, {"emit": {"bursts": [{"count": 99}]}, "size": ")", formula_with_edges(dice, "index"),
                            "\"}");
        }

        const std::string by_index = effect_file(sizes);
        const Play indexed = world.play(world.load_text(by_index), {.seed = 0});
        EXPECT_TRUE(same_particles(world.read_particles(), cpu_particles(load_effect_text(by_index, ""), 0), 0))
            << "seed " << seed;
        world.stop(indexed);

        const Effect effect = load(counts, R"("parameters": {"x": {"default": 100, "min": 1, "max": 1000}},)");
        const auto whole = static_cast<float>(seed == 0 ? 100 : 2 + dice.below(98));
        float value = whole;
        for (int floats_below = 0; floats_below < 16; ++floats_below, value = std::nextafter(value, 0.0F)) {
            const Play play = world.play(effect, {}, std::array{Parameter{.name = "x", .value = value}});
            std::vector<float> alive(kFormulas + 1);
            const std::vector<Particle> particles = world.read_particles();
            for (const Particle& particle : particles) ++alive[particle.emitter];
            for (const Particle& particle : particles)
                ASSERT_EQ(particle.size.x, alive[particle.emitter])
                    << "seed " << seed << ", emitter " << particle.emitter;
            if (value == 100) {
                EXPECT_EQ(alive[0], 2);
            }
            world.stop(play);
        }
    }
}

}  // namespace
}  // namespace brazier::test
