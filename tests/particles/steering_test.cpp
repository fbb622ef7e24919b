// What a game does to a running play: stretching, mirroring, hiding, fading and reloading it.
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

class Steering : public OnScenery {
protected:
    /// One particle a metre across, which lives long.
    Effect one(std::string_view fields) {
        return load(
            concat(R"({"emit": {"bursts": [{"count": 1}], "loop": false}, "life": 9, "size": 1, )", fields, "}"),
            R"("colorSpace": "linear",)");
    }

    /// The box round what is lit in the flat view, in metres: left, bottom, right and top.
    vec4 extent(const Viewpoint& viewpoint = kFlatView) {
        const std::vector<float> drawn = light(viewpoint);
        vec2 low(INFINITY);
        vec2 high(-INFINITY);
        for (std::uint32_t pixel = 0; pixel < kWidth * kHeight; ++pixel) {
            const glm::uvec2 at(pixel % kWidth, pixel / kWidth);
            if (light_at(drawn, at.x, at.y).r < 0.01F) continue;
            low = glm::min(low, vec2(at));
            high = glm::max(high, vec2(at) + 1.0F);
        }
        return vec4(low.x - 80, 60 - high.y, high.x - 80, 60 - low.y) / 40.0F;
    }
};

TEST_F(Steering, SpritesAndMeshesAreStretchedAndMirroredByHowTheyFace) {
    const auto expect = [&](std::string_view fields, PlayOptions options, vec4 box_in_metres,
                            const Viewpoint& from = kFlatView) {
        world.play(one(fields), options);
        world.update(0);
        const vec4 found = extent(from);
        EXPECT_LT(glm::distance(found, box_in_metres), 0.03F)
            << fields << concat(": ", found.x, " ", found.y, " ", found.z, " ", found.w);
        world.stop_all();
    };
    expect(R"("sprite": {"look": "plain"})", {.axis_scale = Vec3{1, 3, 1}}, {-0.5, -0.5, 0.5, 0.5});
    expect(R"("sprite": {"look": "plain"})", {.axis_scale = Vec3{2, 0.01F, 2}}, {-1, -1, 1, 1});
    expect(R"("sprite": {"look": "plain", "pivot": [0, 0], "sides": "front"})", {.axis_scale = Vec3{-1, 1, 1}},
           {-1, 0, 0, 1});
    expect(R"("sprite": {"look": "plain", "pivot": [0, 0]})", {.axis_scale = Vec3{1, -1, 1}}, {0, -1, 1, 0});
    expect(R"("sprite": {"look": "plain", "facing": "upright"})", {.axis_scale = Vec3{1, 2, 1}}, {-0.5, -1, 0.5, 1});
    expect(R"("sprite": {"look": "plain", "facing": "emitter", "sides": "front"})",
           {.rotation = upright, .axis_scale = Vec3{-3, 1, 2}}, {-1.5, -1, 1.5, 1});
    expect(R"("sprite": {"look": "plain", "facing": "flat", "sides": "front"})", {.axis_scale = Vec3{-3, 1, 2}},
           {-1.5, -1, 1.5, 1}, {.position = {0, 10, 0.001F}, .ortho_height = 3});
    expect(R"("mesh": {"type": "plane"}, "sprite": {"look": "plain", "sides": "front"})",
           {.rotation = upright, .axis_scale = Vec3{-3, 1, 2}}, {-1.5, -1, 1.5, 1});
    // From out of view, where bounds that ignored the scale would cull it.
    expect(R"("position": [1, 0, 0], "sprite": {"look": "plain"})",
           {.position = {20, 0, 0}, .axis_scale = Vec3{-20, 1, 1}}, {-0.5, -0.5, 0.5, 0.5});
    expect(R"("motion": {"gravity": 2}, "sprite": {"look": "plain"})",
           {.position = {0, 20, 0}, .rotation = upright, .time = 1, .axis_scale = Vec3{1, 1, -20}},
           {-0.5, -0.5, 0.5, 0.5});
}

TEST_F(Steering, AStretchedPlayCollidesWithTheWorldAsItIs) {
    const auto place = [&](std::string_view fields, Vec3 scale, double time) {
        world.play(one(fields), {.time = time, .axis_scale = scale});
        world.update(0);
        const Particle particle = world.read_particles().at(0);
        world.stop_all();
        return to_glm(particle.position);
    };
    const auto shot_at = [](std::string_view collider, std::string_view then) {
        return concat(R"("motion": {"velocity": [1, 0, 0]}, "collision": {"with": [)", collider,
                      R"(], "radius": 0.25, )", then, "}");
    };
    constexpr std::string_view kSticks = R"("then": "stick")";
    constexpr Vec3 kLong{-4, 1, 1};
    EXPECT_TRUE(
        near(place(shot_at(R"({"type": "sphere", "space": "world", "position": [-3, 0, 0], "radius": 1})", kSticks),
                   kLong, 2),
             {-1.75, 0, 0}));
    EXPECT_TRUE(near(place(shot_at(R"({"type": "box", "position": [1, 0, 0], "size": [1, 1, 1]})", kSticks), kLong, 2),
                     {-1.75, 0, 0}));
    EXPECT_TRUE(
        near(place(shot_at(R"({"type": "plane", "position": [1, 0, 0], "normal": [-1, 0, 0]})", kSticks), kLong, 2),
             {-3.75, 0, 0}));
    // A slope of 45 degrees turns it straight up, at its stretched speed.
    EXPECT_TRUE(
        near(place(shot_at(R"({"type": "plane", "space": "world", "position": [-2.353553, 0, 0], "normal": [1, 1, 0]})",
                           R"("bounce": 1, "friction": 0)"),
                   kLong, 1),
             {-2, 2, 0}));
    EXPECT_TRUE(near(place(R"("motion": {"gravity": 6, "speedLimit": 100})", {1, -2, 1}, 1), {0, -6.1F, 0}));
}

TEST_F(Steering, AHiddenPlayShowsNothingAndGoesOn) {
    scenery.set_environment(kDark);
    scenery.add({.mesh = box, .position = {0, 0, -1}, .scale = {4, 3, 1}});
    const Effect effect = load(R"({"emit": {"rate": 30}, "life": 1, "motion": {"speed": 1}, "light": {}},
        {"emit": {"rate": 30}, "life": 1, "motion": {"speed": 2, "speedLimit": 1}, "trail": {}})");
    world.play(effect, {.seed = 1});
    run(3, 0.2);
    const Image expected = picture(kFlatView);
    EXPECT_GT(total_light(light()).r, 100);
    world.stop_all();

    const Play play = world.play(effect, {.seed = 1, .hidden = true});
    for (int frame = 0; frame < 3; ++frame) {
        world.update(0.2);
        EXPECT_EQ(total_light(light()).r, 0);
    }
    EXPECT_TRUE(world.inspect(play).value().hidden);
    world.hide(play, false);
    EXPECT_GT(psnr(picture(kFlatView), expected), 60);
}

TEST_F(Steering, AFadeTakesEveryLookAwayEvenlyAndUploadsNothing) {
    scenery.set_environment(kDark);
    scenery.add({.mesh = box,
                 .material = scenery.add_material({.emissive = Color::hex(0x808080)}),
                 .position = {0, 0, -2},
                 .scale = {4, 3, 1}});
    const float bare = total_light(light()).r;
    for (
        const std::string_view fields : {
            R"("opacity": 3, "sprite": {"look": "glow"})",
            R"("sprite": {"look": "plain", "blend": "normal", "cutoff": 0.9})",
            R"("sprite": {"look": "plain", "blend": "normal", "premultiplied": true})",
            R"("sprite": {"look": "plain", "blend": "opaque"})",
            R"("color": [0, 0, 0], "sprite": {"look": "plain", "blend": "multiply"})",
            R"("color": [0.5, 0.5, 0.5], "sprite": {"look": "plain", "blend": "subtract"})",
            R"("mesh": {"type": "box"}, "sprite": {"look": "plain", "blend": "opaque"})",
            R"("sprite": false, "motion": {"velocity": [1, 0, 0]}, "trail": {"length": 1, "sprite": {"look": "plain"}})",
            R"("sprite": false, "motion": {"velocity": [1, 0, 0]}, "trail": {"length": 1, "sprite": {"look": "plain", "blend": "opaque"}})",
            R"("sprite": false, "light": {"range": 5})",
        }) {
        const Play play = world.play(one(fields), {.time = 1, .speed = 0});
        const float full = total_light(light()).r - bare;
        EXPECT_GT(std::abs(full), 20) << fields;
        world.fade_out(play, 4);
        world.update(2);
        world.fade_out(play, 1);  // From half its strength.
        EXPECT_NEAR((total_light(light()).r - bare) / full, 0.5, 0.03) << fields;
        world.update(0.5);
        EXPECT_NEAR((total_light(light()).r - bare) / full, 0.25, 0.03) << fields;
        const std::uint64_t while_fading = world.statistics().upload_bytes;
        world.stop(play);
        world.play(one(fields), {.time = 1, .speed = 0});
        stage.draw(kFlatView);
        world.update(0.5);
        stage.draw(kFlatView);
        EXPECT_EQ(while_fading, world.statistics().upload_bytes) << fields;
        world.stop_all();
    }
}

TEST_F(Steering, PerMetreHeedsTheScaleAndAReloadKeepsWhatWasLaid) {
    const auto save = [](std::string_view more) {
        return temporary_file(
            "smoke.json",
            effect_file(concat(R"({"name": "smoke", "emit": {"perMetre": 10}, "life": 0.95, "motion": {"speed": 1}},
            {"emit": {"rate": "40 * p"}, "life": 0.95, "motion": {"speed": "p"}},
            {"emit": {"perMetre": 5}, "life": 0.95, "motion": {"speed": 1, "speedLimit": 9}})",
                               more),
                        R"("parameters": {"p": 1},)"));
    };
    const Effect effect = world.load(save(""));
    const Play play = world.play(effect, {.scale = 2});
    for (int frame = 1; frame <= 20; ++frame) {
        if (frame == 18) world.set(play, "p", 0.0F);
        world.move(play, {0.41F * static_cast<float>(frame), frame < 15 ? 0.0F : 0.01F, 0});
        world.update(0.1);
    }
    const std::vector<Particle> laid = world.read_particles();
    EXPECT_EQ(std::ranges::count(laid, 0U, &Particle::emitter), 20);
    world.reload(effect, save(""));
    EXPECT_TRUE(same_particles(world.read_particles(), laid, 1e-5F));

    // An emitter that is new lays its particles along the same path.
    world.reload(effect, save(R"(, {"emit": {"perMetre": 20}, "life": 0.5})"));
    std::vector<Particle> after = world.read_particles();
    const auto is_new = [](const Particle& particle) { return particle.emitter == 3; };
    for (const Particle& particle : after) {
        if (!is_new(particle)) continue;
        EXPECT_NEAR(particle.position.x, 8.2 - (4.1 * particle.age), 1e-3);
    }
    EXPECT_NEAR(static_cast<double>(std::erase_if(after, is_new)), 20.5, 0.5);
    EXPECT_TRUE(same_particles(after, laid, 1e-5F));
}

}  // namespace
}  // namespace brazier::test
