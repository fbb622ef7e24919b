// Materials show what the artist drew, at any distance.
#include "support/images.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

class MapFiltering : public OnScenery {
protected:
    /// The light of a card that fills 100 by 100 pixels, as a share of a white one's.
    vec4 card(MaterialData data, Vec2 repeats = {.x = 1, .y = 1}) {
        data.unlit = true;
        data.uv_scale = repeats;
        const Material material = scenery.add_material(data);
        const Instance instance = scenery.add({.mesh = plane, .material = material, .rotation = upright});
        const vec4 total = total_light(light()) / 10'000.0F;
        scenery.remove(instance);
        scenery.remove_material(material);
        return total;
    }

    Mesh plane = world.add_mesh(make_plane(2.5F, 2.5F));
};

TEST_F(MapFiltering, NeighboursClearTexelsAndDistanceChangeNothing) {
    const auto filled = [](std::uint32_t width, std::uint32_t height, Texel texel) {
        return painted(width, height, [texel](std::uint32_t, std::uint32_t) { return texel; });
    };
    for (const std::uint32_t side : {3, 70, 200})
        static_cast<void>(scenery.add_material({.color_map = {filled(side, side + 1, {0, 255, 0, 255})}}));
    for (const float repeats : {0.7F, 3.0F, 19.0F, 77.0F}) {
        const vec4 red = card({.color_map = {filled(201, 67, {255, 0, 0, 255})}}, {.x = repeats, .y = repeats});
        EXPECT_TRUE(near(vec3(red), {1, 0, 0}, 1e-3F)) << repeats;

        const vec4 discs = card({.color_map = {white_disc(50)}, .transparent = true}, {.x = repeats, .y = 3 * repeats});
        EXPECT_NEAR(discs.r / discs.a, 1, 2e-3) << repeats;

        for (const float slant : {1.0F, 4.0F}) {
            const vec4 grass =
                card({.color_map = {blades_of_grass(300)}, .cutoff = 0.5F}, {.x = repeats, .y = slant * repeats});
            EXPECT_NEAR(grass.r, 0.25, 0.07) << repeats << " by " << slant;
        }
    }
    // Alpha means nothing to a material that has no holes.
    EXPECT_NEAR(card({.color_map = {blades_of_grass(64)}}, {.x = 9, .y = 9}).r, 0.25, 0.01);
}

TEST_F(MapFiltering, ACutOutsShadowKeepsItsArea) {
    scenery.set_environment({.sun = {.direction = {.x = 0, .y = 0, .z = 1}, .shadows = true}, .sky = {.intensity = 0}});
    scenery.add({.mesh = plane, .rotation = upright});
    const float open = total_light(light()).r;
    // It faces away from the camera, so only its shadow is seen.
    const Material grass =
        scenery.add_material({.color_map = {blades_of_grass(300)}, .uv_scale = {.x = 23, .y = 23}, .cutoff = 0.5F});
    scenery.add({.mesh = plane,
                 .material = grass,
                 .position = {.x = 0, .y = 0, .z = 2},
                 .rotation = to_quat(turn_about({1, 0, 0}, static_cast<float>(-kTurn / 4)))});
    EXPECT_NEAR(1 - (total_light(light()).r / open), 0.25, 0.07);
}

}  // namespace
}  // namespace brazier::test
