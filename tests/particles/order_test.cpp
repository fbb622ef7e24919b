// Whatever is nearer covers what is behind it, on every rasteriser.
#include <algorithm>
#include <array>

#include "core/color.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::array kAllRasters = {Raster::Quads, Raster::Compute, Raster::Auto};
constexpr std::string_view kLinearNumbers = R"("colorSpace": "linear",)";

/// A rectangle of one colour that faces kFlatView. Its sides lie between pixels.
struct Card {
    std::string_view blend;  ///< Or "glass", for transparent scenery.
    vec3 center{};
    vec2 size{1};
    vec4 color{1};
    int order = 0;
    float slope = 0;  ///< Of glass: metres toward the eye for each metre to the right.

    [[nodiscard]] bool covers(vec2 point) const {
        return glm::all(glm::lessThan(glm::abs(point - vec2(center)), size / 2.0F));
    }
    [[nodiscard]] float depth_at(vec2 point) const { return center.z + (slope * (point.x - center.x)); }

    [[nodiscard]] vec4 over(vec4 behind) const {
        const vec3 light = vec3(color) * color.a;
        if (blend == "opaque") return {vec3(color), 1};
        if (blend == "additive") return behind + vec4(light, 0);
        if (blend == "normal" || blend == "glass") return vec4(light, color.a) + (behind * (1 - color.a));
        const vec3 taken = blend == "multiply" ? color.a - light : light;
        return {vec3(behind) * (1.0F - taken), glm::mix(behind.a, 1.0F, glm::dot(taken, vec3(1)) / 3)};
    }

    [[nodiscard]] std::string emitter() const {
        return concat(R"({"emit": {"count": 1}, "size": 1, "position": [)", center.x, ",", center.y, ",", center.z,
                      R"(], "color": [)", color.r, ",", color.g, ",", color.b, R"(], "opacity": )", color.a,
                      R"(, "sprite": {"look": "plain", "scale": [)", size.x, ",", size.y, R"(], "order": )", order,
                      R"(, "blend": ")", blend, R"("}})");
    }
};

/// The middle of a pixel of kFlatView.
vec2 point_at(std::uint32_t x, std::uint32_t y) { return (vec2(x, y) + 0.5F - vec2(80, 60)) / vec2(40, -40); }

vec4 painted(std::vector<Card> cards, vec2 point) {
    std::ranges::sort(cards, {}, [point](const Card& card) { return card.depth_at(point); });
    vec4 pixel(0);
    for (const Card& card : cards) pixel = card.covers(point) ? card.over(pixel) : pixel;
    return pixel;
}

class DrawOrder : public OnGpu {
protected:
    Play show(const std::vector<Card>& cards, const PlayOptions& options = {}) {
        std::string emitters;
        for (const Card& card : cards) emitters += concat(emitters.empty() ? "" : ",", card.emitter());
        return world.play(load(emitters, kLinearNumbers), options);
    }

    Instance glaze(const Card& card) {
        const auto corner = [&card](float x, float y) {
            const vec2 point = vec2(card.center) + (card.size * vec2(x, y) / 2.0F);
            return Vec3{.x = point.x, .y = point.y, .z = card.depth_at(point)};
        };
        Geometry pane;
        pane.positions = {corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)};
        pane.indices = {0, 1, 2, 2, 1, 3};
        const Color color{.r = to_display(card.color.r),
                          .g = to_display(card.color.g),
                          .b = to_display(card.color.b),
                          .a = card.color.a};
        Scenery& scenery = world.scenery();
        return scenery.add({.mesh = world.add_mesh(pane),
                            .material = scenery.add_material({.color = color, .transparent = true, .unlit = true})});
    }

    /// Whether every rasteriser has this at a point of kFlatView.
    testing::AssertionResult shows(vec2 point, vec3 expected) {
        for (const Raster raster : kAllRasters) {
            const vec2 pixel = vec2(80, 60) + (point * vec2(40, -40));
            const vec3 seen = light_at(light(kFlatView, {.raster = raster}), static_cast<std::uint32_t>(pixel.x),
                                       static_cast<std::uint32_t>(pixel.y));
            if (glm::distance(seen, expected) > 0.01)
                return testing::AssertionFailure()
                       << seen.r << ", " << seen.g << ", " << seen.b << " on rasteriser " << static_cast<int>(raster);
        }
        return testing::AssertionSuccess();
    }

    /// Against the painter, at every pixel.
    static testing::AssertionResult matches(const std::vector<float>& drawn, const std::vector<Card>& cards) {
        for (std::uint32_t pixel = 0; pixel < kWidth * kHeight; ++pixel) {
            const vec4 expected = painted(cards, point_at(pixel % kWidth, pixel / kWidth));
            const vec4 seen = light_at(drawn, pixel, 0);
            if (glm::distance(seen, expected) > 0.012)
                return testing::AssertionFailure() << "at " << pixel % kWidth << ", " << pixel / kWidth
                                                   << " it is off by " << glm::distance(seen, expected);
        }
        return testing::AssertionSuccess();
    }
};

/// Each has a depth of its own. Half of the scenes have only what tiles can blend.
std::vector<Card> random_cards(Dice& dice, bool for_tiles) {
    constexpr auto kBlends =
        std::to_array<std::string_view>({"additive", "additive", "normal", "glass", "multiply", "subtract", "opaque"});
    const auto pixels = [&dice](int least, int most) {
        return static_cast<float>(least + static_cast<int>(dice.below(most - least + 1))) / 40;
    };
    const auto share = [&dice] { return static_cast<float>(1 + dice.below(19)) / 20; };
    std::vector<Card> cards(36);
    for (float depth = -4.5F; Card& card : cards) {
        const int widest = dice.one_in(3) ? 8 : 45;  // Small ones can be splatted.
        card = {.blend = kBlends[dice.below(for_tiles ? 4 : kBlends.size())],
                .center = {pixels(-50, 50), pixels(-40, 40), depth += 0.25F},
                .size = 2.0F * vec2(pixels(1, widest), pixels(1, widest)),
                .color = {share(), share(), share(), share()}};
    }
    for (Card& card : cards) std::swap(card, dice.among(cards));
    return cards;
}

TEST_F(DrawOrder, RandomScenesMatchABackToFrontPainter) {
    for (std::uint32_t seed = 0; seed < seeds(8); ++seed) {
        Dice dice(seed);
        const std::vector<Card> cards = random_cards(dice, seed % 2 == 0);
        std::vector<Card> effect;
        for (const Card& card : cards) {
            if (card.blend == "glass") {
                glaze(card);
                continue;
            }
            // Effects have random orders, which must not show, since all the emitters of one have the same.
            effect.push_back(card);
            effect.back().order = effect.size() > 1 ? effect.front().order : static_cast<int>(dice.below(7)) - 3;
            if (dice.one_in(3)) show(std::exchange(effect, {}));
        }
        if (!effect.empty()) show(effect);
        for (const Raster raster : kAllRasters)
            ASSERT_TRUE(matches(light(kFlatView, {.raster = raster}), cards))
                << "seed " << seed << ", rasteriser " << static_cast<int>(raster);
        world.stop_all();
        world.scenery().clear();
    }
}

TEST_F(DrawOrder, PanesThatLeanThroughSpritesAndEachOtherCoverJustThePartsBehindThem) {
    const std::vector<Card> cards = {
        {.blend = "normal", .center = {0, 0, -0.5F}, .size = {3, 1}, .color = {1, 0, 0, 0.75F}},
        {.blend = "additive", .center = {0, 0.25F, 0.5F}, .size = {3, 1}, .color = {0, 1, 0, 1}},
        {.blend = "additive", .center = {0.5F, -0.75F, 0.5F}, .size = {0.25F, 0.25F}, .color = {0, 1, 0, 1}},
        {.blend = "glass", .size = {3.5F, 2.5F}, .color = {0, 0, 0.5F, 0.75F}, .slope = 2},
        {.blend = "glass", .center = {0, -0.5F, 0}, .size = {3, 1}, .color = {1, 1, 0, 0.5F}, .slope = -2}};
    for (const Card& card : std::span(cards).first(3)) show({card});
    for (const Card& card : std::span(cards).last(2)) glaze(card);
    for (const Raster raster : kAllRasters)
        EXPECT_TRUE(matches(light(kFlatView, {.raster = raster}), cards)) << static_cast<int>(raster);
}

TEST_F(DrawOrder, AnEmittersOrderCountsOnlyWithinItsPlay) {
    const auto card = [](std::string_view blend, float x, float z, vec3 color, int order, float opacity = 1) {
        return Card{
            .blend = blend, .center = {x, 0, z}, .size = {0.5F, 0.5F}, .color = {color, opacity}, .order = order};
    };
    const vec3 red(1, 0, 0);
    const vec3 green(0, 1, 0);
    const vec3 blue(0, 0, 1);
    // On the left, light over smoke that is nearer. On the right, smoke over light that is nearer. In the middle, only
    // light.
    const std::vector ordered = {card("normal", -1, 1, red, 0), card("additive", -1, -1, green, 1),
                                 card("additive", 0, -1, green, 1), card("normal", 1, -1, red, 0),
                                 card("additive", 1, 1, green, -1)};
    const Play play = show(ordered);
    EXPECT_TRUE(shows({-1, 0}, red + green));
    EXPECT_TRUE(shows({1, 0}, red));

    // A wall of another play hides what is behind it, even the light that has a nearer sprite of its own play aside.
    const Card wall{.blend = "normal", .size = {4, 3}, .color = {blue, 1}, .order = -9};
    const Play between = show({wall});
    EXPECT_TRUE(shows({0, 0}, blue));
    world.teleport(between, {.z = 2});
    EXPECT_TRUE(shows({-1, 0}, blue));

    // Unless its play asks to be over the others.
    world.stop(play);
    show({card("additive", 0, -1, green, 0)}, {.order = 1});
    show({card("normal", 1, 5, red, 0)}, {.order = -1});
    EXPECT_TRUE(shows({0, 0}, blue + green));
    EXPECT_TRUE(shows({1, 0}, blue));

    // Blended sprites too keep their order, and among one order their depths.
    world.stop_all();
    show({card("normal", 0, 3, red, 0), card("normal", 0, -1, green, 1, 0.5F), card("normal", 0, -2, blue, 1, 0.5F),
          card("additive", 0, -1.5F, red, 1), card("normal", 1, -3, blue, 2), card("additive", 1, 4, green, 1)});
    EXPECT_TRUE(shows({0, 0}, {0.75F, 0.5F, 0.25F}));
    EXPECT_TRUE(shows({1, 0}, blue));
}

TEST_F(DrawOrder, WhatStandsOnADecalIsOverAllOfIt) {
    world.play(load(
        R"({"emit": {"count": 1}, "size": 8, "color": [0, 0, 0], "sprite": {"look": "plain", "facing": "flat", "blend": "normal"}})"));
    show({{.blend = "additive", .center = {0, 0.5F, -2}}});
    EXPECT_EQ(light_at(light({.position = {.x = 0, .y = 8, .z = 4}, .target = {.x = 0, .y = 0.5F, .z = -2}}), 80, 60),
              vec4(1));
}

TEST_F(DrawOrder, MoreSortedSpritesThanAreHeldAtOnceAreAllDrawnInOrder) {
    // A list holds 1,677,721. The farthest of these are one pixel each, and the two walls lie in different chunks.
    world.play(load(
        R"({"emit": {"count": 1700000}, "shape": {"type": "box", "size": [0.5, 0.5, 2]}, "size": 1, "position": [-1, 0, 0],
        "color": [0, 0, 0], "opacity": 0.0002, "sprite": {"look": "plain", "units": "pixels", "blend": "normal"}})"));
    show({{.blend = "normal", .center = {0, 0, -2}, .size = {4, 3}, .color = {1, 0, 0, 1}}});
    show({{.blend = "normal", .center = {1, 0, 2}, .color = {0, 1, 0, 0.5F}}});
    show({{.blend = "additive", .center = {1, 0, 3}, .color = {0, 0, 1, 1}}});
    const auto drawn = light(kFlatView, {.raster = Raster::Compute});
    EXPECT_LT(glm::distance(light_at(drawn, 120, 60), vec4(0.5, 0.5, 1, 1)), 0.01);
    double specks = 0;
    for (std::uint32_t pixel = 0; pixel < 24 * 24; ++pixel)
        specks += std::log(light_at(drawn, 28 + (pixel % 24), 48 + (pixel / 24)).r) / std::log(1 - 0.0002);
    EXPECT_NEAR(specks, 1'700'000, 17'000);
    EXPECT_LT(glm::distance(light_at(light(kFlatView, {.raster = Raster::Quads}), 120, 60), vec4(0.5, 0.5, 1, 1)),
              0.01);
    world.wait();
    EXPECT_EQ(world.statistics().dropped, 0U);
}

TEST(Mali, TakesQuadsInMorePassesAndKeepsTheirOrder) {
    Stage stage({.width = kWidth, .height = kHeight, .portable = true, .world = steady({.adapter = "Mali-G78"})});
    World& world = stage.world();
    for (const auto& [color, z] : {std::pair("[1, 0, 0]", 1.0F), std::pair("[0, 1, 0]", -1.0F)}) {
        world.play(
            world.load_text(effect_file(concat(
                R"({"emit": {"count": 140000}, "shape": {"type": "box", "size": [1, 1, 1]}, "size": 1, "color": )",
                color, R"(, "sprite": {"look": "plain", "units": "pixels", "blend": "normal"}})"))),
            {.position = {0, 0, z}, .scale = z > 0 ? 1 : 0.9F});
    }
    stage.draw(kFlatView, {.raster = Raster::Quads});
    const vec4 sum = total_light(stage.capture_light());
    EXPECT_NEAR(sum.r, 40 * 40, 20);
    EXPECT_EQ(sum.g, 0);
    EXPECT_EQ(world.statistics().draw_calls, 3U);
}

}  // namespace
}  // namespace brazier::test
