#include "effect/reference.h"
#include "formats/load/load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kTwiceAsLarge = R"("matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,5,0,1],)";

std::string constant(double value) { return concat(R"({"type": "ConstantValue", "value": )", value, "}"); }

/// One burst of 2,000 from a grid of one point, along +Z at speed 3. A later key replaces an earlier one.
CompiledEffect import(std::string_view system, std::string_view node = "") {
    return load_effect_text(
        concat(R"({"object": {"type": "ParticleEmitter", "name": "Sparks", )", node, R"("ps": {"looping": false,
        "shape": {"type": "grid", "width": 0, "height": 0}, "startLife": )",
               constant(2), R"(, "startSpeed": )", constant(3), R"(, "startSize": )", constant(0.5),
               R"(, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 0.5, "b": 0, "a": 1}},
        "emissionBursts": [{"time": 0, "count": 2000, "cycle": 5, "probability": 10}], )",
               system, "}}}"),
        "export.json");
}

/// `time` counts the step that gives birth, as three.quarks does.
std::vector<Particle> at(double time, std::string_view system, std::string_view node = "") {
    return reference_particles(import(system, node), {}, std::max(time - (1.0 / 60), 0.0));
}

template <class Measure>
double mean(const std::vector<Particle>& particles, Measure measure) {
    double sum = 0;
    for (const Particle& particle : particles) sum += measure(to_glm(particle.position));
    return sum / static_cast<double>(particles.size());
}

TEST(Quarks, ABurstFiresOnceAlongZ) {
    const auto particles = at(1, "");
    ASSERT_EQ(particles.size(), 2000U);
    EXPECT_LT(glm::distance(to_glm(particles[0].position), vec3(0, 0, 3)), 1e-5);
    EXPECT_TRUE(import("").info.display_space);
    EXPECT_TRUE(import("").info.warnings.empty());
}

TEST(Quarks, ScaleSparesTheSpeedOnlyInWorldSpace) {
    const Particle local = at(1, "", kTwiceAsLarge).at(0);
    const Particle world = at(1, R"("worldSpace": true)", kTwiceAsLarge).at(0);
    EXPECT_LT(glm::distance(to_glm(local.position), vec3(0, 5, 6)), 1e-4);
    EXPECT_LT(glm::distance(to_glm(world.position), vec3(0, 5, 3)), 1e-4);
    EXPECT_EQ(local.size.x, 1);
    EXPECT_EQ(world.size.x, 1);
}

TEST(Quarks, ShapesKeepTheirDistributions) {
    const auto length = [](vec3 place) { return glm::length(place); };
    EXPECT_NEAR(mean(at(0, R"("shape": {"type": "sphere", "radius": 4}, "startSpeed": 0)"), length), 2, 0.08);
    EXPECT_NEAR(mean(at(1, R"("shape": {"type": "point"})"), length), 3 * 0.75, 0.05);
    EXPECT_NEAR(mean(at(0, R"("shape": {"type": "hemisphere", "radius": 4, "thickness": 0})"),
                     [](vec3 place) { return place.z; }),
                2, 0.08);
    // The mean of 3 r sin(r / 10) for r uniform over a disc.
    EXPECT_NEAR(mean(at(1, R"("shape": {"type": "cone", "radius": 0, "angle": 0.1})"),
                     [](vec3 place) { return std::hypot(place.x, place.y); }),
                0.15, 0.006);
    const auto quarter = at(
        0, R"("shape": {"type": "circle", "radius": 1, "thickness": 0, "arc": 1.5707963, "mode": 3}, "startSpeed": 0)");
    EXPECT_NEAR(mean(quarter, [](vec3 place) { return place.y; }), 4 / kTurn, 1e-3);
}

TEST(Quarks, BehavioursHaveTheirEffect) {
    const Particle particle = at(1, concat(R"("behaviors": [
        {"type": "SizeOverLife", "size": )",
                                           constant(9), R"(},
        {"type": "SizeOverLife", "size": {"type": "PiecewiseBezier", "functions": [{"start": 0, "function": {"p0": 0, "p1": 1, "p2": 1, "p3": 0}}]}},
        {"type": "ColorBySpeed", "speedRange": {"a": 1, "b": 5}, "color": {"type": "Gradient", "functions": [
            {"start": 0, "function": {"a": {"r": 1, "g": 1, "b": 1, "a": 1}, "b": {"r": 0, "g": 1, "b": 1, "a": 0}}}]}},
        {"type": "RotationOverLife", "angularVelocity": )",
                                           constant(kTurn / 4), R"(},
        {"type": "ApplyForce", "direction": [0, 2, 0], "magnitude": )",
                                           constant(3), R"(},
        {"type": "ForceOverLife", "x": )",
                                           constant(-2), "}]"))
                                  .at(0);
    EXPECT_LT(glm::distance(to_glm(particle.position), vec3(vec2(-1, 3) * (61.0F / 60), 3)), 1e-3);
    EXPECT_NEAR(particle.size.x, 0.375, 1e-3);
    EXPECT_LT(glm::distance(to_glm(particle.color), vec4(0.5, 0.5, 0, 0.5)), 1e-6);
    EXPECT_NEAR(particle.rotation, 88.5, 1e-2);
}

TEST(Quarks, ABezierPieceThatEndsBeforeItStartsIsSkipped) {
    const auto flat = [](double start, int height) {
        return concat(R"({"start": )", start, R"(, "function": {"p0": )", height, R"(, "p1": )", height, R"(, "p2": )",
                      height, R"(, "p3": )", height, "}}");
    };
    const std::string curve = concat(R"({"type": "PiecewiseBezier", "functions": [)", flat(0, 2), ", ", flat(0.12, 4),
                                     ", ", flat(0.11, 6), "]}");
    EXPECT_EQ(at(1, concat(R"("behaviors": [{"type": "SizeOverLife", "size": )", curve, "}]")).at(0).size.x, 3);
}

TEST(Quarks, ASpeedLimitCarriesAsFarAsItsSteps) {
    double speed = 3;
    double place = 0;
    for (int step = 0; step < 90; ++step) place += (speed -= 20 * 0.3 / 60 * (speed - 1)) / 60;
    EXPECT_NEAR(
        at(1.5, concat(R"("behaviors": [{"type": "LimitSpeedOverLife", "dampen": 0.3, "speed": )", constant(1), "}]"))
            .at(0)
            .position.z,
        place, 1e-3);
}

TEST(Quarks, AWorldSpaceSubEmitterTakesItsParentsScaleAndNotItsOwn) {
    const CompiledEffect effect = import(
        R"("behaviors": [{"type": "EmitSubParticleSystem", "subParticleSystem": "child", "mode": 0}])",
        concat(kTwiceAsLarge, R"("children": [{"type": "ParticleEmitter", "uuid": "child", "scale": [5, 5, 5], "ps": {
            "onlyUsedByOther": true, "worldSpace": true, "shape": {"type": "point"}, "startLife": 1, "startSpeed": 0,
            "startSize": 0.25, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}}}}],)"));
    EXPECT_EQ(effect.model.emitters.at(1).size.constant(), 0.5);
}

CompiledEffect prefab(std::string_view timeline, bool world_space) {
    return load_effect_text(concat(R"({"animations": [{"uuid": "slide", "duration": 2, "tracks": [
        {"name": ".position", "times": [0, 2], "values": [1, 0, 0, 5, 0, 0]}]}],
        "object": {"type": "QuarksPrefab", "scale": [2, 2, 2], "animationData": [)",
                                   timeline, R"(], "children": [{"uuid": "arm", "position": [1, 0, 0], "children": [
        {"type": "ParticleEmitter", "uuid": "tip", "rotation": [1, 2, 3], "ps": {"worldSpace": )",
                                   world_space ? "true" : "false", R"(, "shape": {"type": "point"}, "startLife": 9,
        "startSpeed": 0, "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}},
        "emissionBursts": [{"time": 0.5, "count": 1}]}}]}]}})"),
                            "prefab.json");
}

TEST(Quarks, ATimelineStartsEndsAndRestartsAnEmitter) {
    const CompiledEffect effect = prefab(R"({"type": "ps", "targetUUID": "tip", "startTime": 1, "duration": 2},
        {"type": "ps", "targetUUID": "tip", "startTime": 5, "duration": 1})",
                                         false);
    EXPECT_TRUE(effect.info.warnings.empty());
    for (const auto& [time, count] : {std::pair(1.4, 0U), {1.6, 1U}, {5.4, 2U}, {9.0, 3U}})
        EXPECT_EQ(reference_particles(effect, {}, time).size(), count) << time;
}

TEST(Quarks, AClipCarriesLocalParticlesAndLeavesTheWorldsBehind) {
    constexpr std::string_view kSlide =
        R"({"type": "three", "targetUUID": "arm", "clipUUID": "slide", "startTime": 0, "duration": 2})";
    const auto place = [&](bool world_space) {
        return to_glm(reference_particles(prefab(kSlide, world_space), {}, 1).at(0).position);
    };
    EXPECT_LT(glm::distance(place(false), vec3(6, 0, 0)), 1e-3);
    EXPECT_LT(glm::distance(place(true), vec3(4 + (4.0 / 60), 0, 0)), 1e-3);  // Its clock is short of 0.5 at step 30.
}

TEST(Quarks, WhatIsLeftOutIsNamedWithItsEmitter) {
    const auto warnings =
        import(R"("behaviors": [{"type": "Levitate"}, {"type": "EmitSubParticleSystem", "subParticleSystem": "gone"}])")
            .info.warnings;
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(mentions(warnings[0], R"(emitter 0 "Sparks": the behaviour "Levitate")"));
    EXPECT_TRUE(mentions(warnings[1], R"(emitter 0 "Sparks": its sub-emitter is not in the file)"));
}

TEST(Quarks, AMisspeltKeyGetsItsLineAndASuggestion) {
    EXPECT_TRUE(mentions(import(R"("worldspace": true)").info.warnings.at(0),
                         R"(a key is passed over: export.json:3:102 has "worldspace"; did you mean "worldSpace"?)"));
    EXPECT_TRUE(
        mentions(import(R"("duration": 1)", R"("matirx": [],)").info.warnings.at(0), R"(did you mean "matrix"?)"));
    EXPECT_TRUE(mentions(import(R"("shape": {"type": "cone", "radus": 2})").info.warnings.at(0), R"(has "radus")"));
    EXPECT_TRUE(import(R"("worldSpace": true, "worldspace": true)").info.warnings.empty());
    EXPECT_TRUE(mentions(
        refusal(ErrorCode::BadFile, [] { import(R"("behaviors": [{"type": "ColorOverLife", "colour": {}}])"); }),
        R"(has "colour"; did you mean "color"?)"));
    EXPECT_TRUE(import(R"("fromALaterRelease": true)").info.warnings.empty());
}

TEST(Quarks, OnlyAnImageThatIsNotThereIsDoneWithout) {
    const std::string png = read_file("tests/data/scenes/checks.png");
    temporary_file("exports/half.png", png.substr(0, png.size() / 2));
    const auto check = [](std::string_view url) {
        return check_effect(
            temporary_file("exports/fx.json", concat(R"({"images": [{"uuid": "i", "url": ")", url, R"("}],
            "textures": [{"uuid": "t", "image": "i"}], "object": {"type": "ParticleEmitter", "ps": {"texture": "t",
            "shape": {"type": "point"}, "startLife": 1, "startSpeed": 1, "startSize": 1,
            "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}}}}})")));
    };
    for (const char* url : {"absent.png", "", "data:,", "https://example.com/a.png"})
        EXPECT_TRUE(mentions(check(url).warnings.at(0), "its sprites are plain"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { check("half.png"); }), "the PNG is damaged"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { check("../a.png"); }), "outside the asset folder"));
}

TEST(Quarks, ABadExportIsRefusedAtItsField) {
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadFile, [] { import(R"("shape": {"type": "blob"})"); }), "object.ps.shape.type"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [] { import(R"("startLife": null)"); }),
                         "object.ps.startLife: this is missing"));
}

}  // namespace
}  // namespace brazier::test
