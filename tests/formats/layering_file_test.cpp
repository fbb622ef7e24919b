// Reading layered looks, beams and swept trails, and the library's effects that are made of them.
#include <algorithm>
#include <filesystem>

#include "effect/noise_image.h"
#include "support/support.h"

namespace brazier::test {
namespace {

class LayeredFiles : public OnRuntime {
protected:
    std::string refusal_of(std::string_view emitter) {
        const std::string path = temporary_file("layered.json", effect_file(emitter));
        return refusal(ErrorCode::BadFile, [&] { static_cast<void>(world.load(path)); });
    }
};

TEST_F(LayeredFiles, ABadImageInAnySlotIsRefusedAsATextureIs) {
    temporary_file("good.png", read_file("tests/kept/checks.png"));
    temporary_file("damaged.png", read_file("tests/kept/checks.png").substr(0, 40));
    const auto slots = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"("layers": [{"texture": "@"}])", "layers[0].texture: "},
        {R"("warp": {"texture": "@"})", "warp.texture: "},
        {R"("flow": {"texture": "@"})", "flow.texture: "},
        {R"("erosion": {"texture": "@"})", "erosion.texture: "},
        {R"("texture": "good.png", "flipbook": {"motion": {"texture": "@"}})", "flipbook.motion.texture: "},
        {R"("normalMap": "@")", "normalMap: "},
        {R"("sixWay": {"positive": "@", "negative": "good.png"})", "sixWay.positive: "},
        {R"("sixWay": {"positive": "good.png", "negative": "@"})", "sixWay.negative: "},
    });
    for (const std::string_view image : {"missing.png", "damaged.png"}) {
        const std::string usual = refusal_of(concat(R"({"sprite": {"texture": ")", image, "\"}}"));
        const std::string cause = usual.substr(usual.find("sprite.texture: ") + 16);
        EXPECT_TRUE(mentions(cause, image));
        for (const auto& [fields, path] : slots)
            EXPECT_TRUE(mentions(refusal_of(concat(R"({"sprite": {)", replaced(std::string(fields), "@", image), "}}")),
                                 concat(path, cause)));
    }
}

TEST_F(LayeredFiles, WhatCannotWorkIsRefusedAtItsField) {
    const auto cases = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"({"sprite": {"polar": true}})", "sprite.polar: this needs a texture"},
        {R"({"sprite": {"fresnel": {}}})", "sprite.fresnel: this needs a mesh"},
        {R"({"sprite": {"layers": [{"wrap": "clamp", "pan": [1, 0]}]}})",
         "layers[0].pan: an image that pans must repeat"},
        {R"({"sprite": {"layers": [{}, {}, {}, {}, {}]}})", "sprite.layers: "},
        {R"({"sprite": {"ramp": [{"grey": 1}, {"grey": 0}]}})", "ramp[1].grey: stops must be in order"},
        {R"({"sprite": {"warp": {}, "distortion": 1}})", "sprite.distortion: this cannot go with layers"},
        {R"({"sprite": {"erosion": {}, "dissolveGlow": 1}})", "edgeBrightness"},
        {R"({"trail": {"sprite": {"fresnel": {}}}})", "trail.sprite.fresnel: this needs a mesh"},
        {R"({"beam": {}, "mesh": {"type": "box"}})", "mesh: a beam cannot have this"},
        {R"({"beam": {"branches": 2}})", "beam.branches: branches need some jitter"},
        {R"({"sweep": {"to": [0, 0, 0]}})", "sweep: the two ends must differ"},
        {R"({"sweep": {}, "emit": {"count": 3}})", "emit.count: a sweep needs a rate"},
        {R"({"sweep": {}, "emit": {"perMetre": 3}})", "emit.perMetre: a sweep needs a rate"},
        {R"({"sweep": {}, "space": "local"})", "space: a sweep is left behind"},
        {R"({"beam": {}, "spin": 3})", "spin: a beam cannot have this"},
        {R"({"text": {"string": "a"}, "coreColor": "#fff"})", "coreColor: a text cannot have this"},
        {R"({"sprite": {"flow": {}}})", "sprite.flow: this carries other images along"},
        {R"({"sprite": {"decal": {}, "lit": true}})", "sprite.decal: a decal cannot be lit"},
        {R"({"sprite": {"decal": {}, "facing": "camera"}})", "sprite.facing: a decal's facing must be"},
        {R"({"sprite": {"decal": {}}, "mesh": {"type": "box"}})", "sprite.decal: only a plain sprite"},
        {R"({"text": {"string": "naïve"}})", "text.string: the font has no \"ï\""},
        {R"({"text": {"string": "XP", "number": 1}})", "text.string: this must have one \"#\""},
        {R"({"text": {"string": " "}})", "text.string: this has nothing to show"},
        {R"({"text": {"string": "a", "characters": "a"}})", "text.characters: a font of your own needs both"},
        {R"({"shape": {"type": "path", "points": [[1, 0, 0], [1, 0, 0]]}})", "shape.points: a path needs two points"},
        {R"({"size": "u"})", "of a mesh or a beam can depend on u or v"},
        {R"({"beam": {}, "sprite": {"dissolve": "u"}})", "of a mesh or a beam can depend on u or v"},
    });
    for (const auto& [emitter, message] : cases) EXPECT_TRUE(mentions(refusal_of(emitter), message));
}

TEST_F(LayeredFiles, OneMistakeGivesOneMessage) {
    EXPECT_EQ(std::ranges::count(refusal_of(R"({"text": {"string": "#", "number": "nonsense"}})"), '\n'), 0);
    const std::string message =
        refusal(ErrorCode::BadFile, [&] { static_cast<void>(load("", R"("include": {"effect": "fire"},)")); });
    EXPECT_EQ(std::ranges::count(message, '\n'), 0) << message;
}

TEST_F(LayeredFiles, ABeamIsSingleUnlessItsBirthsAreStated) {
    world.play(load(R"({"beam": {}, "emit": {"delay": 0.5}})"));
    world.update(2);
    EXPECT_EQ(world.read_particles().size(), 1U);
}

TEST_F(LayeredFiles, ADecalIsLiftedByTheSameShareOfItsSidesHoweverTheyAreGiven) {
    for (const std::string sides : {R"("size": 2, "sprite": {)", R"("size": 50, "sprite": {"scale": [0.04, 0.04], )",
                                    R"("size": 20, "proportions": [0.1, 0.1, 1], "sprite": {)"}) {
        const Play play = world.play(load(R"({"emit": {"count": 1}, )" + sides + R"("decal": {"depth": 0.5}}})"));
        EXPECT_NEAR(world.read_particles().at(0).position.y, 0.05, 1e-4) << sides;
        world.stop(play, Stop::Now);
    }
}

TEST(NoiseImages, TileAndRunFromBlackToWhite) {
    for (const NoiseKind kind :
         {NoiseKind::Clouds, NoiseKind::Billows, NoiseKind::Cells, NoiseKind::Veins, NoiseKind::Swirl}) {
        const Image& image = *noise_image(kind);
        const auto red = [&image](std::size_t x, std::size_t y) {
            return int{image.rgba[4 * ((y * image.width) + x)]};
        };
        std::vector<int> levels;
        int across_edges = 0;
        int within = 0;
        const std::size_t last = image.width - 1;
        for (std::size_t y = 0; y < last; ++y) {
            across_edges = std::max(
                {across_edges, std::abs(red(last - 1, y) - red(0, y)), std::abs(red(y, last - 1) - red(y, 0))});
            for (std::size_t x = 0; x < last; ++x) levels.push_back(red(x, y));
            for (std::size_t x = 1; x < last; ++x) within = std::max(within, std::abs(red(x, y) - red(x - 1, y)));
        }
        EXPECT_EQ(std::ranges::min(levels), 0);
        EXPECT_EQ(std::ranges::max(levels), 255);
        EXPECT_LE(across_edges, within);
    }
}

TEST_F(LayeredFiles, EachOfTheLibrarysEffectsHasAColourAndEndsWhenItIsStopped) {
    std::size_t effects = builtin_effects().size();
    for (const auto& entry : std::filesystem::directory_iterator("library/effects")) {
        const Effect effect = world.load(entry.path().generic_string());
        const EffectInfo& info = world.info(effect);
        EXPECT_TRUE(info.warnings.empty() && !info.description.empty()) << entry.path();
        EXPECT_EQ(info.parameters.at(0).name, "color") << entry.path();
        const Play play = world.play(effect);
        world.update(0.05);
        world.stop(play, Stop::Gently);
        run(8, 1);
        EXPECT_FALSE(world.contains(play)) << entry.path();
        ++effects;
    }
    EXPECT_GE(effects, 40U);
}

}  // namespace
}  // namespace brazier::test
