// A device that is lost, memory that runs out, a file that is half written and a target with no size.
#include <webgpu.h>

#include <brazier/gltf.hpp>
#include <set>

#include "gpu/connection.h"
#include "support/support.h"

namespace {

WGPUDevice latest_device = nullptr;

}  // namespace

// A stage keeps its device to itself. The linker sends the library's call here (--wrap), which shows it to the tests.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
extern "C" WGPUQueue __real_wgpuDeviceGetQueue(WGPUDevice device);
extern "C" WGPUQueue __wrap_wgpuDeviceGetQueue(WGPUDevice device) {
    return __real_wgpuDeviceGetQueue(latest_device = device);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)

namespace brazier::test {
namespace {

void lose_device() { wgpuDeviceDestroy(latest_device); }

std::shared_ptr<const Image> blank(std::uint32_t width, std::uint32_t height) {
    return std::make_shared<const Image>(
        Image{.width = width, .height = height, .rgba = std::vector<std::uint8_t>(std::size_t{4} * width * height)});
}

using DeviceLoss = OnGpu;

TEST_F(DeviceLoss, AStageGoesOnWithTheSamePictureAndHandles) {
    Scene scene(world, "tests/data/scenes/everything.json", {.model_loader = gltf_loader()});
    const Play teleport = world.play(world.load("teleport"), {.keep = true});
    world.play(world.load("tests/data/everything.json"), {.scale = 0.3F});
    world.play(world.load("explosion"), {.time = -0.9});
    const Viewpoint eye = scene.info().cameras[0].viewpoint;
    for (int frame = 0; frame < 12; ++frame) {
        world.move(teleport, {.x = static_cast<float>(frame) / 9});
        world.update(0.1);
        scene.update();
        stage.draw(eye);
    }
    const Image before = stage.capture();
    const std::vector<Particle> particles = world.read_particles();
    const std::uint64_t held = world.statistics().gpu_bytes;

    for (int loss = 0; loss < 2; ++loss) {
        lose_device();
        EXPECT_TRUE(world.device_lost());
        EXPECT_TRUE(mentions(refusal(ErrorCode::GpuFailure, [&] { static_cast<void>(stage.capture()); }), "lost"));
        EXPECT_GT(psnr(picture(eye), before), 60);
        EXPECT_FALSE(world.device_lost());
        EXPECT_TRUE(same_particles(world.read_particles(), particles, 1e-4F));
        EXPECT_LE(world.statistics().gpu_bytes, held);
    }
    EXPECT_TRUE(world.seek(teleport, 0));
    world.update(0);
    stage.draw(eye);
    world.wait();
    EXPECT_GT(world.statistics().instances_drawn.value(), 10U);
    EXPECT_EQ(world.statistics().pipelines_created, 0U);
}

TEST_F(DeviceLoss, WhatIsDoneMeanwhileIsNotLost) {
    const auto furnish = [](World& some) {
        some.play(some.load("tests/data/everything.json"), {.scale = 0.2F, .seed = 1});
        const auto image = std::make_shared<const Image>(load_image("tests/data/scenes/checks.png"));
        Scenery& scenery = some.scenery();
        scenery.set_environment({.sun = {.shadows = true}});
        scenery.add_light({.position = {.x = 0, .y = 1, .z = 1}});
        const std::vector many(5000, InstanceData{.mesh = some.add_mesh(make_sphere(0.2F, 6)),
                                                  .material = scenery.add_material({.color_map = {blank(2048, 2048)}}),
                                                  .visible = false});
        scenery.set(scenery.add(many).back(), {.visible = true});
        some.update(0.7);
    };
    lose_device();  // With no update after it, so that it is found in the middle of a load.
    furnish(world);
    stage.resize(100, 90);
    const Image recovered = picture();

    Stage unharmed({.width = 100, .height = 90, .portable = true, .world = steady()});
    furnish(unharmed.world());
    unharmed.draw(kNearView);
    EXPECT_GT(psnr(recovered, unharmed.capture()), 60);
}

TEST_F(DeviceLoss, AnEventIsNotReportedAgain) {
    world.play(load(R"({"emit": {"bursts": [{"count": 3}]}, "life": 1, "report": ["birth", "death"]})"));
    std::vector<ParticleEvent::Kind> heard;
    for (int frame = 0; frame < 16; ++frame) {
        world.update(0.1);
        if (frame == 5) lose_device();
        stage.draw(kFlatView);
        world.wait();
        for (const ParticleEvent& event : world.events()) heard.push_back(event.kind);
    }
    using enum ParticleEvent::Kind;
    EXPECT_EQ(heard, (std::vector{Birth, Birth, Birth, Death, Death, Death}));
}

TEST_F(DeviceLoss, EventsThatWereOnTheirWayAreFoundAgain) {
    world.play(load(R"({"emit": {"rate": 100, "duration": 1, "loop": false}, "life": 0.1, "report": ["birth"]})"));
    std::multiset<std::uint32_t> heard;
    for (int frame = 0; frame < 12; ++frame) {
        world.update(0.1);
        if (frame == 3) lose_device();
        if (frame == 5) stage.draw(kFlatView);  // It gets a new device.
        if (frame != 3) world.wait();
        for (const ParticleEvent& event : world.events()) heard.insert(event.id);
    }
    EXPECT_EQ(heard.size(), 100U);
    EXPECT_EQ(std::set(heard.begin(), heard.end()).size(), 100U);
}

TEST(HostsDevice, IsReplacedByTheHostAndAFailedTryLosesNothing) {
    const gpu::Connection first({}, true, false);
    World world(first.device());
    const Play fire = world.play(world.load("fire"), {.seed = 3, .time = 1});
    const std::vector<Particle> before = world.read_particles();
    lose_device();
    world.update(0);
    EXPECT_TRUE(world.device_lost());
    refusal(ErrorCode::BadArgument, [&] { world.replace_device(nullptr); });

    const gpu::Connection stillborn({}, true, false);
    wgpuDeviceDestroy(stillborn.device());
    world.replace_device(stillborn.device());
    EXPECT_TRUE(world.device_lost());

    gpu::Connection second({}, true, false);
    world.replace_device(second.device());
    EXPECT_FALSE(world.device_lost());
    EXPECT_EQ(of_play(world.read_particles(), fire).size(), 28U);
    EXPECT_TRUE(same_particles(world.read_particles(), before, 0));
    second.check();
    world.replace_device(first.device());  // So that it holds nothing of a connection that goes before it.
}

TEST(HostsDevice, MayComeAfterTheWorldHasBegun) {
    const gpu::Connection connection({}, true, false);
    World late(WorldOptions{});
    World early(connection.device());
    const auto capacity_of = [](const World& world) {
        return std::tuple(world.limits().atlas_side, world.limits().instances, world.inspect().budgets[1].limit);
    };
    EXPECT_EQ(capacity_of(late), capacity_of(early)) << "with no device, it has WebGPU's default limits";
    for (World* world : {&late, &early}) {
        world->play(world->load("explosion"));
        world->update(0.3);
    }
    late.replace_device(connection.device());
    EXPECT_GT(late.statistics().upload_bytes, 65'536U) << "that call pays for the upload, and not the next frame";
    EXPECT_GT(early.read_particles().size(), 10U);
    EXPECT_TRUE(same_particles(late.read_particles(), early.read_particles(), 0));
}

TEST_F(DeviceLoss, AStageTakesNoDeviceButItsOwn) {
    const gpu::Connection other({}, true, false);
    refusal(ErrorCode::BadArgument, [&] { world.replace_device(other.device()); });
    EXPECT_FALSE(world.device_lost());
}

TEST(GpuMemory, RunningOutIsAnErrorAfterWhichTheWorldGoesOn) {
    Stage stage(
        {.width = kWidth, .height = kHeight, .portable = true, .world = steady({.gpu_byte_budget = 12U << 20U})});
    World& world = stage.world();
    Scenery& scenery = world.scenery();
    const Mesh box = world.add_mesh(make_box({.x = 0.2F, .y = 0.2F, .z = 0.2F}));
    scenery.add({.mesh = box});
    world.play(world.load("fire"), {.time = 1});
    const auto picture = [&stage] {
        stage.draw(kNearView);
        return stage.capture();
    };
    const Image before = picture();
    const auto runs_out = [&](
                              std::string_view what, const std::function<void()>& action,
                              const std::function<void()>& undo = [] {}) {
        EXPECT_TRUE(mentions(refusal(ErrorCode::OutOfMemory, action), what));
        undo();
        EXPECT_GT(psnr(picture(), before), 60) << what;
        EXPECT_EQ(std::pair(world.statistics().plays, world.statistics().instances), std::pair(1U, 1U)) << what;
    };

    runs_out("a picture", [&] { stage.resize(2000, 2000); });
    runs_out("shadow maps", [&] { scenery.set_environment({.sun = {.intensity = 9, .shadows = true}}); });
    const Effect smoke = world.load_text(effect_file(R"({"emit": {"count": 200000}, "sprite": {"blend": "normal"}})"));
    const Play too_much = world.play(smoke);
    runs_out("sprites", picture, [&] { world.stop(too_much); });

    // The pool is a budget like the others.
    const Play swarm =
        world.play(world.load_text(effect_file(R"({"emit": {"count": 500000}, "motion": {"wind": 1}})")));
    const PlayReport report = world.inspect(swarm).value();
    EXPECT_GT(report.particles, 10'000U);
    EXPECT_EQ(report.particles + report.dropped, 500000U);
    EXPECT_EQ(world.inspect().budgets.back().dropped, report.dropped);
    world.stop(swarm);

    runs_out("atlas", [&] { static_cast<void>(scenery.add_material({.color_map = {blank(2048, 2048)}})); });
    runs_out("meshes", [&] { static_cast<void>(world.add_mesh(make_sphere(1, 768))); });
    runs_out("plays", [&] { world.play(smoke, {.places = std::vector<Vec3>(1'000'000)}); });
    runs_out("instances", [&] { scenery.add(std::vector(400'000, InstanceData{.mesh = box})); });
}

TEST(GpuMemory, WhatIsUnloadedMakesRoomForAnotherKind) {
    Stage stage(
        {.width = kWidth, .height = kHeight, .portable = true, .world = steady({.gpu_byte_budget = 36U << 20U})});
    World& world = stage.world();
    Scenery& scenery = world.scenery();
    const auto checks = std::make_shared<const Image>(load_image("tests/data/scenes/checks.png"));
    scenery.add({.mesh = world.add_mesh(make_box()), .material = scenery.add_material({.color_map = {checks}})});
    const auto picture = [&stage] {
        stage.draw(kNearView);
        return stage.capture().rgba;
    };
    const auto before = picture();
    const Geometry ball = make_sphere(1, 768);
    const MaterialData large{.color_map = {blank(1984, 2048)}};
    for (int round = 0; round < 2; ++round) {
        const Material material = scenery.add_material(large);
        refusal(ErrorCode::OutOfMemory, [&] { static_cast<void>(world.add_mesh(ball)); });
        scenery.remove_material(material);
        const Mesh mesh = world.add_mesh(ball);
        refusal(ErrorCode::OutOfMemory, [&] { static_cast<void>(scenery.add_material(large)); });
        world.remove_mesh(mesh);
        EXPECT_TRUE(picture() == before);
    }

    // Too much for the next device, until it is taken back.
    lose_device();
    world.update(0);
    const Material material = scenery.add_material(large);
    const Mesh mesh = world.add_mesh(ball);
    refusal(ErrorCode::OutOfMemory, picture);
    scenery.remove_material(material);
    world.remove_mesh(mesh);
    EXPECT_TRUE(picture() == before);
}

TEST(GpuMemory, WithNoneLeftUpdatesGoOnAndAnEntryIsNotReplaced) {
    Stage stage({.width = 8, .height = 8, .portable = true, .world = steady({.gpu_byte_budget = 6U << 20U})});
    World& world = stage.world();
    const Effect trail =
        world.load_text(effect_file(R"({"space": "world", "life": 50, "emit": {"rate": 1, "perMetre": 1}})"));
    Registry registry(world);
    registry.define_preset("trail", trail);
    registry.define_preset("many", world.load_text(effect_file(repeated("{}", 500))));
    registry.add("kept", {.preset = "trail"});
    std::vector<Play> moving(20);
    for (Play& play : moving) play = world.play(trail);
    world.move(moving[0], {.x = -1});
    world.update(0.1);
    for (const std::size_t places : {1000, 0}) {
        refusal(ErrorCode::OutOfMemory, [&] {
            while (true) world.play(trail, {.places = std::vector<Vec3>(places)});
        });
    }

    const std::uint64_t used = world.inspect().budgets[0].used;
    refusal(ErrorCode::OutOfMemory, [&] { registry.add("kept", {.preset = "many"}); });
    EXPECT_FALSE(world.finished(registry.find("kept")));
    EXPECT_EQ(world.inspect().budgets[0].used, used);
    for (int frame = 1; frame <= 40; ++frame) {
        for (const Play play : moving) world.move(play, {.x = static_cast<float>(2 * frame)});
        world.update(0.1);
    }
    EXPECT_EQ(world.inspect(moving.back()).value().transform.position.x, 80);
}

TEST(HostsDevice, ThatIsTooSmallIsRefusedAndALargerOneIsStillTaken) {
    const gpu::Connection large({}, false, false);
    const gpu::Connection small({}, true, false);
    World world(large.device(), {.target = {.depth = DepthFormat::Depth32Float}});
    static_cast<void>(world.scenery().add_material({.color_map = {blank(16384, 2)}}));
    EXPECT_TRUE(mentions(refusal(ErrorCode::OverLimit, [&] { world.replace_device(small.device()); }), "allows 8192"));
    EXPECT_TRUE(world.device_lost());
    world.replace_device(large.device());
    EXPECT_FALSE(world.device_lost());
}

using Atlases = OnGpu;

TEST_F(Atlases, ImagesThatCannotFitAreRefusedBeforeTheyTakeMemory) {
    static_cast<void>(world.scenery().add_material({.color_map = {blank(8, 8)}}));
    const std::uint64_t held = world.statistics().gpu_bytes;
    refusal(ErrorCode::OverLimit,
            [&] { static_cast<void>(world.scenery().add_material({.color_map = {blank(8193, 2)}})); });
    EXPECT_EQ(world.statistics().gpu_bytes, held);
}

using Oversize = OnGpu;

TEST_F(Oversize, ASceneThatTheDeviceCannotHoldIsRefusedBeforeAnythingIsMade) {
    const std::string path = temporary_file("vast.json", R"({"format": "brazier-scene", "version": 1,
        "meshes": {"box": {"type": "box"}}, "groups": {"yard": [{"floor": {"columns": 1000, "rows": 1000}}]},
        "objects": [{"group": "yard", "row": {"count": 2, "step": [1, 0, 0]}},
                    {"mesh": "box", "row": {"count": 796203, "step": [1, 0, 0]}}]})");
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { const Scene scene(world, path); }),
                         "vast.json:3:20: objects: these are 2796203 instances and tiles, and this device holds at "
                         "most 2796202"));
}

using Reloading = OnGpu;

TEST_F(Reloading, AHalfWrittenFileOrImageKeepsTheOldEffect) {
    const std::string text = effect_file(R"({"emit": {"count": 7}, "size": 0.5, "sprite": {"texture": "half.png"}})");
    const std::string png = read_file("tests/data/scenes/checks.png");
    temporary_file("half.png", png);
    const std::string path = temporary_file("half.json", text);
    const Effect effect = world.load(path);
    world.play(effect, {.time = 0.5});
    const Image before = picture();
    for (const auto& [name, whole] : {std::pair("half.json", text), std::pair("half.png", png)}) {
        for (const std::size_t kept : {std::size_t{0}, std::size_t{20}, whole.size() / 2, whole.size() * 3 / 4}) {
            temporary_file(name, whole.substr(0, kept));
            EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { world.reload(effect, path); }), name));
        }
        temporary_file(name, whole);
    }
    EXPECT_EQ(picture().rgba, before.rgba);
}

TEST(ReloadingPastABudget, PutsEveryPlayBack) {
    Stage stage({.width = 8, .height = 8, .portable = true, .world = steady({.gpu_byte_budget = 6U << 20U})});
    World& world = stage.world();
    const Effect effect = world.load_text(effect_file(R"({"emit": {"count": 2}})"));
    for (int play = 0; play < 500; ++play) world.play(effect);
    const std::string many = temporary_file("many.json", effect_file(repeated("{}", 200)));
    refusal(ErrorCode::OutOfMemory, [&] { world.reload(effect, many); });
    EXPECT_EQ(world.info(effect).emitters.size(), 1U);
    EXPECT_EQ(world.statistics().plays, 500U);
    EXPECT_EQ(world.inspect().budgets[0].used, 1000U);
}

TEST(Targets, ThatAreEmptyOrResizedAreHarmless) {
    Stage stage({.width = 0, .height = 0, .portable = true, .world = steady()});
    World& world = stage.world();
    const Scene scene(world, "tests/data/scenes/everything.json", {.model_loader = gltf_loader()});
    world.play(world.load("fire"), {.time = 1});
    const auto picture = [&](std::uint32_t width, std::uint32_t height) {
        stage.resize(width, height);
        stage.draw(scene.info().cameras[0].viewpoint, {.raster = Raster::Compute});
        stage.draw_inset(kNearView, {});
        return stage.capture();
    };
    EXPECT_EQ(picture(0, 0).rgba.size(), 4U);
    const Image before = picture(64, 48);
    EXPECT_EQ(picture(0, 9).rgba, before.rgba);
    for (const auto& [width, height] :
         {std::pair(1U, 1U), std::pair(1U, 300U), std::pair(333U, 1U), std::pair(131U, 97U)})
        EXPECT_EQ(picture(width, height).width, width);
    refusal(ErrorCode::OverLimit, [&] { stage.resize(9000, 1); });
    EXPECT_EQ(picture(64, 48).rgba, before.rgba);
}

}  // namespace
}  // namespace brazier::test
