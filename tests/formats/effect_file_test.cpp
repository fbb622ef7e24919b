#include <brazier/gltf.hpp>
#include <set>

#include "formats/load/load.h"
#include "io/files/disk.h"
#include "io/json/json.h"
#include "support/support.h"

namespace brazier::test {
namespace {

std::string refusal_of(const std::string& text) {
    return refusal(ErrorCode::BadFile, [&] { load_effect_text(text, "fx.json"); });
}

TEST(EffectFile, AnErrorNamesFileLineFieldAndCause) {
    EXPECT_EQ(refusal_of(effect_file("\n{\n  \"lfe\": 2}")),
              R"(fx.json:3:10: emitters[0].lfe: there is no such field here; did you mean "life"?)");
    EXPECT_EQ(refusal_of(effect_file("{}, {\"motion\": {\n\"speed\": \"t\"}}")),
              "fx.json:2:10: emitters[1].motion.speed: this is fixed at birth, so it cannot depend on t or age");
}

TEST(EffectFile, BadFieldsAreRefused) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases = {
        {R"({"life": -1})", "life: a life must be from 0"},
        {R"({"life": true})", "life: this must be a number, not true"},
        {R"({"life": null})", "fx.json:1:66: emitters[0].life: this cannot be null"},
        {R"({"size": {"ease": "linear", "to": [1, null]}})", "emitters[0].size.to[1]: this cannot be null"},
        {R"({"sprite": {"cutoff": 1.000002}})", "at most 1, not 1.000002"},
        {R"({"size": {"curve": [[0.5000011, 0], [0.5, 1]]}})", "0.5 comes after 0.500001"},
        {R"({"emit": {"bursts": [{"count": 1, "repeat": 1000001}]}})", "at most 1000000, not 1000001"},
        {R"({"size": [1, 2, 3]})", "size: a range must be [least, most]"},
        {R"({"size": 1e30})", "size: this must be at most"},
        {R"({"size": "2 *"})", "at its end"},
        {R"({"size": "agee"})", R"(did you mean "age"?)"},
        {R"j({"size": "min(1)"})j", "min takes 2 values, not 1"},
        {R"({"size": "1 / 0"})", "divides by zero"},
        {R"({"size": "clock"})", "clock grows without end"},
        {R"({"size": {"curve": [[1, 0], [0, 1]]}})", "curve[1][0]: keys must be in order"},
        {R"({"size": {"ease": "quadout"}})", R"(did you mean "quadOut"?)"},
        {R"({"color": "#12345"})", "is not a colour"},
        {R"({"color": "red"})", "is no colour parameter"},
        {R"({"shape": {"type": "spere"}})", R"(did you mean "sphere"?)"},
        {R"({"shape": {"type": "box", "radius": 1}})", "shape.radius: there is no such field"},
        {R"({"shape": {"type": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [2, 0, 0]]}})", "area is zero"},
        {R"({"emit": {"rate": -3}})", "emit.rate: this cannot be negative"},
        {R"({"emit": {"rate": 1e9}, "life": 9})", "emit: this keeps"},
        {R"({"emit": {"count": 3}, "life": "random ^ 2"})", "with a fixed count, life must be"},
        {R"({"emit": {"bursts": [{}]}})", "bursts[0].count: this is missing"},
        {R"({"emit": {"loop": true, "bursts": [{"count": 1, "time": 2}]}})", "raise emit.duration"},
        {R"j({"spin": "sin(t * random)"})j", "spin: this is summed over a life"},
        {R"({"triggers": [{"emitter": "nobody", "on": "death"}]})", "triggers[0].emitter"},
        {R"({"triggers": [{"emitter": 1, "on": "collision"}]}, {})", "nothing to collide with"},
        {R"({"sprite": {"texture": "none.png"}})", "sprite.texture: none.png: there is no such file"},
        {R"({"variables": {"t": 1}})", "already has a meaning"},
    };
    for (const auto& [emitter, cause] : cases) EXPECT_TRUE(mentions(refusal_of(effect_file(emitter)), cause));
    EXPECT_TRUE(mentions(refusal_of(R"({"format": "brazier-effect", "version": 2})"), "needs a newer Brazier"));
    EXPECT_TRUE(mentions(refusal_of("[]"), "neither an effect file"));
    EXPECT_TRUE(mentions(refusal_of(" "), "empty"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [] { load_effect("fier"); }), R"(did you mean "fire"?)"));
}

TEST(EffectFile, WhatWouldTakeForeverIsRefused) {
    EXPECT_TRUE(mentions(refusal_of(std::string(100'000, '[')), "nested more than"));
    EXPECT_TRUE(mentions(refusal_of(effect_file(concat(R"({"size": ")", std::string(100'000, '('), R"("})"))),
                         "nested more than"));
    std::string doubling = R"("v0": "t")";
    for (int level = 1; level < 60; ++level)
        doubling += concat(R"(, "v)", level, R"(": "v)", level - 1, " * v", level - 1, "\"");
    EXPECT_TRUE(mentions(refusal_of(effect_file(concat(R"({"variables": {)", doubling, "}}"))), "more than 512 terms"));
}

TEST(EffectFile, EveryTruncationIsRefused) {
    const std::string whole = read_file("library/fire.json");
    for (std::size_t kept = 0; kept <= whole.rfind('}'); ++kept)
        EXPECT_TRUE(mentions(refusal_of(whole.substr(0, kept)), "fx.json"));
}

TEST(EffectFile, ReadsAsPeopleSaveIt) {
    const std::string text =
        "/* a */ {\"format\": \"brazier-effect\", // b\r\n \"version\": 1.0, \"name\": \"a // b, ]\", \"emitters\": "
        "[{\"color\": \"#FFf\",},],}";
    std::string utf16 = "\xff\xfe";
    for (const char c : text) utf16 += {c, '\0'};
    for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, utf16})
        EXPECT_EQ(load_effect_text(bytes, "fx").info.name, "a // b, ]");
}

TEST(EffectFile, FloatNoiseJustPastALimitCountsAsTheLimit) {
    const std::string file = effect_file(R"({"emit": {"delay": -1e-8, "bursts": [{"count": 1, "probability": 1.0000001,
        "repeat": 2.9999999, "interval": 0.000099999997}]}, "size": {"bezier": [[0.30000001, 0, 0, 0, 0], [0.3, 1, 1, 1, 1]]}})");
    const Emission emission = load_effect_text(file, "fx").model.emitters[0].emission;
    EXPECT_EQ(emission.delay, 0);
    EXPECT_EQ(emission.bursts[0].probability, 1);
    EXPECT_EQ(emission.bursts[0].repeat, 3U);
    EXPECT_EQ(emission.bursts[0].interval.value().low, 1e-4);
}

TEST(EffectFile, FindsTexturesBesideItself) {
    const std::string image =
        temporary_file("my art/é.png", encode_png({.width = 1, .height = 1, .rgba = {1, 2, 3, 4}}));
    const std::string file = temporary_file("fx.json", effect_file(R"({"sprite": {"texture": "my art\\é.png"}})"));
    EXPECT_EQ(check_effect(file).files, (std::vector{file, image}));
}

TEST(Files, EveryMisspeltKeyGetsItsLineAndASuggestion) {
    std::set<std::string> tried;
    for (const char* path : {"tests/data/everything.json", "tests/data/simulated.json", "tests/data/layered.json",
                             "tests/data/scenes/everything.json", "tests/data/scenes/crowd.json"}) {
        const std::string text = read_file(path);
        const std::string schema =
            read_file(kind_of(path) == InputKind::SceneFile ? "schema/scene.schema.json" : "schema/effect.schema.json");
        for (std::size_t end = 0; (end = text.find("\":", end + 1)) != std::string::npos;) {
            const std::size_t start = text.rfind('"', end - 1) + 1;
            const std::string key = text.substr(start, end - start);
            const bool is_a_name = schema.find(concat("\"", key, "\": {")) == std::string::npos;
            if (is_a_name || key.size() < 3 || !tried.insert(path + key).second) continue;
            const std::string misspelt = std::string(text).insert(end, "x");
            const Host host{
                .read_file =
                    [&](std::string_view wanted) { return wanted == path ? misspelt : read_from_disk(wanted); },
                .asset_folder = "tests"};
            const std::string message = refusal(ErrorCode::BadFile, [&] {
                if (schema.find("brazier-scene") == std::string::npos) static_cast<void>(check_effect(path, host));
                static_cast<void>(check_scene(path, {.model_loader = gltf_loader()}, host));
            });
            EXPECT_TRUE(mentions(message, concat(path, ":", 1 + std::ranges::count(text.substr(0, end), '\n'), ":")))
                << key;
            EXPECT_TRUE(mentions(message, "did you mean")) << key;
        }
    }
    EXPECT_GT(tried.size(), 200U);
}

// `./run test` checks that the schema accepts everything.json, and the reader accepts it below.
TEST(Schema, NamesNoFieldThatTheReaderLacks) {
    EXPECT_TRUE(uses_every_field({"tests/data/everything.json", "tests/data/simulated.json", "tests/data/tracks.json",
                                  "tests/data/layered.json"},
                                 "schema/effect.schema.json"));
    EXPECT_EQ(check_effect("tests/data/everything.json").emitters.size(), 10U);
}

TEST(Tracks, ABadOneIsRefusedAtItsField) {
    const auto cases = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"({"track": {"keys": [{"time": 2}, {"time": 1}]}})", "track.keys[1].time: keys must be in order"},
        {R"({"track": {"keys": [{"time": 1}], "repeat": 2}})", "track.repeat: this is longer than the track"},
        {R"({"track": {"keys": [{"time": 1}]}, "motion": {"wind": 1}})", "track: particles that ride a track cannot"},
        {R"({"life": "count"})", "life: a life cannot depend on count"},
    });
    for (const auto& refused : cases) {
        EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { load_effect_text(effect_file(refused.first), "fx"); }),
                             refused.second));
    }
}

TEST(EffectInfo, SaysWhenEachEmitterGivesBirthAndEnds) {
    const EffectInfo info = load_effect_text(effect_file(R"(
        {"emit": {"delay": 0.5, "bursts": [{"count": 3, "time": 0.25}]}, "life": 2, "triggers": [{"emitter": 2, "on": "death"}]},
        {"emit": {"rate": 9, "duration": 3, "loop": false}, "life": [0.5, 1]},
        {"emit": {"bursts": [{"count": 1}]}, "life": 0.5},
        {"emit": {"count": 4}})"),
                                             "fx")
                                .info;
    const auto times = [&info](std::size_t place) {
        const EmitterInfo& emitter = info.emitters[place];
        return vec3(emitter.first_birth, emitter.last_birth.value_or(-1), emitter.end.value_or(-1));
    };
    EXPECT_LT(glm::distance(times(0), vec3(0.75, 0.75, 2.75)), 0.1);
    EXPECT_LT(glm::distance(times(1), vec3(0, 3, 4)), 0.1);
    EXPECT_LT(glm::distance(times(2), vec3(0.75, 2.75, 3.25)), 0.1);
    EXPECT_EQ(times(3), vec3(0, -1, -1));
}

}  // namespace
}  // namespace brazier::test
