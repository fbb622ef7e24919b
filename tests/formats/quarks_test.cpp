#include <algorithm>
#include <glm/packing.hpp>
#include <numbers>

#include "formats/load/load.h"
#include "io/json/json.h"
#include "support/cpu_particles.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kTwiceAsLarge = R"("matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,5,0,1],)";

std::string constant(double value) { return concat(R"({"type": "ConstantValue", "value": )", value, "}"); }

/// One burst of 2,000 from a grid of one point, along +Z at speed 3. A later key replaces an earlier one.
CompiledEffect import(std::string_view system, std::string_view node = "", std::string_view top = "") {
    return load_effect_text(
        concat("{", top, R"("object": {"type": "ParticleEmitter", "name": "Sparks", )", node,
               R"("ps": {"looping": false,
        "shape": {"type": "grid", "width": 0, "height": 0}, "startLife": )",
               constant(2), R"(, "startSpeed": )", constant(3), R"(, "startSize": )", constant(0.5),
               R"(, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 0.5, "b": 0, "a": 1}},
        "emissionBursts": [{"time": 0, "count": 2000, "cycle": 5, "probability": 10}], )",
               system, "}}}"),
        "export.json");
}

/// `time` counts the step that gives birth, as three.quarks does.
std::vector<Particle> at(double time, std::string_view system, std::string_view node = "") {
    return cpu_particles(import(system, node), std::max(time - (1.0 / 60), 0.0));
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
        EXPECT_EQ(cpu_particles(effect, time).size(), count) << time;
}

TEST(Quarks, AClipCarriesLocalParticlesAndLeavesTheWorldsBehind) {
    constexpr std::string_view kSlide =
        R"({"type": "three", "targetUUID": "arm", "clipUUID": "slide", "startTime": 0, "duration": 2})";
    const auto place = [&](bool world_space) {
        return to_glm(cpu_particles(prefab(kSlide, world_space), 1).at(0).position);
    };
    EXPECT_LT(glm::distance(place(false), vec3(6, 0, 0)), 1e-3);
    EXPECT_LT(glm::distance(place(true), vec3(4 + (4.0 / 60), 0, 0)), 1e-3);  // Its clock is short of 0.5 at step 30.
}

/// One local particle at rest on "tip", which stands at (1, 0, 0) on "arm". The clip plays on that from 1 s, for
/// `seconds`.
CompiledEffect with_clip(std::string_view clip, double seconds = 2, std::string_view system = "") {
    return load_effect_text(
        concat(R"({"animations": [{"uuid": "clip", )", clip, R"(}], "object": {"type": "QuarksPrefab",
        "animationData": [{"type": "three", "targetUUID": "arm", "clipUUID": "clip", "startTime": 1, "loop": true,
        "duration": )",
               seconds, R"(}], "children": [{"uuid": "arm", "children": [{"type": "ParticleEmitter", "name": "tip",
        "position": [1, 0, 0], "ps": {"looping": false, "shape": {"type": "point"}, "startLife": 1e9, "startSpeed": 0,
        "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}},
        "emissionBursts": [{"time": 0, "count": 1}], )",
               system, "}}]}]}}"),
        "prefab.json");
}

TEST(Quarks, EveryKindOfTrackMovesAnEmitter) {
    struct Case {
        std::string_view track;
        double time;
        vec3 place;
        float size;
    };
    const auto cases = std::to_array<Case>({
        {R"("name": ".quaternion", "times": [0, 2], "values": [0,0,0,1, 0,0,0.70711,0.70711])",
         2,
         {0.7071, 0.7071, 0},
         1},
        {R"("name": ".rotation[y]", "times": [0, 2], "values": [0, 12.56637])", 2.25, {0, 0, -1}, 1},
        {R"("name": ".scale", "times": [0, 2], "values": [0,0,0, 4,4,4])", 2.5, {3, 0, 0}, 3},
        {R"("name": ".scale", "times": [0, 2], "values": [0,0,0, 4,4,4])", 0.5, {1, 0, 0}, 1},  // Before its start.
        {R"("name": ".scale[x]", "times": [0, 2], "values": [1, -3])", 9, {-3, 0, 0}, 3},
        {R"("name": "tip.position", "times": [0, 1, 2], "values": [0,1,0, 0,2,0, 0,9,0], "interpolation": 2300)",
         2.9,
         {0, 2, 0},
         1},
        {R"("name": ".position[z]", "times": [0, 2], "values": [0, 32], "interpolation": 2302)", 1.5, {1, 0, 4.25}, 1},
        {R"("name": ".position[z]", "times": [0, 2], "values": [0, 0], "interpolation": 2303,
            "settings": {"outTangents": [0.5, 4, 0, 0], "inTangents": [0, 0, 1.5, 4]})",
         2,
         {1, 0, 3},
         1},
        {R"("name": ".position", "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [0, 4, 0]}])",
         2,
         {1, 2, 0},
         1},
        {R"("name": "tip.visible", "times": [0, 1, 2], "values": [true, false, true])", 2.5, {1, 0, 0}, 0},
        {R"("name": ".material.opacity", "times": [0, 2], "values": [1, 0])", 2, {1, 0, 0}, 1},
    });
    for (const auto& [track, time, place, size] : cases) {
        const CompiledEffect effect = with_clip(concat(R"("tracks": [{)", track, "}]"));
        EXPECT_TRUE(effect.info.warnings.empty()) << track;
        const Particle particle = cpu_particles(effect, time).at(0);
        EXPECT_LT(glm::distance(to_glm(particle.position), place), 5e-3) << track;
        EXPECT_NEAR(particle.size.x, size, 5e-3) << track;
        const Box bounds = effect.info.emitters[0].bounds.value();
        EXPECT_EQ(glm::clamp(place, to_glm(bounds.min), to_glm(bounds.max)), place) << track;
    }
}

TEST(Quarks, AClipThatLoopsForHoursTakesFewKeysAndGivesBirthsByDistance) {
    constexpr std::string_view kCircle =
        R"("fps": 30, "tracks": [{"name": ".rotation[z]", "times": [0, 60], "values": [0, 6.2831853]}])";
    const CompiledEffect effect = with_clip(kCircle, 10'000.5);
    EXPECT_LT(effect.model.emitters[0].track->keys.size(), 200U);
    EXPECT_LT(glm::distance(to_glm(cpu_particles(effect, 9002).at(0).position), vec3(-1, 0, 0)), 5e-3);
    EXPECT_LT(glm::distance(to_glm(cpu_particles(effect, 20'000).at(0).position), vec3(0, 1, 0)), 5e-3);

    const CompiledEffect laying = with_clip(kCircle, 5, R"("looping": true, "worldSpace": true, "emissionBursts": [],
        "startLife": 20, "emissionOverDistance": 10)");
    EXPECT_TRUE(laying.info.warnings.empty());
    EXPECT_EQ(cpu_particles(laying, 1).size(), 0U);
    EXPECT_EQ(cpu_particles(laying, 9).size(), 157U);  // Two and a half turns.
}

TEST(Quarks, ShearIsKept) {
    const CompiledEffect effect =
        load_effect_text(R"({"object": {"scale": [4, 1, 1], "children": [{"type": "ParticleEmitter",
        "rotation": [0, 0.7853982, 0], "ps": {"shape": {"type": "grid", "width": 2, "height": 0, "column": 1}, "startLife": 2,
        "startSpeed": 3, "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}},
        "emissionBursts": [{"time": 0, "count": 1}]}}]}})",
                         "export.json");
    // From (-1, 0, 3) in its own axes.
    const vec3 place = to_glm(cpu_particles(effect, 59.0 / 60).at(0).position);
    EXPECT_LT(glm::distance(place, vec3(8, 0, 4) / std::numbers::sqrt2_v<float>), 1e-4);
}

/// For each pair of 1, the position, the UV and the normal, the mean of their product over the surface, but first its
/// area. Then three means whose signs tell the triangles' fronts from their backs.
std::vector<double> moments_of(const std::vector<CornerRecord>& mesh) {
    const auto in_three_axes = [](vec3 v) { return vec3(v.x, -v.z, v.y); };
    std::vector<double> sums(48);
    for (std::size_t first = 0; first < mesh.size(); first += 3) {
        std::array<vec3, 9> parts{};  // Each has its value at the three corners.
        for (int corner = 0; corner < 3; ++corner) {
            const CornerRecord& record = mesh[first + corner];
            const vec3 p = in_three_axes(record.position);
            const vec3 n = glm::normalize(in_three_axes(glm::unpackSnorm4x8(record.normal)));
            const std::array values = {1.0F, p.x, p.y, p.z, record.uv.x, 1 - record.uv.y, n.x, n.y, n.z};
            for (std::size_t part = 0; part < parts.size(); ++part) parts[part][corner] = values[part];
        }
        const vec3 origin = mesh[first].position;
        const vec3 area =
            in_three_axes(glm::cross(mesh[first + 1].position - origin, mesh[first + 2].position - origin)) / 2.0F;
        const auto total = [](vec3 part) { return part.x + part.y + part.z; };
        std::size_t at = 0;
        for (std::size_t a = 0; a < parts.size(); ++a) {
            for (std::size_t b = a; b < parts.size(); ++b)
                sums[at++] +=
                    glm::length(area) / 12 * (glm::dot(parts[a], parts[b]) + (total(parts[a]) * total(parts[b])));
        }
        for (int axis = 0; axis < 3; ++axis) sums[at++] += area[axis] * total(parts[1 + axis] + parts[6 + axis]) / 3;
    }
    for (double& sum : std::span(sums).subspan(1)) sum /= sums[0];
    return sums;
}

// three.js r188 wrote the geometries of all.json, and all.expected has the moments of its own triangles.
TEST(Quarks, EveryGeometryIsThreeJssAsAParticleAndAsASurface) {
    const std::string file = read_file("tests/data/quarks/geometry/all.json");
    LoadBudget load_budget;
    const Document oracle(read_file("tests/data/quarks/geometry/all.expected"), "all.expected", load_budget);
    ASSERT_EQ(oracle.root().keys().size(), 34U);
    for (const std::string_view name : oracle.root().keys()) {
        const CompiledEffect effect =
            load_effect_text(replaced(file, R"(eometry": "shapes")", concat(R"(eometry": ")", name, "\"")), "all.json");
        const Emitter& emitter = effect.model.emitters.at(0);
        EXPECT_TRUE(effect.info.warnings.empty()) << name;
        EXPECT_EQ(emitter.shape.triangles.size(), emitter.mesh.size() / 3) << name;
        const std::vector<Node> expected = oracle.root()[name].list(48, 48);
        const std::vector<double> moments = moments_of(emitter.mesh);
        for (std::size_t at = 0; at < expected.size(); ++at) {
            // Normals are kept in 8 bits.
            const double value = expected[at].number();
            EXPECT_NEAR(moments[at], value, at == 0 ? 1e-4 * value : 0.008 * (1 + std::abs(value)))
                << name << ", " << at;
        }
    }
}

CompiledEffect with_geometry(std::string_view geometry, int mode = 2) {
    return import(concat(R"("instancingGeometry": "g", "emissionBursts": [{"count": 1}], "renderMode": )", mode), "",
                  concat(R"("geometries": [{"uuid": "g", )", geometry, "}],"));
}

TEST(Quarks, OddGeometriesAreDrawnAsFarAsTheyCanBe) {
    const CompiledEffect dense =
        with_geometry(R"("type": "SphereGeometry", "widthSegments": 3000, "heightSegments": 4)");
    EXPECT_TRUE(mentions(dense.info.warnings.at(0), "fewer segments"));
    EXPECT_GT(dense.model.emitters[0].mesh.size(), 3U * 8192);

    const CompiledEffect billboard = with_geometry(R"("type": "OctahedronBufferGeometry")", 0);
    EXPECT_EQ(billboard.model.emitters[0].mesh.size(), 24U);
    for (const CornerRecord& corner : billboard.model.emitters[0].mesh) EXPECT_EQ(corner.position.z, 0);

    constexpr std::string_view kStrayIndex = R"("type": "BufferGeometry", "data": {"index": {"type": "Uint8Array",
        "array": [0, 257, 2, 0, 1, 9]}, "attributes": {"position": {"array": [null, 0, 0, "1", 0, 0, 0, 1, 0]}}})";
    EXPECT_EQ(with_geometry(kStrayIndex).model.emitters[0].mesh.size(), 3U);
    EXPECT_TRUE(mentions(with_geometry(R"("type": "BufferGeometry", "data": {"attributes": {}})").info.warnings.at(0),
                         "no triangles"));
    EXPECT_TRUE(mentions(with_geometry(R"("type": "TextGeometry")").info.warnings.at(0), R"("TextGeometry")"));
    EXPECT_TRUE(mentions(
        refusal(
            ErrorCode::BadFile,
            [] {
                with_geometry(
                    R"("type": "BufferGeometry", "data": {"attributes": {"position": {"isInterleavedBufferAttribute": true, "data": "gone"}}})");
            }),
        R"(there is no "gone" in geometries[0].data.interleavedBuffers)"));
}

TEST(Quarks, ValuesAreCoercedAsInJavaScript) {
    const auto expect_alike = [](std::string_view odd, std::string_view clean) {
        EXPECT_TRUE(import(odd).info.warnings.empty()) << odd;
        const auto few = [](std::string_view system) {
            return at(1.5, concat(R"("emissionBursts": [{"count": "5"}], )", system), kTwiceAsLarge);
        };
        EXPECT_GE(few(odd).size(), 5U);
        EXPECT_TRUE(same_particles(few(odd), few(clean), 0)) << odd;
    };
    expect_alike(R"("startSpeed": {"type": "IntervalValue", "a": " +1e0 ", "b": "2"})",
                 R"("startSpeed": {"type": "IntervalValue", "a": 1, "b": 2})");
    expect_alike(R"("startSpeed": {"type": "IntervalValue", "a": null, "b": true})",
                 R"("startSpeed": {"type": "IntervalValue", "a": "", "b": 1})");
    expect_alike(R"("worldSpace": 1, "looping": "true", "duration": "1", "renderMode": "4")",
                 R"("worldSpace": true, "looping": true)");
    expect_alike(R"("worldSpace": 0, "looping": null, "duration": null, "behaviors": [])", "");
    expect_alike(R"("startLife": 1e300, "duration": 1e30)", R"("startLife": 999000)");

    const CompiledEffect misleading = import(R"("looping": "false")");
    EXPECT_TRUE(misleading.model.emitters[0].emission.loop);
    EXPECT_TRUE(
        mentions(misleading.info.warnings.at(0), R"(object.ps.looping is the text "false", which counts as true)"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [] { import(R"("duration": "1,5")"); }),
                         R"(object.ps.duration: this must be a number, not "1,5")"));
    EXPECT_EQ(import("", R"("name": 7,)").info.emitters[0].name, "7");
    EXPECT_EQ(import("", concat(R"("name": ")", std::string(255, 'a'), "é\",")).info.emitters[0].name.size(), 255U);
}

TEST(Quarks, ADanglingReferenceIsNamed) {
    constexpr std::string_view kAssets = R"("materials": [{"uuid": "m", "map": "no texture"}, {"uuid": 5, "map": "t"}],
        "textures": [{"uuid": "t", "image": "no image"}], "geometries": [{"uuid": "g", "type": "ShapeGeometry", "shapes": ["no shape"]}],)";
    const auto cases = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"("material": "no material")", R"(material "no material")"},
        {R"("material": "m")", R"(texture "no texture")"},
        {R"("texture": "no texture")", R"(texture "no texture")"},
        {R"("material": 5)", R"(image "no image")"},
        {R"("instancingGeometry": "no geometry")", R"(geometry "no geometry")"},
        {R"("shape": {"type": "mesh_surface", "geometry": "no geometry"})", R"(geometry "no geometry")"},
        {R"("instancingGeometry": "g")", R"(shape "no shape")"},
    });
    for (const auto& [system, what] : cases)
        EXPECT_TRUE(
            mentions(import(system, "", kAssets).info.warnings.at(0), concat("its ", what, " is not in the file")));
    EXPECT_TRUE(
        mentions(prefab(R"({"type": "three", "targetUUID": "arm", "clipUUID": "gone"})", false).info.warnings.at(0),
                 R"(the clip "gone" is not in the file)"));
    EXPECT_TRUE(
        mentions(prefab(R"({"type": "three", "targetUUID": "gone", "clipUUID": "slide"})", false).info.warnings.at(0),
                 R"(the object "gone")"));
}

TEST(Quarks, ADataTextureIsDrawnAndConvertedAndAFlipbookHoldsItsLastFrame) {
    const std::string path = temporary_file("exports/data.json", R"({"textures": [{"uuid": "t", "image": "i"}],
        "images": [{"uuid": "i", "url": {"type": "Float32Array", "width": 2, "height": 1, "data": [1,0,0.2,1, 0,9,0,0.4]}}],
        "object": {"type": "ParticleEmitter", "ps": {"texture": "t", "uTileCount": 2, "shape": {"type": "point"},
        "startTileIndex": {"type": "IntervalValue", "a": 2, "b": 3}, "emissionBursts": [{"count": 1}],
        "startLife": 1, "startSpeed": 1, "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}}}}})");
    for (const CompiledEffect& effect : {load_effect(path), load_effect_text(convert_effect(path), path)}) {
        EXPECT_EQ(effect.model.emitters[0].sprite.texture->rgba,
                  (std::vector<std::uint8_t>{255, 0, 51, 255, 0, 255, 0, 102}));
        EXPECT_EQ(std::floor(cpu_particles(effect, 0.5).at(0).frame), 1);
    }
}

TEST(Quarks, EachBurstIsSpreadByItsOwnCountAndWaitsForTheOneBefore) {
    constexpr std::string_view kRings =
        R"("startSpeed": 0, "shape": {"type": "circle", "radius": 1, "thickness": 0, "mode": 3},
        "emissionBursts": [{"time": 0.5, "count": {"type": "IntervalValue", "a": 3, "b": 30}}, {"time": 0, "count": 7}])";
    EXPECT_TRUE(at(0.4, kRings).empty());
    EXPECT_TRUE(import(kRings).info.warnings.empty());
    const auto particles = at(1, kRings);
    EXPECT_GT(particles.size(), 10U);
    EXPECT_NEAR(mean(particles, [](vec3 place) { return place.x; }), 0, 1e-4);
    EXPECT_NEAR(mean(particles, [](vec3 place) { return place.y; }), 0, 1e-4);
}

TEST(Quarks, AShapesRandomSpeedIsDrawnForEachPlay) {
    const CompiledEffect effect = import(R"("startSpeed": 0, "emissionBursts": [{"time": 0.5, "count": 2}], "shape":
        {"type": "circle", "radius": 1, "thickness": 0, "mode": 1, "speed": {"type": "IntervalValue", "a": 0.2, "b": 0.8}})");
    std::vector<double> speeds;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const auto pair = cpu_particles(effect, 0.6, seed);
        EXPECT_EQ(to_glm(pair.at(0).position), to_glm(pair.at(1).position));
        speeds.push_back(std::atan2(pair[0].position.y, pair[0].position.x) / kTurn / (31.0 / 60));
    }
    EXPECT_NEAR(std::ranges::min(speeds), 0.24, 0.04);
    EXPECT_NEAR(std::ranges::max(speeds), 0.76, 0.04);
    EXPECT_TRUE(effect.info.warnings.empty());
}

TEST(Quarks, ASubEmitterThatBeginsItselfGoesAsDeepAsItCan) {
    const CompiledEffect effect = import(R"("emissionBursts": [{"count": 2}],
        "behaviors": [{"type": "EmitSubParticleSystem", "subParticleSystem": "own", "mode": 0}])",
                                         R"("uuid": "own",)");
    ASSERT_EQ(effect.info.emitters.size(), 4U);
    EXPECT_EQ(effect.info.emitters[3].peak_particles, 16U);
    EXPECT_TRUE(mentions(effect.info.warnings.at(0), "only 3 deep"));
}

TEST(Quarks, AnOrdinaryMeshShowsForAsLongAsTheEffect) {
    constexpr std::string_view kChildren = R"("children": [
        {"type": "Mesh", "geometry": "g", "material": "m", "position": [1, 2, 3], "scale": [2, 2, 2]},
        {"visible": false, "children": [{"type": "Mesh", "geometry": "g"}]}, {"type": "PointLight"}],)";
    constexpr std::string_view kAssets = R"("geometries": [{"uuid": "g", "type": "BoxGeometry"}],
        "materials": [{"uuid": "m", "type": "MeshBasicMaterial", "color": 65280}],)";
    const CompiledEffect effect = import(R"("emissionBursts": [{"count": 1}])", kChildren, kAssets);
    ASSERT_EQ(effect.model.emitters.size(), 2U);
    EXPECT_EQ(effect.model.emitters[1].mesh.size(), 36U);
    const Particle box = cpu_particles(effect, 1.9).at(1);
    EXPECT_EQ(to_glm(box.position), vec3(1, 2, 3));
    EXPECT_EQ(to_glm(box.color), vec4(0, 1, 0, 1));
    EXPECT_EQ(box.size.x, 2);
    EXPECT_NEAR(effect.info.duration.value(), 3, 0.1);
    EXPECT_TRUE(mentions(effect.info.warnings.at(0), R"("PointLight" are left out)"));
    EXPECT_EQ(cpu_particles(import(R"("emissionBursts": [], "looping": true)", kChildren, kAssets), 99).size(), 1U);
}

TEST(Quarks, AnOrdinaryMeshThatCannotBeDrawnCostsNoParticles) {
    const CompiledEffect effect = import(
        "", R"("children": [{"type": "Mesh", "geometry": "bad", "material": []}, {"type": "Mesh", "geometry": "dense"},
            {"type": "Mesh", "name": "third", "geometry": "dense"}],)",
        R"("geometries": [{"uuid": "bad", "type": "TubeGeometry"},
            {"uuid": "dense", "type": "TorusGeometry", "radialSegments": 65, "tubularSegments": 64}],)");
    EXPECT_EQ(effect.info.emitters.size(), 2U);
    EXPECT_TRUE(mentions(effect.info.warnings.at(0), "geometries[0].path"));
    EXPECT_TRUE(mentions(effect.info.warnings.at(1), R"(the object "third": it is left out)"));
}

TEST(Quarks, SpritesAndInstancedMeshesShowToo) {
    constexpr std::string_view kChildren = R"("children": [{"type": "Sprite", "material": "m", "scale": [3, 2, 1]},
        {"type": "InstancedMesh", "geometry": "g", "count": 2, "instanceColor": {"array": [1, 1, 1, 0, 0, 1]}, "instanceMatrix":
         {"array": [0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1,  2,0,0,0, 0,2,0,0, 0,0,2,0, 7,0,0,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}}],)";
    const CompiledEffect effect =
        import(R"("emissionBursts": [])", kChildren, R"("geometries": [{"uuid": "g", "type": "PlaneGeometry"}],
        "materials": [{"uuid": "m", "type": "SpriteMaterial", "rotation": 0.5235988, "opacity": 0.5}],)");
    EXPECT_TRUE(effect.info.warnings.empty());
    const Particle sprite = cpu_particles(effect, 1).at(0);
    EXPECT_EQ(vec3(sprite.size.x, sprite.size.y, sprite.color.a), vec3(3, 2, 0.5));
    EXPECT_NEAR(sprite.rotation, 30, 1e-3);
    EXPECT_EQ(effect.model.emitters.at(1).sprite.blend, BlendMode::Normal);
    const std::vector<CornerRecord>& corners = effect.model.emitters.at(2).mesh;
    ASSERT_EQ(corners.size(), 6U);
    EXPECT_EQ(corners[0].position, vec3(6, 0, 1));
    EXPECT_EQ(corners[0].color, 0xffff0000U);
}

TEST(Quarks, RenderOrdersKeepTheirRanks) {
    const auto child = [](double order) {
        return concat(R"({"type": "ParticleEmitter", "ps": {"shape": {"type": "point"}, "startLife": 1, "startSpeed": 1,
            "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1}}, "renderOrder": )",
                      order, "}}");
    };
    const CompiledEffect effect =
        import(R"("renderOrder": 999)", concat(R"("children": [)", child(100), ",", child(-0.1), "],"));
    std::vector<int> orders;
    orders.reserve(effect.model.emitters.size());
    for (const Emitter& emitter : effect.model.emitters) orders.push_back(emitter.sprite.order);
    EXPECT_EQ(orders, (std::vector{2, 1, -1}));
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
