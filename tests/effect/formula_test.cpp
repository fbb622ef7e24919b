// Formulas on the CPU: their edges, and the ranges that bounds are made from.
#include "formats/load/load.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// With the parameters `a` and `b`.
Expr formula_of(std::string_view text) {
    const std::string file = effect_file(concat(R"({"opacity": ")", text, "\"}"), R"("parameters": {"a": 0, "b": 0},)");
    return load_effect_text(file, "test").model.emitters[0].opacity;
}

TEST(Formula, RoundingDoesNotTakeAValueOffAnEdge) {
    const std::vector<std::tuple<std::string_view, float, float, double>> cases = {
        {"floor(log(a) / log(10))", 1000, 0, 3},
        {"floor(a * 10)", 0.7F, 0, 7},
        {"floor(a)", 1.9999F, 0, 1},
        {"fract(a * 10)", 0.7F, 0, 0},
        {"mod(a, b)", 0.9F, 0.3F, 0},
        {"mod(a, b)", 1000001, 3, 2},
        {"mod(a, b)", -1, 3, 2},
        {"mod(a, b)", 1, -3, -2},
        {"mod(a, b)", 5, 0, 0},
        {"step(0.7, a)", 0.7F, 0, 1},
        {"step(0, a - 0.7)", 0.7F, 0, 1},
        {"step(1e-9, a)", 0, 0, 0},
        {"a / b", 1, 0, 0},
        {"a ^ b", -2, 5, -32},
        {"a ^ b", -2, 2, 4},
        {"a ^ b", -2, 0.5F, 0},
        {"a ^ b", 0, 0.01F, 0},
        {"a ^ b", 0, -1, 0},
        {"a ^ b", 0, 0, 1},
        {"exp(a) * exp(a) - exp(b) * exp(b)", 70, 75, 0},
        {"1 / exp(a)", -200, 0, 0},
    };
    for (const auto& [text, a, b, expected] : cases) {
        const ParameterValues values{a, 0, 0, 0, b};
        EXPECT_EQ(evaluate(formula_of(text), {.parameters = values}), expected) << text << " of " << a << " and " << b;
    }
}

TEST(Formula, MayHaveNoBreakSpaces) { EXPECT_EQ(formula_of(R"(2\u00a0* \u00a03\u00a0)").constant(), 6); }

TEST(Formula, RangesHoldEveryValue) {
    const auto texts = {"mod(a, b)",  "mod(a, 3)", "a ^ b",    "a ^ 6", "a ^ -3",     "a ^ 0.5",
                        "step(a, b)", "fract(a)",  "floor(a)", "b / a", "sin(a * b)", "exp(20 * a) * exp(20 * b)"};
    for (const char* text : texts) {
        const Expr formula = formula_of(text);
        for (std::uint32_t seed = 0; seed < seeds(300); ++seed) {
            Dice dice(seed);
            const auto quarters = [&dice](std::uint32_t most) { return static_cast<float>(dice.below(most + 1)) / 4; };
            ParameterValues low{};
            ParameterValues high{};
            ParameterValues within{};
            for (const std::size_t channel : {0, 4}) {
                low[channel] = quarters(32) - 4;
                within[channel] = low[channel] + quarters(6);
                high[channel] = within[channel] + quarters(6);
            }
            const double value = evaluate(formula, {.parameters = within});
            const Interval values = range(formula, {.min_parameters = low, .max_parameters = high});
            ASSERT_TRUE(value >= values.low && value <= values.high) << text << ", seed " << seed;
            const Interval exact = range(formula, {.min_parameters = within, .max_parameters = within});
            ASSERT_TRUE(exact.low == value && exact.high == value) << text << ", seed " << seed;
        }
    }
}

TEST(Formula, BoundsHoldForAllTheTimeThatAnEmitterRuns) {
    const auto emitter = [](std::string_view fields) {
        return load_effect_text(effect_file(concat("{", fields, R"(, "size": 0})")), "test").info.emitters[0];
    };
    EXPECT_FALSE(emitter(R"("motion": {"offset": ["time / 1000", 0, 0]})").bounds);
    EXPECT_EQ(emitter(R"j("motion": {"offset": ["min(time, 5000)", 0, 0]})j").bounds.value().max.x, 5000);
    EXPECT_NEAR(emitter(R"("emit": {"bursts": [{"count": 1, "time": 2000}]}, "motion": {"offset": ["time", 0, 0]})")
                    .bounds.value()
                    .max.x,
                2001, 0.1);
    EXPECT_EQ(emitter(R"j("emit": {"rate": 1}, "life": "min(1 + time / 1000, 5)")j").peak_particles, 5U);
    EXPECT_EQ(emitter(R"("emit": {"rate": 1}, "life": "1 + time / 1000")").peak_particles, 2U);
    EXPECT_EQ(emitter(R"j("emit": {"rate": 1}, "life": "max(5 - bornAt / 100, 1)")j").peak_particles, 5U);
    EXPECT_EQ(emitter(R"j("emit": {"rate": 1, "prewarm": true}, "life": "max(5 - bornAt, 1)")j").peak_particles, 5U);
    EXPECT_EQ(emitter(R"j("emit": {"rate": 1, "prewarm": 3}, "life": "max(5 - bornAt, 1)")j").peak_particles, 8U);
}

}  // namespace
}  // namespace brazier::test
