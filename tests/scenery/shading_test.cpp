#include <algorithm>
#include <set>

#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

std::shared_ptr<const Image> image_of(std::uint32_t width, std::vector<std::uint8_t> rgba) {
    const auto height = static_cast<std::uint32_t>(rgba.size() / 4 / width);
    return std::make_shared<Image>(Image{.width = width, .height = height, .rgba = std::move(rgba)});
}

class Shading : public OnScenery {
protected:
    /// A wall that fills `kFlatView`, in the dark.
    Instance wall(const MaterialData& material = {.roughness = 1}, float z = 0) {
        scenery.set_environment(kDark);
        return scenery.add({.mesh = world.add_mesh(make_plane(4, 3)),
                            .material = scenery.add_material(material),
                            .position = {0, 0, z},
                            .rotation = upright});
    }

    /// What the middle of a pixel shows.
    [[nodiscard]] std::optional<Hit> hit_at(const Viewpoint& eye, std::uint32_t x, std::uint32_t y) const {
        return scenery.pick_pixel(eye.camera(4.0F / 3, true), {.width = kWidth, .height = kHeight},
                                  {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    }
};

TEST_F(Shading, TheSunAndSkyLightByTheirIntensitiesAndFogByDistance) {
    wall();
    scenery.set_environment({.sun = {.direction = {std::numbers::sqrt3_v<float>, 0, 1}, .color = kRed, .intensity = 2},
                             .sky = {.color = kGreen, .ground = kBlue, .intensity = 0.5F}});
    EXPECT_TRUE(near(seen_at(light(), 0, 0), {1, 0.25F, 0.25F}, 0.02F));
    scenery.set_environment(
        {.sun = {.intensity = 0}, .sky = {.intensity = 0}, .fog = {.color = kRed, .density = 0.1F}});
    EXPECT_NEAR(seen_at(light(), 0, 1).x, 1 - std::exp(-1), 2e-3);
    scenery.set_environment(
        {.sun = {.intensity = 0}, .sky = {.intensity = 0}, .fog = {.color = kRed, .density = 0.1F, .thickness = 1}});
    EXPECT_NEAR(seen_at(light(), 0, 1).x, 1 - std::exp(-std::exp(-1)), 5e-3);
}

TEST_F(Shading, ShadowsFallNearAndFarAndLeaveOpenGroundClean) {
    const Material matte = scenery.add_material({.roughness = 1});
    scenery.add({.mesh = world.add_mesh(make_plane(200, 200)), .material = matte});
    const Viewpoint eye{.position = {0, 6, 6}, .target = {0, 0, -4}};
    const auto sun = [this](bool shadows) {
        scenery.set_environment({.sun = {.direction = {1, 1, 0}, .shadows = shadows}, .sky = {.intensity = 0}});
    };
    sun(false);
    const auto open = light(eye);
    sun(true);
    EXPECT_TRUE(light(eye) == open);

    const Material roof = scenery.add_material({});
    scenery.add({.mesh = box, .material = roof, .position = {100, 50, 0}, .scale = {100, 0.1F, 200}});
    const auto shaded = light(eye);
    for (const std::uint32_t row : {20U, 40U, 119U}) {
        EXPECT_EQ(light_at(shaded, 84, row).x, 0) << row;
        EXPECT_EQ(light_at(shaded, 75, row), light_at(open, 75, row)) << row;
    }
    for (const MaterialData& none :
         {MaterialData{.casts_shadow = false}, MaterialData{.color = {1, 1, 1, 0.2F}, .cutoff = 0.5F}}) {
        scenery.set_material(roof, none);
        EXPECT_TRUE(light(eye) == open);
    }
}

TEST_F(Shading, ASmallShadowSurvivesAVastGroundAndAFarCamera) {
    scenery.set_environment({.sun = {.direction = {1, 1, 0}, .shadows = true}, .sky = {.intensity = 0}});
    scenery.add({.mesh = world.add_mesh(make_plane(20'000, 20'000))});
    scenery.add({.mesh = box, .position = {1, 0.5F, 0}});
    for (const Viewpoint& eye : {Viewpoint{.position = {-10, 10, -10}, .ortho_height = 4},
                                 Viewpoint{.position = {-3, 4, 0}}, Viewpoint{.position = {-150, 200, 0}, .fov = 2}}) {
        const auto drawn = light(eye);
        EXPECT_EQ(light_at(drawn, 80, 60).x, 0);
        EXPECT_GT(light_at(drawn, 80, 118).x, 0.6F);
    }
}

TEST_F(Shading, ManyLightsSumAsTheirFormulaSaysAndAddingOneBuildsNothing) {
    wall({.roughness = 1});
    std::vector<LightData> lamps;
    world.update(0);
    for (int number = 0; number < 400; ++number) {
        const auto angle = static_cast<float>(number);
        lamps.push_back({.position = {3 * std::sin(angle), 2 * std::cos(1.3F * angle), 0.4F},
                         .intensity = 0.01F,
                         .range = 0.7F,
                         .size = 0.2F});
        const Light gone = scenery.add_light({.intensity = 100});
        scenery.move_light(scenery.add_light({.intensity = 0.01F, .range = 0.7F, .size = 0.2F}), lamps.back().position);
        scenery.remove_light(gone);
    }
    for (const Viewpoint& eye : {kFlatView, Viewpoint{.position = {0.5F, -1, 1.2F}}}) {
        const Statistics stats = measure(eye);
        EXPECT_EQ(std::tuple(stats.lights, stats.pipelines_created, stats.full_clusters), std::tuple(400U, 0U, 0U));
        const auto drawn = stage.capture_light();
        for (std::uint32_t pixel = 0; pixel < kWidth * kHeight; pixel += 7) {
            const std::uint32_t y = pixel / kWidth;
            const auto hit = hit_at(eye, pixel % kWidth, y);
            double sum = 0;
            for (const LightData& lamp : hit ? lamps : std::vector<LightData>()) {
                const double distance = glm::distance(to_glm(lamp.position), to_glm(hit.value().point));
                const double window = std::max(1 - std::pow(distance / 0.7, 4), 0.0);
                sum += 0.01 * 1.04 / ((distance * distance) + 0.04) * window * window * 0.4 / distance;
            }
            // A rough surface's gloss adds a percent or two.
            ASSERT_NEAR(light_at(drawn, pixel % kWidth, y).x, 1.015 * sum, (0.02 * sum) + 1e-4) << pixel;
        }
    }
    EXPECT_EQ(total_light(light(kFlatView, {.lights = false})).x, 0);
}

TEST_F(Shading, ASpotLightIsAPointLightWithinItsConeAndNothingOutside) {
    wall();
    const LightData point{.position = {0.3F, -0.2F, 1}, .range = 100};
    const vec3 axis = glm::normalize(vec3(-1, 0.5F, -3));
    const Light lamp = scenery.add_light(point);
    for (const Viewpoint& eye : {kFlatView, Viewpoint{.position = {0.5F, -1, 2}}}) {
        scenery.set_light(lamp, point);
        const auto all_round = light(eye);
        for (const auto& [angle, penumbra] : std::to_array<Vec2>({{35, 0.4F}, {90, 1}, {8, 0.5F}, {50, 0}})) {
            LightData spot = point;
            std::tie(spot.angle, spot.penumbra, spot.direction) = std::tuple(angle, penumbra, to_public(7.0F * axis));
            scenery.set_light(lamp, spot);
            const auto drawn = light(eye);
            const float outer = std::cos(glm::radians(angle));
            const float inner = std::max(std::cos(glm::radians(angle * (1 - penumbra))), outer + 1e-5F);
            int lit = 0;
            for (std::uint32_t pixel = 0; pixel < kWidth * kHeight; pixel += 3) {
                const std::uint32_t x = pixel % kWidth;
                const std::uint32_t y = pixel / kWidth;
                const auto hit = hit_at(eye, x, y);
                if (!hit) continue;
                const float cosine = glm::dot(glm::normalize(to_glm(hit->point) - to_glm(point.position)), axis);
                if (std::abs(cosine - outer) < 1e-4F) continue;
                const float share = glm::smoothstep(outer, inner, cosine);
                lit += share > 0 ? 1 : 0;
                ASSERT_NEAR(light_at(drawn, x, y).x, share * light_at(all_round, x, y).x, 0.01)
                    << angle << " at " << pixel;
            }
            EXPECT_GT(lit, 20) << angle;
        }
    }
}

TEST_F(Shading, SpotLightsThatShineElsewhereTakeNoRoomInACluster) {
    wall();
    for (int number = 0; number < 200; ++number)
        scenery.add_light({.position = {0, 0, 30},
                           .color = kBlue,
                           .intensity = 1e6F,
                           .range = 40,
                           .angle = 20,
                           .direction = {0, 1, 0}});
    scenery.add_light({.position = {0, 0, 1}, .color = kRed, .intensity = 0.1F});
    EXPECT_TRUE(near(seen_at(light(), 0, 0), vec3(0.101F, 0, 0)));
}

TEST_F(Shading, AFullClusterKeepsItsStrongestLightsAndIsReported) {
    wall();
    const auto add = [this](int count, Color color, float intensity) {
        for (int number = 0; number < count; ++number)
            scenery.add_light({.position = {0, 0, 1}, .color = color, .intensity = intensity, .range = 100});
    };
    add(100, kBlue, 0.001F);
    add(100, kGreen, 0.002F);
    add(100, kRed, 0.004F);
    EXPECT_GT(measure().full_clusters, 0U);
    EXPECT_TRUE(near(seen_at(stage.capture_light(), 0, 0), vec3(100 * 0.004F, 28 * 0.002F, 0) * 1.01F));
}

TEST_F(Shading, AFlickerKeepsItsWaveAfterYearsAndUploadsNothing) {
    wall();
    world.update(3.3);
    scenery.add_light({.position = {0, 0, 1},
                       .range = 100,
                       .flicker = {.base = 0.8F, .waves = {{{.amplitude = 0.15F, .speed = 10, .phase = 0}}}}});
    light();
    for (const double step : {0.0, 0.1, 0.3, 1e8}) {
        world.update(step);
        EXPECT_NEAR(seen_at(light(), 0, 0).x, 1.01 * (0.8 + (0.15 * std::sin(10 * (world.time() - 3.3)))), 3e-3);
        EXPECT_LT(world.statistics().upload_bytes, 512U);
    }
}

TEST_F(Shading, EmissiveLightHasAPhaseForEachInstanceAndKeepsToItsDirection) {
    scenery.set_environment(kDark);
    const Material embers =
        scenery.add_material({.emissive = kRed,
                              .flicker = {.base = 0.6F, .waves = {{{.amplitude = 0.15F, .speed = 10}}}, .noise = 0.05F},
                              .emissive_facing = {0, 0, 2}});
    std::set<float> glows;
    for (const float x : {-1.5F, -0.5F, 0.5F, 1.5F}) {
        scenery.add({.mesh = box, .material = embers, .position = {x, 0, 0}, .scale = {0.9F, 1, 1}});
        glows.insert(seen_at(light(), x, 0).x);
    }
    EXPECT_EQ(glows.size(), 4U);
    EXPECT_GE(*glows.begin(), 0.449F);
    EXPECT_LE(*glows.rbegin(), 0.8F);
    EXPECT_EQ(total_light(light({.position = {0, 10, 0}, .ortho_height = 3})).x, 0);
}

TEST_F(Shading, TransparentSurfacesOfAllMeshesSortTogetherInOneDraw) {
    const Material glass =
        scenery.add_material({.color = {1, 1, 1, 0.5F}, .transparent = true, .two_sided = true, .unlit = true});
    scenery.add({.mesh = world.add_mesh(make_plane()), .material = glass, .rotation = upright, .tint = kGreen});
    scenery.add({.mesh = box, .material = glass, .scale = {1, 1, -2}, .tint = kRed});
    scenery.add({.mesh = box, .material = glass, .position = {0, 0, 20}});
    world.update(0);
    const Statistics stats = measure();
    EXPECT_EQ(std::pair(stats.draw_calls, stats.instances_drawn), std::pair(1U, std::optional(2U)));
    EXPECT_EQ(seen_at(stage.capture_light(), 0.1F, 0.2F), vec4(0.625F, 0.25F, 0, 0.875F));
    wall({.color = kBlue, .unlit = true}, 0.5F);
    EXPECT_EQ(seen_at(light(), 0.1F, 0.2F), vec4(0.5F, 0, 0.5F, 1));
}

TEST_F(Shading, MapsWrapCutHolesGlowAndBump) {
    const auto halves = image_of(2, {255, 0, 0, 255, 0, 255, 0, 0});
    const auto sample = [&](const MaterialData& material, float x, const Environment& environment = kDark) {
        const Instance instance = wall(material);
        scenery.set_environment(environment);
        const vec4 color = seen_at(light(), x, 0);
        scenery.remove(instance);
        return color;
    };
    for (const auto& [wrap, red] : {std::pair(Wrap::Repeat, 1.0F), {Wrap::Mirror, 0.0F}, {Wrap::Clamp, 0.0F}})
        EXPECT_EQ(sample({.color_map = {halves, wrap, wrap, false}, .uv_scale = {2, 1}, .unlit = true}, 0.5F).x, red);
    EXPECT_EQ(
        sample({.color_map = {halves, Wrap::Mirror, Wrap::Mirror, false}, .uv_scale = {2, 1}, .unlit = true}, 1.5F).x,
        1);
    EXPECT_EQ(sample({.color_map = {halves}, .cutoff = 0.5F}, 1).w, 0);
    EXPECT_EQ(sample({.color_map = {halves}, .cutoff = 0.5F}, -1).w, 1);
    EXPECT_TRUE(near(sample({.emissive = {}, .emissive_strength = 3, .emissive_map = {halves}}, -1.5F), {3, 0, 0}));

    const auto from = [](Vec3 direction) {
        return Environment{.sun = {.direction = direction, .intensity = 1}, .sky = {.intensity = 0}};
    };
    const MaterialData leaning{.roughness = 1, .normal_map = {image_of(1, {201, 201, 201, 255})}};
    EXPECT_NEAR(sample(leaning, 0, from({1, 1, 1})).x, 1.01, 0.01);
    EXPECT_NEAR(sample({.roughness = 1, .metalness = 1, .metal_roughness_map = {image_of(1, {0, 255, 0, 255})}}, 0,
                       from({0, 0, 1}))
                    .x,
                1.01, 0.01);
    EXPECT_NEAR(sample({.roughness = 1, .metalness = 1}, 0, from({0, 0, 1})).x, 0.25, 0.01);
}

TEST_F(Shading, StoneJoinsUpAcrossInstancesAndDoesNotShimmerFarOff) {
    for (const Stone& stone : {Stone::sandstone(), Stone::flagstone()}) {
        const Material material = scenery.add_material({.stone = stone, .unlit = true});
        const auto slab = [&](float x, float width) {
            return scenery.add({.mesh = box, .material = material, .position = {x, 0, -1}, .scale = {width, 4000, 1}});
        };
        const std::array halves = {slab(-1000, 2000), slab(1000, 2000)};
        const Image joined = picture(kFlatView);
        scenery.remove(halves);
        const Instance whole = slab(0, 4000);
        EXPECT_GT(psnr(picture(kFlatView), joined), 50);

        const auto contrast = [&](float height) {
            const auto drawn =
                light({.position = {0, 0, 10}, .ortho_height = height}, {.color_space = ColorSpace::Display});
            std::vector<float> reds;
            for (std::size_t at = 0; at < drawn.size(); at += 4) reds.push_back(drawn[at]);
            return std::ranges::max(reds) - std::ranges::min(reds);
        };
        EXPECT_GT(contrast(3), 0.15F);
        EXPECT_LT(contrast(173), 0.005F);
        scenery.remove(whole);
    }
}

TEST(Occlusion, SceneryHidesParticlesOnBothRasterisers) {
    for (const std::uint32_t samples : {1U, 4U}) {
        Stage stage({.width = kWidth, .height = kHeight, .samples = samples, .portable = true, .world = steady()});
        World& world = stage.world();
        world.scenery().add({.mesh = world.add_mesh(make_box()), .position = {0.5F, 0, 0}, .tint = kBlue});
        const Effect square = world.load_text(
            effect_file(R"({"emit": {"count": 1}, "size": 0.5, "color": "#f00", "sprite": {"look": "plain"}})"));
        world.play(square, {.position = {0, 0, -1}});
        world.play(square, {.position = {0.7F, 0, 1}});
        for (const Raster raster : {Raster::Quads, Raster::Compute}) {
            stage.draw(kFlatView, {.raster = raster});
            const auto drawn = stage.capture_light();
            EXPECT_NEAR(seen_at(drawn, -0.1F, 0).x, 1, 0.03);
            EXPECT_NEAR(seen_at(drawn, 0.1F, 0).x, 0, 0.03);
            EXPECT_NEAR(seen_at(drawn, 0.7F, 0).x, 1, 0.03);
        }
    }
}

}  // namespace
}  // namespace brazier::test
