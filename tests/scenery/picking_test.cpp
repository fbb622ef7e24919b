#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Picking = OnScenery;

TEST_F(Picking, ABackFaceIsHitOnlyIfItIsDrawn) {
    const Instance sheet = scenery.add({.mesh = world.add_mesh(make_plane()), .material = unlit});
    const Ray from_below{.origin = {0, -1, 0}, .direction = {0, 1, 0}};
    EXPECT_FALSE(scenery.pick(from_below));
    EXPECT_EQ(total_light(light({.position = {0, -3, 0}})).w, 0);
    scenery.set_material(unlit, {.two_sided = true});
    EXPECT_EQ(scenery.pick(from_below).value().instance, sheet);
    EXPECT_EQ(scenery.pick(from_below).value().normal.y, -1);
    EXPECT_GT(total_light(light({.position = {0, -3, 0}})).w, 1000);
}

TEST_F(Picking, EveryPixelPicksWhatItShows) {
    const Mesh ball = world.add_mesh(make_sphere(0.6F, 12));
    for (std::uint32_t number = 1; number < 200; ++number) {
        const auto angle = static_cast<float>(number);
        scenery.add({.mesh = number % 2 == 0 ? box : ball,
                     .material = unlit,
                     .position = {3 * std::sin(angle), 2 * std::sin(2.3F * angle), 3 * std::cos(1.7F * angle)},
                     .rotation = to_quat(turn_about({0.6, 0, 0.8}, angle)),
                     .scale = {0.6F, std::sin(angle), 0.4F},
                     .tint = Color::hex(number),
                     .user_id = number});
    }
    for (const Viewpoint& eye :
         {Viewpoint{.position = {1, 2, 7}}, Viewpoint{.position = {-3, 1, 2}, .near_plane = 2, .ortho_height = 5}}) {
        const auto drawn = light(eye, {.color_space = ColorSpace::Display});
        int wrong = 0;
        for (std::uint32_t y = 0; y < kHeight; ++y) {
            for (std::uint32_t x = 0; x < kWidth; ++x) {
                const auto hit = scenery.pick_pixel(eye.camera(4.0F / 3, true),
                                                    {.x = 10, .y = 20, .width = kWidth, .height = kHeight},
                                                    {static_cast<float>(x) + 10.5F, static_cast<float>(y) + 20.5F});
                wrong +=
                    std::cmp_equal(hit.value_or(Hit{}).user_id, std::lround(light_at(drawn, x, y).z * 255)) ? 0 : 1;
                if (hit && eye.ortho_height == 0) {
                    ASSERT_NEAR(hit->distance, glm::distance(to_glm(hit->point), to_glm(eye.position)), 1e-4);
                }
            }
        }
        EXPECT_LT(wrong, 20) << "only where a rasteriser snaps an edge";
    }
}

}  // namespace
}  // namespace brazier::test
