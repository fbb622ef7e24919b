#include <algorithm>
#include <random>

#include "host_memory.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Instancing = OnScenery;

/// A square field of small boxes in the plane z = 0.
std::vector<InstanceData> field(Mesh mesh, Material material, std::uint32_t side, float spacing) {
    std::vector<InstanceData> all;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const vec2 place = (vec2(column, row) - (static_cast<float>(side) / 2)) * spacing;
            all.push_back({.mesh = mesh,
                           .material = material,
                           .position = {place.x, place.y, 0},
                           .rotation = to_quat(turn_about({0.6, 0.8, 0}, static_cast<float>(all.size()))),
                           .scale = to_public(vec3(0.7F * spacing)),
                           .tint = Color::hex(static_cast<std::uint32_t>(all.size()) * 0x9e3779U)});
        }
    }
    return all;
}

TEST_F(Instancing, EveryPropertyReadsBackAndShows) {
    const InstanceData given{.mesh = box,
                             .material = unlit,
                             .position = {1, 0.5F, 0},
                             .rotation = {0.1F, -0.7F, 0.1F, -0.7F},
                             .scale = {0.5F, -0.5F, 0.5F},
                             .tint = Color::hex(0xff8000),
                             .layers = 0x80000002U,
                             .user_id = 0xfedcba9876543210U};
    const Instance instance = scenery.add(given);
    const InstanceData got = scenery.get(instance).value();
    EXPECT_EQ(std::tie(got.mesh, got.material, got.layers, got.user_id),
              std::tie(box, unlit, given.layers, given.user_id));
    EXPECT_NEAR(std::abs(glm::dot(to_glm(got.rotation), to_glm(given.rotation))), 1, 1e-6);
    EXPECT_EQ(to_glm(got.tint), to_glm(given.tint));
    EXPECT_TRUE(near(seen_at(light(), 1, 0.5F), {1, 0.2158F, 0}));
    EXPECT_EQ(total_light(light(kFlatView, {.layers = 1})).w, 0);

    scenery.set(instance, {.visible = false});
    EXPECT_EQ(total_light(light()).w, 0);
    scenery.set(instance, {.position = Vec3{}, .tint = kBlue, .visible = true});
    EXPECT_TRUE(near(seen_at(light(), 0, 0), {0, 0, 1}));
    scenery.remove(instance);
    EXPECT_EQ(total_light(light()).w, 0);
    EXPECT_NE(scenery.add(given), instance);
    EXPECT_FALSE(scenery.contains(instance));
}

TEST_F(Instancing, InstancesMovedFarAwayAreDrawnThereWithNoRefresh) {
    std::vector<InstanceData> data = field(box, unlit, 8, 0.25F);
    const std::vector<Instance> all = scenery.add(data);
    const Image before = picture(kFlatView);
    std::vector<InstanceChange> moves;
    moves.reserve(data.size());
    for (const InstanceData& item : data)
        moves.push_back({.position = to_public(to_glm(item.position) + vec3(1000, 0, 0))});
    scenery.set_each(all, moves);
    EXPECT_EQ(total_light(light()).w, 0);
    EXPECT_EQ(picture({.position = {1000, 0, 10}, .target = {1000, 0, 0}, .ortho_height = 3}).rgba, before.rgba);
}

TEST_F(Instancing, MirroredAndStretchedInstancesLookLikeMeshesTransformedBeforehand) {
    Geometry shape = make_cone(0.3F, 0.5F, 12);
    for (Vec3& corner : shape.positions) corner.x += 0.1F;
    const Mesh mesh = world.add_mesh(shape);
    const Material shiny = scenery.add_material({.roughness = 0.4F});
    const Quat turn = to_quat(turn_about({0.8, 0, 0.6}, 0.7F));
    std::vector<InstanceData> scaled;
    std::vector<InstanceData> baked;
    for (const vec3 scale : {vec3(1), vec3(-1, 1, 1), vec3(-1), vec3(1, 4, 1)}) {
        Geometry copy = shape;
        for (Vec3& corner : copy.positions) corner = to_public(to_glm(corner) * scale);
        for (Vec3& normal : copy.normals) normal = to_public(to_glm(normal) / scale);
        if (scale.x * scale.y * scale.z < 0) std::ranges::reverse(copy.indices);
        const Vec3 place{static_cast<float>(scaled.size()) - 1.6F, 0, 0};
        scaled.push_back(
            {.mesh = mesh, .material = shiny, .position = place, .rotation = turn, .scale = to_public(scale)});
        baked.push_back({.mesh = world.add_mesh(copy), .material = shiny, .position = place, .rotation = turn});
    }
    const std::vector<Instance> batch = scenery.add(scaled);
    world.update(0);
    EXPECT_EQ(measure(kFlatView, {.raster = Raster::Quads}).draw_calls, 1U);
    const Image mixed = stage.capture();
    scenery.remove(batch);
    EXPECT_LT(psnr(mixed, picture(kFlatView)), 25);
    scenery.add(baked);
    EXPECT_GT(psnr(mixed, picture(kFlatView)), 55);
}

TEST_F(Instancing, ANewMeshShowsInTheNextFrameAndARemovedOneStaysForItsInstances) {
    const Instance instance = scenery.add({.mesh = box, .material = unlit});
    EXPECT_EQ(total_light(light()).w, 1600);
    const Mesh ball = world.add_mesh(make_sphere(0.5F, 64));
    scenery.set(instance, {.mesh = ball});
    world.remove_mesh(ball);
    scenery.remove_material(unlit);
    static_cast<void>(scenery.add_material({.color = kRed}));
    EXPECT_NEAR(total_light(light()).y, 400 * kTurn / 2, 12);
    EXPECT_FALSE(pick_at(0.45F, 0.45F));
}

TEST_F(Instancing, EachViewHasItsOwnVisibleSetInAnyOrder) {
    scenery.set_environment({.sun = {.direction = {1, 0, 1}, .shadows = true}});
    scenery.add({.mesh = box, .scale = {3, 2, 0.1F}});
    scenery.add({.mesh = box, .position = {5, 0, 5}, .scale = {0.5F, 0.5F, 0.5F}});  // Only its shadow is in view.
    scenery.add({.mesh = box, .material = unlit, .position = {0, 50, 0}, .tint = kGreen, .layers = 2});
    const Viewpoint map{.position = {0, 50, 10}, .target = {0, 50, 0}, .ortho_height = 2};
    const auto alone = light(kFlatView, {.layers = 1});
    EXPECT_LT(seen_at(alone, 0, 0).x, 0.5F * seen_at(alone, 1, 0).x);

    world.update(0);
    stage.draw(map, {.layers = 2});
    stage.draw_inset(kFlatView, {.width = kWidth, .height = kHeight}, {.layers = 1});
    EXPECT_EQ(stage.capture_light(), alone);
    stage.draw_inset(map, {.x = 120, .width = 40, .height = 40}, {.layers = 2});
    const auto both = stage.capture_light();
    EXPECT_EQ(light_at(both, 140, 20), vec4(0, 1, 0, 1));
    EXPECT_EQ(light_at(both, 122, 35), vec4(0));
    EXPECT_EQ(seen_at(both, 0, 0), seen_at(alone, 0, 0));
    world.wait();
    EXPECT_EQ(world.statistics().instances_drawn, 3U);
}

TEST_F(Instancing, AFirstFrameWithNothingInViewIsEmptyAndTheNextIsRight) {
    scenery.add(field(box, unlit, 4, 0.5F));
    EXPECT_EQ(measure({.position = {0, 0, 10}, .target = {0, 0, 20}}).instances_drawn, 0U);
    EXPECT_EQ(total_light(stage.capture_light()), vec4(0));
    world.update(0);
    EXPECT_EQ(measure().instances_drawn, 16U);
    EXPECT_GT(total_light(stage.capture_light()).w, 3000);
}

TEST(Paths, NeitherCullingNorSpecksChangeAPixel) {
    for (const std::uint32_t samples : {1U, 4U}) {
        Stage stage({.width = kWidth,
                     .height = kHeight,
                     .samples = samples,
                     .portable = true,
                     .world = steady({.measure = true})});
        World& world = stage.world();
        world.scenery().set_environment({.sun = {.shadows = true}});
        world.scenery().add(field(world.add_mesh(make_box()), {}, 150, 0.1F));
        world.scenery().add(field(world.add_mesh(make_cone(0.5F, 3, 6)), {}, 20, 0.33F));
        // From the second, more specks cover a sample than their list holds.
        for (const Viewpoint& eye : {Viewpoint{.position = {1, -3, 1.5F}, .target = {0, 2, 0}},
                                     Viewpoint{.position = {-9, -9, 1.5F}, .target = {0, 0, 0}, .ortho_height = 9}}) {
            const auto drawn = [&](const DrawOptions& options) {
                world.update(0);
                stage.draw(eye, options);
                world.wait();
                return stage.capture_light();
            };
            const auto plain = drawn({.raster = Raster::Quads, .cull = false});
            EXPECT_EQ(world.statistics().instances_drawn, 22'900U);
            EXPECT_TRUE(drawn({.raster = Raster::Quads}) == plain);
            EXPECT_LT(world.statistics().instances_drawn, 22'000U);
            for (const Raster raster : {Raster::Auto, Raster::Compute}) {
                const auto filtered = drawn({.raster = raster});
                // The hardware snaps corners to a grid and a kernel does not, so a sample on an edge may differ.
                EXPECT_NEAR(total_light(filtered).w, total_light(plain).w, raster == Raster::Compute ? 1 : 0);
                // Deferred shading rounds to half floats, which a target may truncate to.
                const float rounding =
                    raster == Raster::Compute ? (glm::length(vec3(total_light(plain))) / 2048) + 1 : 0;
                EXPECT_TRUE(near(total_light(filtered), total_light(plain), 0.5F + rounding));
            }
        }
    }
}

TEST_F(Instancing, ScatteredChangesCostTwentyBytesEachAndAStillFrameNothing) {
    const std::vector<Instance> all = scenery.add(field(box, unlit, 200, 0.01F));
    scenery.add_light({});
    measure();
    world.update(0.01);
    const std::uint64_t before = cli::allocations();
    stage.draw(kFlatView);
    EXPECT_EQ(cli::allocations(), before);
    const Statistics still = world.statistics();
    EXPECT_LT(still.upload_bytes, 512U);
    EXPECT_EQ(still.gpu_resources_created + still.pipelines_created, 0U);

    world.update(0.01);
    for (std::size_t number = 0; number < all.size(); number += 100)
        scenery.set(all[number], {.position = Vec3{1.5F, 0, 0}});
    EXPECT_EQ(measure().upload_bytes, still.upload_bytes + 4 + (std::uint64_t{20} * 400));
    EXPECT_EQ(seen_at(stage.capture_light(), 0.5F, 0.5F).w + seen_at(stage.capture_light(), 1.2F, 0).w, 1);
}

TEST_F(Instancing, AnInstanceTakesAtMost64BytesHoweverItIsAdded) {
    const std::uint64_t before = world.statistics().gpu_bytes;
    scenery.add({.mesh = box});
    for (std::uint64_t count = 1; count <= 300'000; ++count) {
        scenery.add({.mesh = box, .position = {static_cast<float>(count), 0, 0}, .visible = false});
        if (count % 50'000 != 0) continue;
        stage.draw(kFlatView, {.raster = Raster::Quads});
        // Its record, and 4 bytes in each of three culling lists, which may be half empty.
        EXPECT_LE(world.statistics().gpu_bytes - before, (count * (64 + 24)) + (2U << 20U)) << count;
    }
}

TEST_F(Instancing, RandomEditsLeaveTheSamePictureAsAFreshWorld) {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    const std::array meshes = {make_box(), make_sphere(0.5F, 8)};
    const std::array<MaterialData, 3> materials = {
        {{}, {.color = {1, 1, 1, 0.5F}, .transparent = true}, {.two_sided = true}}};
    Stage fresh({.width = kWidth, .height = kHeight, .world = steady()});
    std::vector<std::pair<InstanceData, InstanceData>> kinds;
    for (const Geometry& mesh : meshes) {
        for (const MaterialData& material : materials) {
            kinds.emplace_back(InstanceData{.mesh = world.add_mesh(mesh), .material = scenery.add_material(material)},
                               InstanceData{.mesh = fresh.world().add_mesh(mesh),
                                            .material = fresh.world().scenery().add_material(material)});
        }
    }
    std::vector<InstanceData> places = field(box, {}, 30, 0.1F);
    std::vector<Instance> handles(places.size());
    for (int step = 0; step < 20'000; ++step) {
        const std::size_t number = random() % places.size();
        const std::size_t kind = random() % kinds.size();
        InstanceData& data = places[number];
        data.mesh = kinds[kind].first.mesh;
        data.material = kinds[kind].first.material;
        if (!handles[number]) {
            handles[number] = scenery.add(data);
        } else if (random() % 3 == 0) {
            scenery.remove(std::exchange(handles[number], {}));
        } else {
            data.visible = random() % 4 != 0;
            scenery.set(handles[number], {.mesh = data.mesh, .material = data.material, .visible = data.visible});
        }
        data.mesh = kinds[kind].second.mesh;
        data.material = kinds[kind].second.material;
        if (step % 2000 == 0) stage.draw(kFlatView);
    }
    for (std::size_t number = 0; number < places.size(); ++number) {
        if (handles[number]) fresh.world().scenery().add(places[number]);
    }
    fresh.draw(kFlatView);
    EXPECT_GT(psnr(picture(kFlatView), fresh.capture()), 55);
}

TEST_F(Instancing, BadInputNamesItsPlaceAndChangesNothing) {
    const Instance kept = scenery.add({.mesh = box, .material = unlit});
    const auto before = light();
    const std::array two = {kept, kept};
    const std::array corners = {Vec3{}, Vec3{1, 0, 0}, Vec3{0, NAN, 0}};
    const std::array indices = {0U, 1U, 3U};
    const std::vector<std::pair<std::function<void()>, std::string_view>> calls = {
        {[&] { scenery.add(std::vector<InstanceData>{{.mesh = box}, {.mesh = box, .position = {0, NAN, 0}}}); },
         "instance 1: position.y"},
        {[&] { scenery.set_each(two, std::vector<InstanceChange>{{.tint = kRed}, {.scale = Vec3{INFINITY, 1, 1}}}); },
         "instance 1: a scale"},
        {[&] { scenery.set_each(two, {}); }, "2 instances, but 0 changes"},
        {[&] { scenery.set(kept, {.rotation = Quat{0, 0, 0, 0}, .tint = kRed}); }, "rotation"},
        {[&] { scenery.tween(kept, {.tint = kRed, .easing = "quadOt"}); }, "did you mean \"quadOut\""},
        {[&] { scenery.tween(kept, {.tint = kRed, .duration = 0, .pulse = true}); }, "duration"},
        {[&] { scenery.tween(kept, {}); }, "needs a position"},
        {[&] { scenery.set_material(unlit, {.color = kRed, .roughness = NAN}); }, "roughness"},
        {[&] { scenery.set_material(unlit, {.color_map = {std::make_shared<Image>(Image{2, 2, {1}})}}); },
         "color_map of 2x2"},
        {[&] { scenery.add_light({.range = 0}); }, "range"},
        {[&] { scenery.add_light({.angle = NAN}); }, "angle"},
        {[&] { scenery.add_light({.angle = 30, .penumbra = 2}); }, "penumbra"},
        {[&] { scenery.add_light({.angle = 30, .direction = {}}); }, "direction"},
        {[&] { scenery.set_environment({.sun = {.direction = {}}}); }, "direction"},
        {[&] { static_cast<void>(scenery.pick({.direction = {}})); }, "direction"},
        {[&] { static_cast<void>(world.add_mesh({.positions = corners, .indices = indices})); }, "index 2 is 3"},
        {[&] { static_cast<void>(world.add_mesh({.positions = corners})); }, "position 2 of the mesh is not finite"},
        {[&] {
             static_cast<void>(
                 scenery.add_model({.parts = {{"", make_box(), 1}}, .materials = {{}}, .files = {}, .warnings = {}}));
         },
         "its material is 1"},
    };
    for (const auto& [call, cause] : calls) EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, call), cause));
    EXPECT_TRUE(mentions(refusal(ErrorCode::StaleHandle, [&] { scenery.add(InstanceData{}); }), "mesh"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::StaleHandle, [&] { scenery.remove(std::array{kept, Instance{7}}); }),
                         "instance 1"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::StaleHandle, [&] { scenery.move_light({}, {}); }), "light"));
    EXPECT_EQ(world.statistics().instances, 1U);
    EXPECT_EQ(light(), before);
}

TEST(Capacity, AFixedOneIsMadeAtOnceAndRefusesAWholeSpan) {
    Stage stage({.width = 8, .height = 8, .world = steady({.scenery = {.capacity = 5000}})});
    Scenery& scenery = stage.world().scenery();
    const InstanceData one{.mesh = stage.world().add_mesh(make_box())};
    scenery.add(std::vector(4999, one));
    EXPECT_TRUE(mentions(refusal(ErrorCode::OverLimit, [&] { scenery.add(std::vector(2, one)); }), "5000"));
    EXPECT_EQ(stage.world().statistics().instances, 4999U);
    EXPECT_TRUE(scenery.add(one));

    Stage flat({.width = 8, .height = 8, .depth = false, .world = steady()});
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { static_cast<void>(flat.world().scenery()); }), "depth"));
}

}  // namespace
}  // namespace brazier::test
