// Layered looks, beams, swept trails, text, skins, decals and shadows, by the light of chosen pixels, in each way of
// drawing.
#include <numbers>

#include "core/color.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Texel = std::array<std::uint8_t, 4>;

/// An image of one row.
struct Strip {
    std::string name;
    std::vector<Texel> texels;
};

Strip grey_strip(std::string name, const std::function<int(int)>& level) {
    Strip strip{.name = std::move(name), .texels = {}};
    for (int x = 0; x < 64; ++x) {
        const auto grey = static_cast<std::uint8_t>(level(x));
        strip.texels.push_back({grey, grey, grey, 255});
    }
    return strip;
}

/// From black on the left to white on the right.
Strip slope() {
    return grey_strip("slope", [](int x) { return (4 * x) + 2; });
}

struct Way {
    Backend backend;
    Raster raster;
    const char* name;

    friend std::ostream& operator<<(std::ostream& out, const Way& way) { return out << way.name; }
};

/// A stage is slow to make, so each way has one test with many parts.
class Layered : public testing::TestWithParam<Way> {
protected:
    /// A square from -1 to 1, unless `emitter` says otherwise.
    Play show(std::string_view sprite, const std::vector<Strip>& strips = {}, std::string_view emitter = "") {
        return show_emitter(concat(R"({"emit": {"bursts": [{"count": 1}]}, "life": 99, "size": 2, )", emitter,
                                   R"("sprite": {"look": "plain", )", sprite, "}}"),
                            strips);
    }

    Play show_emitter(std::string_view emitter, const std::vector<Strip>& strips = {}, std::string_view top = "") {
        std::vector<NamedImage> images;
        images.reserve(strips.size());
        for (const Strip& strip : strips) {
            images.push_back({.name = strip.name,
                              .bytes = {strip.texels.front().data(), 4 * strip.texels.size()},
                              .width = static_cast<std::uint32_t>(strip.texels.size()),
                              .height = 1});
        }
        const std::string text = effect_file(emitter, concat(R"("colorSpace": "linear",)", top));
        world.stop_all();
        const Play play = world.play(world.load({.text = text, .images = images}), {.seed = 2});
        draw_after(0);
        return play;
    }

    void draw_after(double seconds, const Viewpoint& viewpoint = kFlatView) {
        world.update(seconds);
        stage.draw(viewpoint, {.raster = GetParam().raster});
        drawn = stage.capture_light();
    }

    /// In metres from the middle of the view.
    [[nodiscard]] vec4 at(float x, float y = 0) const {
        return light_at(drawn, static_cast<std::uint32_t>(80 + (40 * x)), static_cast<std::uint32_t>(60 - (40 * y)));
    }
    /// The number that an image would store for the red there.
    [[nodiscard]] float stored_at(float x, float y = 0) const { return to_display(at(x, y).r); }

    void expect_layers_to_combine();
    void expect_layers_to_move();
    void expect_erosion();
    void expect_ramps_and_fresnel();
    void expect_light_maps();
    void expect_beams();
    void expect_sweeps();
    void expect_text();
    void expect_decals();
    void expect_spot_lights();
    void expect_shadows();
    void expect_skins();

    Stage stage{
        {.width = kWidth, .height = kHeight, .portable = true, .world = steady({.backend = GetParam().backend})}};
    World& world = stage.world();
    std::vector<float> drawn;
};

INSTANTIATE_TEST_SUITE_P(Looks, Layered,
                         testing::Values(Way{Backend::WebGpu, Raster::Quads, "quads"},
                                         Way{Backend::WebGpu, Raster::Compute, "tiles"},
                                         Way{Backend::Cpu, Raster::Quads, "list"}),
                         testing::PrintToStringParamName());

void Layered::expect_layers_to_combine() {
    const Strip half{.name = "half", .texels = {{128, 64, 255, 255}}};
    show(R"("texture": "slope", "layers": [{"texture": "half"}])", {slope(), half});
    EXPECT_NEAR(stored_at(0.5F), 0.75 * 0.5, 0.015);
    EXPECT_NEAR(at(0.5F).b, to_linear(0.755F), 0.015);
    show(R"("texture": "slope", "layers": [{"texture": "half", "blend": "add", "range": [0, 0.5]}])", {slope(), half});
    EXPECT_NEAR(stored_at(-0.5F), 0.25 + 0.25, 0.015);
    show(R"("blend": "normal", "layers": [{"texture": "slope", "blend": "mask", "tiling": 2, "range": [1, 0]}])",
         {slope()});
    for (const float x : {-0.75F, 0.25F}) EXPECT_NEAR(at(x).a, 0.75, 0.03);

    // U runs clockwise from the bottom.
    show(R"("texture": "slope", "polar": true)", {slope()});
    EXPECT_NEAR(stored_at(-0.6F), 0.25, 0.02);
    EXPECT_NEAR(stored_at(0, 0.6F), 0.5, 0.02);
    show(R"("texture": "slope", "twist": 0.25)", {slope()});
    EXPECT_NEAR(stored_at(0, 0.6F), 0.65, 0.02);
}

void Layered::expect_layers_to_move() {
    show(R"("layers": [{"texture": "slope", "pan": [0.25, 0]}])", {slope()});
    for (const double step : {0.4, 31.0, 0.9}) {
        const float before = stored_at(0);
        draw_after(step);
        EXPECT_NEAR(std::remainder(stored_at(0) - before - (0.25 * step), 1), 0, 0.03) << step;
    }

    const Strip right{.name = "right", .texels = {{255, 128, 0, 255}}};
    show(R"("texture": "slope", "warp": {"texture": "right", "strength": 0.2})", {slope(), right});
    EXPECT_NEAR(stored_at(0), 0.3, 0.02);
    EXPECT_NEAR(stored_at(0.99F), 0.98, 0.03);

    // On a slope the two stages of a flow cancel, so this looks at a stripe that they carry to either side.
    const Strip stripe = grey_strip("stripe", [](int x) { return x == 31 || x == 32 ? 255 : 0; });
    show(R"("texture": "stripe", "flow": {"texture": "right", "strength": 0.5, "period": 2})", {stripe, right});
    const auto brightest_x = [this] {
        int best = 0;
        for (int x = -30; x < 30; ++x)
            best = at(static_cast<float>(x) / 40).r > at(static_cast<float>(best) / 40).r ? x : best;
        return static_cast<float>(best) / 40;
    };
    for (int frame = 0; frame < 6; ++frame) {
        const float before = brightest_x();
        draw_after(0.2);
        EXPECT_NEAR(std::remainder(brightest_x() - before - 0.1, 0.5), 0, 0.05) << frame;
    }

    // A stripe moves from a quarter of the way across to three quarters, and is in the middle between the frames.
    const Strip frames = grey_strip("frames", [](int x) { return x == 7 || x == 8 || x == 55 || x == 56 ? 255 : 0; });
    const Strip vectors{.name = "vectors", .texels = {right.texels[0], right.texels[0]}};
    show(
        R"("texture": "frames", "flipbook": {"columns": 2, "frame": 0.5, "motion": {"texture": "vectors", "strength": 0.5}})",
        {frames, vectors});
    EXPECT_GT(at(0).r, 0.9);
    EXPECT_EQ(at(-0.5F).r + at(0.5F).r, 0);
}

void Layered::expect_erosion() {
    show(R"("blend": "normal", "dissolve": 0.5, "erosion": {"texture": "slope", "softness": 0.001, "edge": 0})",
         {slope()});
    EXPECT_EQ(at(-0.1F).a, 0);
    EXPECT_EQ(at(0.1F).a, 1);

    // With no image it goes by its own alpha, and with no dissolve by its opacity.
    show(R"("blend": "normal", "layers": [{"texture": "slope", "blend": "mask"}], "erosion": {"softness": 0.2})",
         {slope()}, R"("opacity": 0.75,)");
    EXPECT_EQ(at(-0.55F).a, 0);
    EXPECT_NEAR(at(-0.31F).a, 0.5, 0.08);
    EXPECT_EQ(at(0).a, 1);

    const auto burnt = [this](std::string_view dissolve) {
        show(
            concat(
                R"("blend": "normal", "dissolve": )", dissolve,
                R"(, "erosion": {"texture": "slope", "softness": 0.001, "edge": 0.2, "edgeColor": [1, 0, 0], "edgeBrightness": 4})"),
            {slope()}, R"("color": [0, 0, 1],)");
    };
    burnt("0.5");
    EXPECT_GT(at(-0.17F).r, 3);
    EXPECT_EQ(at(0.5F), vec4(0, 0, 1, 1));
    burnt("0");
    EXPECT_EQ(at(-0.97F), vec4(0, 0, 1, 1));
    burnt("1");
    EXPECT_EQ(total_light(drawn), vec4(0));
}

void Layered::expect_ramps_and_fresnel() {
    show(
        R"("texture": "slope", "ramp": [{"grey": 0.25, "color": [1, 0, 0]}, {"grey": 0.5}, {"grey": 0.75, "color": [1, 1, 1], "brightness": 2}])",
        {slope()}, R"("color": [0, 0.5, 1], "brightness": 3,)");
    EXPECT_LT(glm::distance(vec3(at(-0.8F)), vec3(3, 0, 0)), 0.02);
    EXPECT_LT(glm::distance(vec3(at(-0.26F)), vec3(1.5F, 0.75F, 1.5F)), 0.2);
    EXPECT_LT(glm::distance(vec3(at(0.8F)), vec3(6)), 0.02);

    show(R"("sides": "front", "fresnel": {"center": 1, "edge": 0, "falloff": 2})", {},
         R"("mesh": {"type": "sphere"},)");
    for (const float x : {0.0F, 0.5F, 0.8F}) EXPECT_NEAR(at(x).r, 1 - (x * x), 0.04) << x;

    // The top of the square is moved right, and narrowed.
    show(
        R"("facing": "emitter")", {},
        R"j("mesh": {"type": "plane"}, "rotation": [90, 0, 0], "motion": {"offset": ["1 - v", 0, 0]}, "proportions": ["0.5 + 0.5 * v", 1, 1],)j");
    EXPECT_GT(at(1.3F, 0.9F).r, 0.99);
    EXPECT_EQ(at(0.3F, 0.9F).r, 0);
    EXPECT_GT(at(-0.8F, -0.9F).r, 0.99);
}

void Layered::expect_light_maps() {
    const auto lit_from = [this](Vec3 direction) {
        world.scenery().set_environment(
            {.sun = {.direction = direction, .color = Color::hex(0xffffff), .shadows = false},
             .sky = {.intensity = 0}});
        draw_after(0);
        return at(0).r;
    };
    show(R"("normalMap": "n")", {{.name = "n", .texels = {{255, 128, 128, 255}}}});
    const float whole = lit_from({1, 0, 0});
    EXPECT_GT(whole, 0.1);
    EXPECT_EQ(lit_from({-1, 0, 0}), 0);
    show(R"("normalMap": "n")", {{.name = "n", .texels = {{255, 128, 128, 255}}}}, R"("angle": 90,)");
    EXPECT_NEAR(lit_from({0, 1, 0}) / whole, 1, 0.02);

    show(R"("sixWay": {"positive": "a", "negative": "b"})",
         {{.name = "a", .texels = {{255, 200, 150, 255}}}, {.name = "b", .texels = {{100, 50, 225, 255}}}});
    for (const auto& [direction, level] : {std::pair(Vec3{1, 0, 0}, 255.0F),
                                           {{0, 1, 0}, 200},
                                           {{0, 0, -1}, 150},
                                           {{-1, 0, 0}, 100},
                                           {{0, -1, 0}, 50},
                                           {{0, 0, 1}, 225}})
        EXPECT_NEAR(lit_from(direction) / whole, to_linear(level / 255), 0.02) << level;
}

void Layered::expect_beams() {
    const Play play = show_emitter(
        R"({"size": 0.4, "beam": {"from": [-1, 0, 0], "to": "to"}, "sprite": {"look": "plain", "texture": "slope"}})",
        {slope()}, R"("parameters": {"to": {"vector": [1, 0, 0]}},)");
    EXPECT_NEAR(stored_at(0.5F, 0.15F), 0.75, 0.02);
    EXPECT_EQ(at(0.5F, 0.25F).r + at(1.05F).r, 0);
    draw_after(0, {.position = {0, 10, 0.01F}, .ortho_height = 3});
    EXPECT_NEAR(stored_at(0.5F, 0.15F), 0.75, 0.02);
    // Far past its first bounds, where it must not be culled.
    world.set(play, "to", Vec3{-1, 39, 0});
    draw_after(0, {.position = {0, 30, 10}, .target = {0, 30, 0}, .ortho_height = 3});
    EXPECT_NEAR(stored_at(-1), 30.0 / 39, 0.02);

    const auto bolt = [this](int branches) {
        show_emitter(concat(
            R"({"size": 0.1, "life": 9, "emit": {"bursts": [{"count": 1}]}, "sprite": {"look": "plain", "blend": "normal"},
            "beam": {"from": [-1.8, 0, 0], "to": [1.8, 0, 0], "jitter": 0.3, "rate": 10, "branches": )",
            branches, "}}"));
        return total_light(drawn).a;
    };
    const float trunk = bolt(0);
    EXPECT_GT(bolt(4), 1.08 * trunk);
    EXPECT_GT(at(-1.79F).a * at(1.79F).a, 0);
    const std::vector<float> first = drawn;
    draw_after(0.09);
    EXPECT_EQ(drawn, first);
    draw_after(0.02);
    EXPECT_NE(drawn, first);
}

void Layered::expect_sweeps() {
    // A quarter turn in one frame leaves a quarter of a ring, and not its chord.
    const Play play = show_emitter(
        R"({"life": 9, "sweep": {"from": [0, 0.6, 0], "to": [0, 1.4, 0]}, "sprite": {"blend": "normal"}})");
    const float half = std::numbers::sqrt2_v<float> / 2;
    world.move(play, {}, Quat{0, 0, -half, half});
    draw_after(0.05);
    for (const float radius : {0.5F, 0.7F, 1.3F, 1.5F})
        EXPECT_EQ(at(radius * half, radius * half).a, radius > 0.6F && radius < 1.4F ? 1 : 0) << radius;
    // It does not turn to the camera, so from above it is a line.
    draw_after(0, {.position = {0, 10, 0.01F}, .ortho_height = 3});
    EXPECT_LT(total_light(drawn).a, 60);

    const Play deep = show_emitter(
        R"({"life": 9, "sweep": {"from": [0, 0, -0.5], "to": [0, 0, 0.5]}, "sprite": {"blend": "normal"}})");
    world.move(deep, {1, 0, 0});
    draw_after(0.1, {.position = {0, 10, 0.01F}, .ortho_height = 3});
    EXPECT_NEAR(total_light(drawn).a, 40 * 40, 100);

    // Its emitter's scale lengthens the blade.
    world.move(
        show_emitter(R"({"life": 9, "scale": [1, 0.5, 1], "sweep": {"to": [0, 2, 0]}, "sprite": {"blend": "normal"}})"),
        {1, 0, 0});
    draw_after(0.1);
    EXPECT_NEAR(total_light(drawn).a, 40 * 40, 100);
    EXPECT_EQ(at(0.5F, 0.05F).a * at(0.5F, 0.95F).a, 1);
}

void Layered::expect_text() {
    // Each frame of this font is a square whose grey says which character it is.
    Strip font{.name = "font", .texels = {}};
    for (int frame = 0; frame < 12; ++frame)
        font.texels.push_back({static_cast<std::uint8_t>(20 * (frame + 1)), 0, 0, 255});
    const Play play =
        show_emitter(R"({"emit": {"count": 1}, "size": 0.4, "sprite": {"texture": "font", "flipbook": {"columns": 12}},
        "text": {"string": "é# !", "number": "n", "characters": "é0123456789!", "spacing": 1}})",
                     {font}, R"("parameters": {"n": 0},)");
    for (const auto& [number, wanted] : std::to_array<std::pair<float, std::string>>({{0, "e0 !"},
                                                                                      {-7.4F, "e7 !"},
                                                                                      {10, "e10 !"},
                                                                                      {999.5F, "e1000 !"},
                                                                                      {90210, "e90210 !"},
                                                                                      {100000, "e100000 !"},
                                                                                      {999999, "e999999 !"},
                                                                                      {1e9F, "e999999 !"}})) {
        world.set(play, "n", number);
        draw_after(0, {.position = {3, 4, -5}, .ortho_height = 3});
        std::string read;
        for (std::size_t place = 0; place < wanted.size(); ++place) {
            const float x = 0.4F * (static_cast<float>(place) - (static_cast<float>(wanted.size() - 1) / 2));
            read +=
                std::string_view(" e0123456789!").at(static_cast<std::size_t>(std::lround(stored_at(x) * 255 / 20)));
        }
        EXPECT_EQ(read, wanted);
        EXPECT_NEAR(total_light(drawn).a, 16.0 * 16 * static_cast<double>(wanted.size() - 1), 40) << wanted;
    }

    // Our own font has white strokes with a black outline.
    show_emitter(R"({"emit": {"count": 1}, "size": 2, "text": {"string": "l"}})");
    EXPECT_GT(at(-0.42F).r, 0.99);
    EXPECT_EQ(at(-0.23F), vec4(0, 0, 0, 1));
    EXPECT_EQ(at(0.3F), vec4(0));
    EXPECT_GT(at(0.3F, -0.63F).r, 0.99);
}

void Layered::expect_skins() {
    // Two squares, each on a joint of its own. The second's rises in one frame.
    const std::vector<Vec3> positions = {{-1.2F, 0, 0}, {-1, 0, 0},   {-1, 0.2F, 0},
                                         {1, 0, 0},     {1.2F, 0, 0}, {1, 0.2F, 0}};
    std::vector<std::uint32_t> joints(24);
    std::vector<float> weights(24);
    for (std::uint32_t vertex = 0; vertex < 6; ++vertex) {
        joints[(4 * vertex) + 3] = vertex / 3;
        weights[(4 * vertex) + 3] = 5;
    }
    const Mesh surface = world.add_mesh({.positions = positions}, {.joints = joints, .weights = weights});
    std::array<glm::mat4, 2> pose{glm::mat4(1), glm::mat4(1)};
    for (const std::string_view motion : {"{}", R"({"speedLimit": 1})"}) {
        world.stop_all();
        const Effect effect = world.load_text(effect_file(concat(
            R"({"emit": {"rate": 4000}, "life": 9, "size": 0.15, "sprite": {"look": "plain", "blend": "normal"}, "motion": )",
            motion, R"(, "shape": {"type": "mesh", "positions": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]]}})")));
        const Play play = world.play(effect, {.surface = surface});
        draw_after(0.02);
        EXPECT_EQ(at(-1.05F, 0.05F).a * at(1.05F, 0.05F).a, 1);
        pose[1][3].y = 1;
        EXPECT_TRUE(world.set_joints(play, std::bit_cast<std::array<float, 32>>(pose)));
        draw_after(0.03);
        // Those born before stay, and the new ones are spread along the way.
        for (const float y : {0.05F, 0.55F, 1.05F}) EXPECT_EQ(at(1.05F, y).a, 1) << y;
        EXPECT_EQ(at(1.05F, 1.35F).a + at(-1.05F, 0.55F).a, 0);
        // Its bounds follow, far outside those of the mesh.
        pose[1][3].y = 30;
        world.set_joints(play, std::bit_cast<std::array<float, 32>>(pose));
        draw_after(0.1, {.position = {0, 30, 10}, .target = {0, 30, 0}, .ortho_height = 3});
        EXPECT_EQ(at(1.05F, 0.05F).a, 1);
    }
}

void Layered::expect_decals() {
    // Black ground with a low step on the right and a tall post on the left, seen from above.
    Scenery& scenery = world.scenery();
    const Mesh box = world.add_mesh(make_box());
    const Material black = scenery.add_material({.color = {0, 0, 0}, .unlit = true});
    const auto add_box = [&](Vec3 position, Vec3 scale) {
        scenery.add({.mesh = box, .material = black, .position = position, .scale = scale});
    };
    add_box({0, -0.5F, 0}, {40, 1, 40});
    add_box({0.7F, 0, 0}, {0.4F, 0.4F, 0.4F});
    add_box({-0.7F, 0, 0}, {0.2F, 3, 0.2F});
    show(R"("texture": "slope", "blend": "normal", "decal": {})", {slope()});
    draw_after(0, {.position = {0, 10, 0.001F}, .ortho_height = 3});
    EXPECT_NEAR(stored_at(0), 0.5, 0.02);
    EXPECT_NEAR(stored_at(0.7F), 0.85, 0.02);
    EXPECT_EQ(at(-0.7F).r + at(1.1F).r + at(0, 1.1F).r, 0);

    // From within its box, with its centre behind the eye. Each view is aimed at one point.
    for (const auto& [target, wanted] : std::to_array<std::pair<Vec3, float>>(
             {{{0.7F, 0.2F, 0}, 0.85F}, {{0.4F, 0, 0.5F}, 0.7F}, {{0.9F, 0, -0.8F}, 0.95F}, {{1.3F, 0, 1.3F}, 0}})) {
        draw_after(0, {.position = {0.2F, 0.45F, 0}, .target = target});
        EXPECT_NEAR(stored_at(0), wanted, 0.02) << target.x;
    }
    // A flat one lies under the step.
    stage.draw({.position = {0, 10, 0.001F}, .ortho_height = 3}, {.raster = GetParam().raster, .flat_decals = true});
    drawn = stage.capture_light();
    EXPECT_NEAR(stored_at(0.3F), 0.65, 0.02);
    EXPECT_EQ(at(0.7F).r, 0);
    // What stands before it hides it.
    draw_after(0, {.position = {-3, 1.4F, 0}, .target = {0.2F, 0, 0}});
    EXPECT_LT(stored_at(0), 0.12);
    EXPECT_GT(stored_at(0.3F), 0.5);
    scenery.clear();
}

void Layered::expect_spot_lights() {
    Scenery& scenery = world.scenery();
    scenery.set_environment({.sun = {.intensity = 0}, .sky = {.intensity = 0}});
    const Light lamp = scenery.add_light({.position = {0, 0, -1}});
    // Lights may be summed at a sprite's corners, so these are small.
    const auto square_at = [](double x) {
        return concat(R"({"emit": {"count": 1}, "size": 0.2, "position": [)", x,
                      R"(, 0, 0], "sprite": {"look": "plain", "blend": "normal", "lit": true}})");
    };
    show_emitter(concat(square_at(-0.5), ",", square_at(0.5)));
    const Viewpoint from_behind{.position = {0, 0, -10}, .ortho_height = 3};
    draw_after(0, from_behind);
    const float all_round = at(-0.5F).r;
    EXPECT_GT(std::min(all_round, at(0.5F).r), 0.5);
    scenery.set_light(lamp, {.position = {0, 0, -1}, .angle = 25, .penumbra = 0.2F, .direction = {0.5F, 0, 1}});
    draw_after(0, from_behind);
    EXPECT_NEAR(at(-0.5F).r, all_round, 0.005);
    EXPECT_EQ(at(0.5F).r, 0);
    scenery.clear();
}

void Layered::expect_shadows() {
    Scenery& scenery = world.scenery();
    scenery.set_environment({.sun = {.direction = {0, 1, 0}, .color = {1, 1, 1}, .intensity = 1, .shadows = true},
                             .sky = {.intensity = 0}});
    const Mesh box = world.add_mesh(make_box());
    scenery.add({.mesh = box, .position = {-1, 3, 0}, .scale = {2, 0.1F, 2}});
    scenery.add({.mesh = box, .position = {0, -1.4F, 0}, .scale = {9, 0.1F, 9}});
    show(R"("blend": "normal", "lit": true)");
    EXPECT_EQ(at(-0.5F, 0.5F).r, 0);
    EXPECT_GT(at(0.5F, 0.5F).r, 0.5);
    stage.draw(kFlatView, {.raster = GetParam().raster, .shadows = false});
    drawn = stage.capture_light();
    EXPECT_NEAR(at(-0.5F, 0.5F).r, at(0.5F, 0.5F).r, 0.01);
}

TEST_P(Layered, EachTechniqueGivesItsLight) {
    expect_layers_to_combine();
    expect_layers_to_move();
    expect_erosion();
    expect_ramps_and_fresnel();
    expect_beams();
    expect_sweeps();
    expect_text();
    expect_skins();
    expect_light_maps();
    expect_decals();
    expect_spot_lights();
    expect_shadows();
}

}  // namespace
}  // namespace brazier::test
