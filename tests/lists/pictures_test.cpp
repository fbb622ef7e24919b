// The CPU back end's pictures, as WebGPU draws its lists, against those of the WebGPU back end.
#include <algorithm>
#include <brazier/gltf.hpp>
#include <filesystem>

#include "support/random_effect.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr double kLeastDecibels = 35;
// The CPU has no WGSL to move particles by, so this motion does nothing on either side.
constexpr std::string_view kFunctions = R"(
    fn lift(particle: MotionInput) -> vec3f { return vec3f(); }
    fn stripes(pixel: LookInput) -> vec4f { return vec4f(0.0, step(0.0, pixel.point.x), 0.0, pixel.color.a); })";

Stage stage_of(Backend backend, std::uint32_t samples, std::string_view functions) {
    return Stage({.width = kWidth,
                  .height = kHeight,
                  .samples = samples,
                  .portable = true,
                  .world = steady({.measure = true, .functions = {.text = functions}, .backend = backend})});
}

/// One that is filled by most of the particles.
Viewpoint framing(const std::vector<Particle>& particles) {
    vec3 middle(0);
    for (const Particle& particle : particles)
        middle += to_glm(particle.position) / static_cast<float>(particles.size());
    std::vector<float> reaches = {0.05F};
    for (const Particle& particle : particles) {
        const float size = particle.size_in_pixels ? 0 : largest(glm::abs(to_glm(particle.size)));
        reaches.push_back(glm::distance(to_glm(particle.position), middle) + (size / 2));
    }
    std::ranges::sort(reaches);
    const float reach = std::max(reaches[reaches.size() * 9 / 10], 0.05F);
    return {.position = to_public(middle + (reach * vec3(0.5F, 0.9F, 1.9F))), .target = to_public(middle)};
}

class BothBackEnds {
public:
    explicit BothBackEnds(std::uint32_t samples = 1, std::string_view functions = {})
        : gpu(stage_of(Backend::WebGpu, samples, functions)), cpu(stage_of(Backend::Cpu, samples, functions)) {}

    template <class Action>
    void each(const Action& action) {
        action(gpu.world());
        action(cpu.world());
    }

    /// Returns whether the effects show enough for the check to have meant something.
    bool expect_agreement(const Viewpoint& viewpoint, DrawOptions options, std::string_view name) {
        const auto picture = [&](Stage& stage) {
            stage.draw(viewpoint, options);
            return stage.capture();
        };
        const Image expected = picture(gpu);
        EXPECT_GE(psnr(picture(cpu), expected), kLeastDecibels) << name << " at " << gpu.world().time();
        options.effects = false;
        return psnr(picture(gpu), expected) < kLeastDecibels;
    }

    /// Plays an effect, and counts the times at which it shows.
    template <class Load>
    int expect_agreement_over_time(const Load& load, std::string_view name) {
        Effect effect;
        each([&](World& world) { world.play(effect = load(world), {.seed = 7}); });
        const bool display = cpu.world().info(effect).display_space;
        int shown = 0;
        for (const double step : {0.04, 0.23, 0.9}) {
            each([step](World& world) { world.update(step); });
            const DrawOptions options{.color_space = display ? ColorSpace::Display : ColorSpace::Linear};
            shown += expect_agreement(framing(gpu.world().read_particles()), options, name) ? 1 : 0;
        }
        each([](World& world) { world.stop_all(); });
        return shown;
    }

    /// Of those in a folder, or the built-ins. Returns the share that showed.
    double expect_agreement_of(const std::vector<std::string>& inputs) {
        const auto shows = [this](const std::string& input) {
            return expect_agreement_over_time([&](World& world) { return world.load(input); }, input) > 0;
        };
        return static_cast<double>(std::ranges::count_if(inputs, shows)) / static_cast<double>(inputs.size());
    }

    Stage gpu, cpu;
};

std::vector<std::string> files_in(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") files.push_back(entry.path().string());
    }
    std::ranges::sort(files);
    return files;
}

TEST(ListPictures, BuiltInEffectsAgree) { EXPECT_GT(BothBackEnds().expect_agreement_of(builtin_effects()), 0.8); }

TEST(ListPictures, TheLibrarysEffectsAgree) {
    EXPECT_GT(BothBackEnds().expect_agreement_of(files_in("library/effects")), 0.9);
}

TEST(ListPictures, OneOfEachOfTheLibrarysEffectsTakesFewDraws) {
    BothBackEnds both;
    std::vector<std::string> inputs = builtin_effects();
    for (const std::string& file : files_in("library/effects")) inputs.push_back(file);
    for (Stage* stage : {&both.gpu, &both.cpu}) {
        World& world = stage->world();
        for (std::size_t number = 0; number < inputs.size(); ++number) {
            const vec2 place = 3.0F * (vec2(number % 8, number / 8) - 3.5F);
            world.play(world.load(inputs[number]), {.position = {place.x, 0, place.y}, .seed = 1});
        }
        for (const double step : {0.05, 0.3, 0.7}) {
            world.update(step);
            stage->draw({.position = {0, 15, 28}}, {.raster = Raster::Quads});
            EXPECT_GT(world.statistics().draw_calls, 0U);
            EXPECT_LE(world.statistics().draw_calls, 12U);
        }
    }
}

TEST(ListPictures, ThreeQuarksFilesAgree) {
    EXPECT_GT(BothBackEnds().expect_agreement_of(files_in("tests/data/quarks")), 0.8);
}

TEST(Functions, EffectFilesAgreeOnBothBackEnds) {
    EXPECT_GT(BothBackEnds(1, kFunctions).expect_agreement_of(files_in("tests/data")), 0.7);
}

TEST(ListPictures, RandomEffectsAgree) {
    BothBackEnds both;
    int shown = 0;
    for (std::uint32_t seed = 0; seed < seeds(12); ++seed) {
        shown += both.expect_agreement_over_time([seed](World& world) { return world.load_text(random_effect(seed)); },
                                                 concat("seed ", seed));
    }
    EXPECT_GE(shown, seeds(12));
}

TEST(ListPictures, ScenesAgreeWithTheirLightsAndGlass) {
    BothBackEnds both;
    std::vector<std::string> inputs = builtin_scenes();
    inputs.emplace_back("tests/data/scenes/everything.json");
    inputs.push_back(temporary_file("glass.json", R"({"format": "brazier-scene", "version": 1,
        "cameras": {"main": {"position": [0, 0.2, 4], "target": [0, 0.2, 0], "fov": 10}},
        "meshes": {"pane": {"type": "box", "size": [1, 1, 0.02]}},
        "materials": {"glass": {"color": [0, 0, 0.3, 0.9], "transparent": true, "unlit": true}},
        "objects": [{"effect": "fire"}, {"mesh": "pane", "material": "glass", "position": [0.5, 0.2, 1]}]})"));
    int shown = 0;
    for (const std::string& input : inputs) {
        std::vector<Scene> scenes;
        both.each([&](World& world) {
            scenes.emplace_back(world, input, SceneOptions{.model_loader = gltf_loader()});
            world.update(1.05);
            scenes.back().update();
        });
        shown += both.expect_agreement(scenes[0].info().cameras.at(0).viewpoint, {}, input) ? 1 : 0;
    }
    EXPECT_GE(shown, 3);
}

TEST(ListPictures, EveryShapeAndBlendAgreesWithFourSamplesAndInEitherColorSpace) {
    BothBackEnds both(4);
    both.each([](World& world) {
        world.play(world.load("tests/data/drawn.json"), {.seed = 1});
        world.update(1.2);
    });
    EXPECT_TRUE(both.expect_agreement(kFlatView, {}, "flat"));
    EXPECT_TRUE(both.expect_agreement({.position = {1, 1, 3}}, {.color_space = ColorSpace::Display}, "display"));
    EXPECT_TRUE(both.expect_agreement({.position = {-1, 0, -3}}, {.cover_glow = true}, "from behind"));

    both.each([](World& world) {
        world.stop_all();
        world.play(world.load_text(effect_file(R"(
            {"emit": {"count": 1}, "size": 2.5, "color": "#00f8", "mesh": {"type": "sphere"}, "sprite": {"blend": "normal"}},
            {"emit": {"count": 1}, "size": 0.8, "position": [-0.4, 0, 0.3], "sprite": {"look": "plain", "blend": "normal"}},
            {"emit": {"count": 1}, "size": 0.8, "position": [0.4, 0, -0.3], "sprite": {"look": "plain", "blend": "normal"}})")));
        world.update(0.1);
    });
    EXPECT_TRUE(both.expect_agreement(kFlatView, {}, "sprites inside a bubble"));
}

TEST(ListPictures, BothHeedAHostsFogAndItsChoiceOfPlays) {
    BothBackEnds both;
    both.each([](World& world) {
        const Effect effect = world.load_text(effect_file(R"(
            {"emit": {"count": 1}, "color": "#f00", "position": [0, 0.5, 0], "sprite": {"look": "plain", "blend": "normal"}},
            {"emit": {"count": 1}, "color": "#0f0", "position": [0, -0.5, 0], "sprite": {"look": "plain"}})"));
        world.play(effect, {.position = {.x = -1, .y = 0, .z = 1}});
        world.play(effect, {.position = {.x = 1, .y = 0, .z = -1}, .layers = 2});
        world.update(0.1);
    });
    both.gpu.draw(kFlatView);
    const Image plain = both.gpu.capture();
    for (const DrawOptions& options :
         {DrawOptions{.play_layers = 2}, DrawOptions{.plays_from = 10}, DrawOptions{.plays_to = 10},
          DrawOptions{.fog = {.color = {0, 0, 1}, .start = 8, .end = 12}}, DrawOptions{.fog = {.density = 0.08F}}}) {
        EXPECT_TRUE(both.expect_agreement(kFlatView, options, "two plays"));
        both.gpu.draw(kFlatView, options);
        EXPECT_LT(psnr(both.gpu.capture(), plain), 30);
    }
}

TEST(ListPictures, AWorldOnWebGpuMakesTheSameListsAsOneOnTheCpu) {
    BothBackEnds both;
    std::vector<std::vector<std::array<std::uint32_t, 16>>> records;
    both.each([&](World& world) {
        world.play(world.load("explosion"), {.seed = 1, .time = 0.4});
        const DrawList list = world.draw_list({.camera = kFlatView.camera(1, false), .viewport = {0, 0, 99, 99}});
        records.emplace_back();
        for (DrawRecord record : list.records) {
            record.words[7] &= 511U;  // The rest is its look's place in a table.
            records.back().push_back(record.words);
        }
        std::ranges::sort(records.back());
    });
    EXPECT_GT(records[0].size(), 50U);
    EXPECT_TRUE(records[0] == records[1]);
}

TEST(ListPictures, AStageOnTheCpuCountsReportsAndListsWithNoKernelForParticles) {
    BothBackEnds both;
    both.each([](World& world) {
        world.play(
            world.load_text(effect_file(R"({"emit": {"bursts": [{"count": 9}]}, "life": 0.5, "report": ["death"]},
                                                  {"emit": {"count": 20}, "motion": {"speed": 1}})")),
            {.seed = 1});
        world.update(0.3);
    });
    World& world = both.cpu.world();
    EXPECT_EQ(world.backend(), Backend::Cpu);
    EXPECT_TRUE(same_particles(world.read_particles(), both.gpu.world().read_particles(), 1e-3F));
    both.cpu.draw(kFlatView);
    EXPECT_EQ(world.statistics().particles, 29U);
    EXPECT_EQ(world.statistics().draw_calls, 1U);
    EXPECT_EQ(
        world.draw_list({.camera = kFlatView.camera(1, false), .viewport = {.width = 99, .height = 99}}).records.size(),
        29U);

    world.update(0.3);
    world.wait();
    EXPECT_EQ(world.events().size(), 9U);
    for (int frame = 0; frame < 3; ++frame) {
        world.update(0.02);
        both.cpu.draw(kFlatView);
    }
    const Statistics steady = world.statistics();
    EXPECT_EQ(steady.dispatches + steady.pipelines_created + steady.gpu_resources_created, 0U);
}

TEST(ListPictures, ViewsOfOneUpdateKeepTheirOwnRecords) {
    BothBackEnds both;
    both.each([](World& world) {
        world.play(world.load_text(effect_file(
                       R"({"emit": {"count": 3000}, "size": 0.05, "opacity": 0.3, "motion": {"speed": 1}})")),
                   {.seed = 1});
        world.update(1);
    });
    const auto picture = [](Stage& stage) {
        stage.draw(kFlatView);
        for (std::uint32_t inset = 0; inset < 8; ++inset)
            stage.draw_inset({.position = {static_cast<float>(inset), 1, 3}},
                             {.x = 20 * inset, .width = 20, .height = 60});
        return stage.capture();
    };
    EXPECT_GE(psnr(picture(both.cpu), picture(both.gpu)), kLeastDecibels);
}

}  // namespace
}  // namespace brazier::test
