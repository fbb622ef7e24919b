// The C API. examples/hello_fire.c shows that it is C11, and the npm package's tests go through it too.
#include <brazier/brazier.h>

#include <cstring>
#include <map>

#include "host_memory.h"
#include "support/support.h"

namespace brazier::test {
namespace {

testing::AssertionResult ok(BrazierResult result) {
    return testing::AssertionResult(result == BRAZIER_OK) << result << ": " << brazier_last_error();
}

testing::AssertionResult refused(BrazierResult result, BrazierResult wanted, std::string_view cause) {
    if (result != wanted) return testing::AssertionFailure() << result << ", not " << wanted;
    return mentions(brazier_last_error(), cause);
}

/// Files in memory, and a log.
struct Archive {
    std::map<std::string, std::string> files;
    std::vector<std::string> logged;
    int lent = 0;

    BrazierHost host() {
        return {.read_file = [](void* user, const char* path, size_t* size) -> const void* {
                    Archive& self = *static_cast<Archive*>(user);
                    if (std::string_view(path) == "thrown.json") throw 1;
                    const auto file = self.files.find(path);
                    if (file == self.files.end()) return nullptr;
                    ++self.lent;
                    *size = file->second.size();
                    return file->second.data();
                },
                .release_file = [](void* user, const void*) { --static_cast<Archive*>(user)->lent; },
                .asset_folder = nullptr,
                .log = [](void* user, const char* line) { static_cast<Archive*>(user)->logged.emplace_back(line); },
                .user = this,
                .root_folder = nullptr,
                .transcode_ktx2 = nullptr};
    }
};

TEST(CHost, TranscodesKtx2) {
    Archive archive;
    const std::string urn = read_file("tests/data/models/urn-ktx2.glb");
    archive.files["a.ktx2"] = urn.substr(urn.find("KTX 20") - 1);
    BrazierHost host = archive.host();
    BrazierImage image{};
    EXPECT_LT(brazier_load_image("a.ktx2", &host, &image), 0);
    EXPECT_TRUE(mentions(brazier_last_error(), "a.ktx2: this is a KTX2 image, and the host has given no transcoder"));

    host.transcode_ktx2 = [](void*, const void* bytes, size_t, uint8_t* rgba, uint32_t width, uint32_t height) {
        std::fill_n(rgba, 4 * width * height, static_cast<const uint8_t*>(bytes)[1]);
        return true;
    };
    ASSERT_TRUE(ok(brazier_load_image("a.ktx2", &host, &image)));
    EXPECT_EQ(std::tuple(image.width, image.height, image.rgba.items[255]), std::tuple(8U, 8U, 'K'));
    brazier_image_free(&image);
}

class CApi : public testing::Test {
protected:
    void SetUp() override {
        const BrazierHost host = archive.host();
        BrazierStageOptions options = brazier_default_stage_options();
        options.width = kWidth;
        options.height = kHeight;
        options.portable = true;
        options.world.measure = true;
        options.world.host = &host;
        ASSERT_TRUE(ok(brazier_stage_create(&options, &stage)));
        ASSERT_TRUE(ok(brazier_stage_world(stage, &world)));
        ASSERT_TRUE(ok(brazier_world_load(world, "fire", &fire)));
    }

    void TearDown() override {
        brazier_world_destroy(world);  // A stage's is left alone.
        brazier_stage_destroy(stage);
    }

    BrazierMesh add_box() {
        BrazierMeshData box{};
        BrazierMesh mesh{};
        EXPECT_TRUE(ok(brazier_make_box({1, 1, 1}, nullptr, 0, &box)));
        EXPECT_TRUE(ok(brazier_world_add_mesh(world, &box, nullptr, &mesh)));
        brazier_mesh_data_free(&box);
        return mesh;
    }

    Archive archive;
    BrazierStage* stage = nullptr;
    BrazierWorld* world = nullptr;
    BrazierEffect fire{};
};

TEST_F(CApi, LoadsAnEffectFromMemoryAndSetsAVector) {
    const std::string text =
        effect_file(R"({"emit": {"count": 1}, "sprite": {"texture": "dot"}, "motion": {"offset": "at"}})",
                    R"("parameters": {"at": {"vector": [1, 2, 3]}},)");
    const std::array<std::uint8_t, 4> pixel = {255, 0, 0, 255};
    const BrazierNamedImage image{"dot", {pixel.data(), pixel.size()}, 1, 1};
    const BrazierEffectSource source{"dots", text.c_str(), {&image, 1}};
    BrazierEffect effect{};
    BrazierEffectInfo info{};
    ASSERT_TRUE(ok(brazier_world_load_source(world, &source, &effect)));
    ASSERT_TRUE(ok(brazier_world_reload_source(world, effect, &source)));
    ASSERT_TRUE(ok(brazier_world_info(world, effect, &info)));
    EXPECT_EQ(info.parameters.items[0].initial.vector->z, 3);

    const BrazierVec3 place{-4, 5, 6};
    BrazierPlay play{};
    BrazierParticles particles{};
    ASSERT_TRUE(ok(brazier_world_play(world, fire, nullptr, nullptr, 0, nullptr)));
    ASSERT_TRUE(ok(brazier_world_play(world, effect, nullptr, nullptr, 0, &play)));
    ASSERT_TRUE(ok(brazier_world_set(world, play, "at", {0, nullptr, &place})));
    ASSERT_TRUE(ok(brazier_world_read_play_particles(world, play, &particles)));
    ASSERT_EQ(particles.count, 1U);
    EXPECT_EQ(particles.items[0].position.x, -4);
}

TEST_F(CApi, DrawsWhatTheCppApiDraws) {
    const BrazierColor blue{0.2F, 0.5F, 1, 1};
    const BrazierParameter color{"color", {0, &blue, nullptr}};
    const std::uint32_t seed = 9;
    const std::array<BrazierVec3, 2> places = {{{-0.4F, 0, 0}, {0.4F, 0, 0}}};
    BrazierPlayOptions options = brazier_default_play_options();
    options.seed = &seed;
    options.time = 1;
    options.places = {places.data(), places.size()};
    ASSERT_TRUE(ok(brazier_world_play(world, fire, &options, &color, 1, nullptr)));
    BrazierStone stone = brazier_default_stone();
    stone.width = 0.2F;
    BrazierMaterialData material = brazier_default_material_data();
    material.stone = &stone;
    BrazierInstanceData block = brazier_default_instance_data();
    block.mesh = add_box();
    block.position.y = -0.5F;
    ASSERT_TRUE(ok(brazier_scenery_add_material(world, &material, &block.material)));
    ASSERT_TRUE(ok(brazier_scenery_add(world, &block, nullptr)));
    BrazierImage image{};
    ASSERT_TRUE(ok(brazier_stage_draw(stage, nullptr, nullptr)));
    ASSERT_TRUE(ok(brazier_stage_capture(stage, nullptr, &image)));

    Stage twin({.width = kWidth, .height = kHeight, .portable = true});
    const std::array<Vec3, 2> same_places = {{{-0.4F, 0, 0}, {0.4F, 0, 0}}};
    twin.world().play(twin.world().load("fire"), {.seed = seed, .time = 1, .places = same_places},
                      {{"color", Color{0.2F, 0.5F, 1}}});
    Scenery& scenery = twin.world().scenery();
    scenery.add({.mesh = twin.world().add_mesh(make_box()),
                 .material = scenery.add_material({.stone = Stone{.width = 0.2F}}),
                 .position = {0, -0.5F, 0}});
    twin.draw({});
    EXPECT_TRUE(std::ranges::equal(std::span(image.rgba.items, image.rgba.count), twin.capture().rgba));
    brazier_image_free(&image);

    BrazierStatistics statistics{};
    ASSERT_TRUE(ok(brazier_world_wait(world)));
    ASSERT_TRUE(ok(brazier_world_statistics(world, &statistics)));
    ASSERT_NE(statistics.particles, nullptr);
    EXPECT_EQ(*statistics.particles, 56U);
}

TEST_F(CApi, FailuresComeAsCodesWithTheirCause) {
    BrazierEffect effect{};
    EXPECT_TRUE(refused(brazier_world_load(world, "fier", &effect), BRAZIER_BAD_FILE, R"(did you mean "fire"?)"));
    EXPECT_TRUE(refused(brazier_world_load(world, "thrown.json", &effect), BRAZIER_OTHER_FAILURE, "a callback threw"));
    EXPECT_TRUE(refused(brazier_world_load(nullptr, "fire", &effect), BRAZIER_BAD_ARGUMENT, "the world is NULL"));
    EXPECT_TRUE(refused(brazier_world_load(world, "fire", nullptr), BRAZIER_BAD_ARGUMENT, "the result is NULL"));
    EXPECT_TRUE(refused(brazier_world_play(world, {}, nullptr, nullptr, 0, nullptr), BRAZIER_STALE_HANDLE, "effect"));
    EXPECT_TRUE(refused(brazier_world_play(world, fire, nullptr, nullptr, 2, nullptr), BRAZIER_BAD_ARGUMENT, "NULL"));
    EXPECT_TRUE(refused(brazier_stage_resize(stage, 9000, 1), BRAZIER_OVER_LIMIT, "8192"));
    EXPECT_EQ(effect.id, 0U);

    BrazierDrawOptions options = brazier_default_draw_options();
    const int wraps_to_a_member = 256;
    std::memcpy(&options.raster, &wraps_to_a_member, sizeof options.raster);
    EXPECT_TRUE(refused(brazier_stage_draw(stage, nullptr, &options), BRAZIER_BAD_ARGUMENT, "256 is no BrazierRaster"));
    BrazierWorld* other = world;
    EXPECT_TRUE(refused(brazier_world_create(nullptr, nullptr, &other), BRAZIER_BAD_ARGUMENT, "the device is null"));
    EXPECT_EQ(other, nullptr);
}

TEST_F(CApi, APlayIsSteeredWithoutAllocatingUntilItEnds) {
    const BrazierParameter heat{"heat", {1, nullptr, nullptr}};
    const BrazierQuat turned{0, 1, 0, 0};
    const float scale = 3;
    BrazierPlay play{};
    BrazierPlayReport report{};
    const auto steer = [&] {
        brazier_world_stop(world, play, BRAZIER_STOP_NOW);
        brazier_world_play(world, fire, nullptr, &heat, 1, &play);
        brazier_world_teleport(world, play, {1, 2, 3}, &turned, nullptr);
        brazier_world_teleport(world, play, {4, 5, 6}, nullptr, &scale);
        return brazier_world_inspect_play(world, play, &report);
    };
    ASSERT_TRUE(ok(steer()));
    const std::uint64_t before = cli::allocations();
    const BrazierResult again = steer();
    EXPECT_EQ(cli::allocations(), before);
    EXPECT_TRUE(ok(again));
    EXPECT_EQ(std::tuple(report.transform.position.x, report.transform.rotation.y, report.transform.scale),
              std::tuple(4.0F, 1.0F, 3.0F));

    EXPECT_TRUE(ok(brazier_world_stop(world, play, BRAZIER_STOP_NOW)));
    EXPECT_EQ(brazier_world_move(world, play, {}, nullptr, &scale), BRAZIER_NOTHING);
    EXPECT_EQ(brazier_world_inspect_play(world, play, &report), BRAZIER_NOTHING);
}

TEST_F(CApi, APlayTakesAScaleForEachAxisAndARegistryOutlivesItsWorld) {
    BrazierPlayOptions options = brazier_default_play_options();
    const BrazierVec3 mirror{-1, 2, 3};
    options.axis_scale = &mirror;
    BrazierPlay play{};
    BrazierPlayReport report{};
    ASSERT_TRUE(ok(brazier_world_play(world, fire, &options, nullptr, 0, &play)));
    ASSERT_TRUE(ok(brazier_world_inspect_play(world, play, &report)));
    EXPECT_EQ(std::pair(report.transform.axis_scale.x, report.transform.scale), std::pair(-1.0F, 2.0F));
    EXPECT_TRUE(refused(brazier_world_move_scaled(world, play, {}, nullptr, {1, 0, 1}), BRAZIER_BAD_ARGUMENT, "scale"));

    BrazierRegistry* registry = nullptr;
    ASSERT_TRUE(ok(brazier_registry_create(world, &registry)));
    brazier_stage_destroy(std::exchange(stage, nullptr));
    world = nullptr;
    EXPECT_TRUE(refused(brazier_registry_clear(registry), BRAZIER_STALE_HANDLE, "world has been destroyed"));
    brazier_registry_destroy(registry);
}

TEST_F(CApi, AResultOutlivesCallsOfOtherFunctions) {
    BrazierEffectInfo info{};
    BrazierEffectInfo other{};
    ASSERT_TRUE(ok(brazier_world_info(world, fire, &info)));
    ASSERT_TRUE(ok(brazier_check_effect("teleport", nullptr, &other)));
    ASSERT_TRUE(ok(brazier_world_unload(world, fire)));
    const EffectInfo wanted = check_effect("fire");
    EXPECT_EQ(info.description, wanted.description);
    EXPECT_EQ(info.duration, nullptr);
    ASSERT_EQ(info.parameters.count, wanted.parameters.size());
    for (std::size_t number = 0; number < info.parameters.count; ++number) {
        const BrazierParameterInfo& parameter = info.parameters.items[number];
        EXPECT_EQ(parameter.name, wanted.parameters[number].name);
        EXPECT_EQ(parameter.initial.color != nullptr, std::holds_alternative<Color>(wanted.parameters[number].initial));
    }
    ASSERT_NE(other.duration, nullptr);
    EXPECT_EQ(*other.duration, check_effect("teleport").duration);
}

TEST(CApiWithNoGpu, ImagesAndMeshesAreTheCallersUntilFreed) {
    std::array<BrazierMeshData, 2> spheres{};
    std::array<BrazierImage, 2> images{};
    for (std::size_t number = 0; number < 2; ++number) {
        ASSERT_TRUE(ok(brazier_make_sphere(number == 0 ? 1 : 5, 8, &spheres[number])));
        ASSERT_TRUE(ok(brazier_load_image(number == 0 ? "tests/pictures/fire.png" : "tests/pictures/magic.png", nullptr,
                                          &images[number])));
    }
    EXPECT_EQ(spheres[0].positions.items[0].y, make_sphere(1, 8).positions[0].y);
    EXPECT_TRUE(std::ranges::equal(std::span(images[0].rgba.items, images[0].rgba.count),
                                   load_image("tests/pictures/fire.png").rgba));
    for (int again = 0; again < 2; ++again) {
        for (BrazierMeshData& sphere : spheres) brazier_mesh_data_free(&sphere);
        for (BrazierImage& image : images) brazier_image_free(&image);
    }
    EXPECT_EQ(spheres[0].positions.count + images[0].rgba.count, 0U);
}

TEST_F(CApi, EveryFileComesFromTheHostAndNoneFromTheDisk) {
    archive.files = {
        {"pak/s.json", R"({"format": "brazier-scene", "version": 1, "meshes": {"m": {"file": "models\\w.gltf"}},
            "materials": {"c": {"colorMap": "c.png"}}, "objects": [{"mesh": "m"}, {"effect": "fx/e.json"}]})"},
        {"pak/models/w.gltf", read_file("tests/data/scenes/models/wedge.gltf")},
        {"pak/c.png", read_file("tests/data/scenes/checks.png")},
        {"pak/fx/e.json", effect_file(R"({"emit": {"count": 1}, "sprite": {"texture": "t.png"}})")},
        {"pak/fx/t.png", read_file("tests/data/scenes/checks.png")}};
    const BrazierSceneOptions options{
        .model_loader = brazier_gltf_loader(), .position = {}, .seed = 0, .skip_actions = false, .clip = nullptr};
    BrazierScene* scene = nullptr;
    BrazierSceneInfo info{};
    ASSERT_TRUE(ok(brazier_scene_create(world, "pak/s.json", &options, &scene)));
    ASSERT_TRUE(ok(brazier_scene_info(scene, &info)));
    EXPECT_EQ(info.files.count, archive.files.size());
    EXPECT_EQ(archive.lent, 0);
    brazier_scene_destroy(scene);

    BrazierEffect effect{};
    EXPECT_TRUE(refused(brazier_world_load(world, "library/fire.json", &effect), BRAZIER_BAD_FILE, "no such file"));
    EXPECT_TRUE(refused(brazier_world_reload(world, fire, "library/fire.json"), BRAZIER_BAD_FILE, "no such file"));
}

TEST_F(CApi, WarningsAndTheFirstFullBudgetGoToTheLog) {
    std::string odd = read_file("tests/data/quarks/behaviours.json");
    archive.files["odd.json"] = odd.replace(odd.find("ColorOverLife"), 5, "Smell");
    BrazierEffect effect{};
    ASSERT_TRUE(ok(brazier_world_load(world, "odd.json", &effect)));
    ASSERT_TRUE(ok(brazier_world_set_budget(world, "", 20)));
    ASSERT_TRUE(ok(brazier_world_play(world, fire, nullptr, nullptr, 0, nullptr)));
    for (int frame = 0; frame < 3; ++frame) ASSERT_TRUE(ok(brazier_world_update(world, 0.1)));
    ASSERT_EQ(archive.logged.size(), 2U);
    EXPECT_TRUE(archive.logged[0].starts_with("odd.json: "));
    EXPECT_TRUE(mentions(archive.logged[0], "SmellOverLife"));
    EXPECT_TRUE(mentions(archive.logged[1], "budgets withhold"));
}

TEST_F(CApi, ArraysChangeManyInstancesOrNone) {
    BrazierInstanceData common = brazier_default_instance_data();
    common.mesh = add_box();
    const std::array<std::uint64_t, 2> ids = {7, 8};
    BrazierInstanceArrays arrays{};
    arrays.user_ids = {ids.data(), ids.size()};
    BrazierInstances added{};
    ASSERT_TRUE(ok(brazier_scenery_add_each(world, &common, &arrays, &added)));

    std::array<BrazierVec3, 2> positions = {{{5, 0, 0}, {NAN, 0, 0}}};
    arrays = {};
    arrays.positions = {positions.data(), positions.size()};
    const BrazierRay down{{5, 9, 0}, {0, -1, 0}};
    BrazierHit hit{};
    EXPECT_EQ(brazier_scenery_set_each(world, added.items, added.count, &arrays), BRAZIER_BAD_ARGUMENT);
    EXPECT_EQ(brazier_scenery_pick(world, &down, nullptr, &hit), BRAZIER_NOTHING);
    positions[1].x = 0;
    ASSERT_TRUE(ok(brazier_scenery_set_each(world, added.items, added.count, &arrays)));
    ASSERT_TRUE(ok(brazier_scenery_pick(world, &down, nullptr, &hit)));
    EXPECT_EQ(std::pair(hit.user_id, hit.distance), std::pair(ids[0], 8.5F));
}

}  // namespace
}  // namespace brazier::test
