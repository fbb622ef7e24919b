// Scenery and its lights in a draw list.
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <set>

#include "core/color.h"
#include "core/hash.h"
#include "host_memory.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

constexpr Viewport kWhole{.width = kWidth, .height = kHeight};

ListView view_from(const Viewpoint& viewpoint, const DrawOptions& options = {}) {
    return {.camera = viewpoint.camera(float{kWidth} / kHeight, true), .viewport = kWhole, .options = options};
}

vec3 placed(const ListInstance& instance, vec3 point) {
    return std::bit_cast<glm::mat4>(instance.matrix) * vec4(point, 1);
}

std::vector<std::uint64_t> ids_in(const DrawList& list, const ListBatch& batch) {
    std::vector<std::uint64_t> ids;
    for (const ListInstance& instance : list.instances.subspan(batch.first, batch.count))
        ids.push_back(instance.user_id);
    return ids;
}

using Ids = std::vector<std::uint64_t>;

/// It names no depth format.
struct ListingWorld {
    World& world() { return own; }
    World own{WorldOptions{.measure = true}};
};

class ListedScenery : public WithScenery<WorldTest<ListingWorld>> {
protected:
    DrawList list(const DrawOptions& options = {}) { return world.draw_list(view_from(kFlatView, options)); }
};

/// Turned, stretched, mirrored, hidden and tweened, on two layers, and with three levels that are told apart by colour.
void scatter(World& world) {
    Scenery& scenery = world.scenery();
    std::array<Geometry, 3> boxes = {make_box(), make_box(), make_box()};
    for (std::size_t level = 0; level < 3; ++level)
        boxes[level].colors.assign(boxes[level].positions.size(), std::array{kRed, kGreen, kBlue}[level]);
    const std::array<DetailLevel, 2> levels = {
        {{.mesh = boxes[1], .below_pixels = 20}, {.mesh = boxes[2], .below_pixels = 10}}};
    const Mesh mesh = world.add_mesh(boxes[0], {.levels = levels});
    const Material unlit = scenery.add_material({.unlit = true});
    std::uint32_t draws = 0;
    const auto any = [&draws](float reach) { return reach * ((2 * unit_random(7, draws++)) - 1); };
    for (std::uint64_t number = 0; number < 2000; ++number) {
        const Instance instance = scenery.add({.mesh = mesh,
                                               .material = unlit,
                                               .position = {any(30), any(10), any(30)},
                                               .rotation = {any(1), any(1), any(1), 0.3F},
                                               .scale = {any(1.5F), any(1.5F), 1},
                                               .layers = number % 3 == 0 ? 2U : 1U,
                                               .user_id = number,
                                               .visible = number % 11 != 0});
        if (number % 4 == 0)
            scenery.tween(instance, {.position = Vec3{any(30), 0, any(30)}, .rotation = Quat{}, .duration = 2});
    }
    world.update(0.7);
}

TEST_F(OnScenery, AListHasWhatTheGpuDrawsAndWhatPickingHits) {
    World listing(WorldOptions{.measure = true});
    scatter(world);
    scatter(listing);
    const Viewpoint inside{.position = {3, 1, 8}, .target = {-5, 0, -9}, .far_plane = 25};
    const std::array<std::pair<Viewpoint, DrawOptions>, 5> views = {
        {{inside, {}},
         {inside, {.layers = 2}},
         {inside, {.coarseness = 1.7F}},
         {inside, {.cull = false}},
         {{.position = {0, 40, 1}, .ortho_height = 20}, {}}}};
    for (const auto& [viewpoint, options] : views) {
        world.update(0.1);
        listing.update(0.1);
        const ListView view = view_from(viewpoint, options);
        const DrawList list = listing.draw_list(view);
        EXPECT_EQ(measure(viewpoint, options).instances_drawn, list.instances.size());
        EXPECT_EQ(listing.statistics().instances_drawn, list.instances.size());

        std::map<std::uint64_t, std::pair<ListInstance, std::uint32_t>> listed;
        for (const ListBatch& batch : list.batches) {
            for (const ListInstance& each : list.instances.subspan(batch.first, batch.count)) {
                listed[each.user_id] = {each, batch.level};
                EXPECT_EQ(batch.mirrored, glm::determinant(std::bit_cast<glm::mat4>(each.matrix)) < 0);
            }
        }
        ASSERT_EQ(listed.size(), list.instances.size());
        const std::vector<float> picture = stage.capture_light();
        int hits = 0;
        int other_levels = 0;
        for (std::uint32_t pixel = 0; pixel < kWidth * kHeight; pixel += 37) {
            const std::uint32_t row = pixel / kWidth;
            const Vec2 middle{static_cast<float>(pixel % kWidth) + 0.5F, static_cast<float>(row) + 0.5F};
            const auto hit = listing.scenery().pick_pixel(
                view.camera, kWhole, middle, {.layers = options.layers, .max_distance = viewpoint.far_plane});
            if (!hit) continue;
            ++hits;
            ASSERT_TRUE(listed.contains(hit->user_id));
            const auto& [instance, level] = listed[hit->user_id];
            EXPECT_EQ(instance.instance, hit->instance);
            const vec3 on_box = glm::inverse(std::bit_cast<glm::mat4>(instance.matrix)) * vec4(to_glm(hit->point), 1);
            EXPECT_NEAR(largest(glm::abs(on_box)), 0.5, 0.01);
            other_levels += light_at(picture, pixel % kWidth, row)[static_cast<int>(level)] > 0.5F ? 0 : 1;
        }
        EXPECT_GT(hits, 40);
        EXPECT_LE(other_levels, 2);  // At edges, a ray and a pixel may meet different boxes.
    }
}

TEST_F(OnScenery, ListedLightsFlickerAsOnTheGpu) {
    World listing(WorldOptions{});
    scenery.set_environment(kDark);
    scenery.add({.mesh = world.add_mesh(make_plane(9, 9)), .rotation = upright});
    const LightData torch{.position = {0, 0, 1},
                          .flicker = {.base = 0.6F, .waves = {{{0.2F, 9}, {0.1F, 23, 0.5F}}}, .noise = 0.4F}};
    for (World* each : {&world, &listing}) {
        each->scenery().add_light({.position = {50, 0, 0}});
        each->scenery().add_light(torch);
    }
    std::set<float> levels;
    float first_ratio = 0;
    for (int frame = 0; frame < 5; ++frame) {
        world.update(0.137);
        listing.update(0.137);
        const DrawList list = listing.draw_list(view_from(kFlatView));
        ASSERT_EQ(list.lights.size(), 1U);
        levels.insert(list.lights[0].color.x);
        const float ratio = seen_at(light(), 0, 0).x / list.lights[0].color.x;
        if (frame == 0) first_ratio = ratio;
        EXPECT_NEAR(ratio, first_ratio, 0.004);
        EXPECT_NEAR(ratio, 1, 0.1);
    }
    EXPECT_EQ(levels.size(), 5U);
    EXPECT_EQ(listing.draw_list(view_from(kFlatView, {.cull = false})).lights.size(), 2U);
    EXPECT_TRUE(listing.draw_list(view_from(kFlatView, {.lights = false})).lights.empty());
}

TEST_F(ListedScenery, InstancesAreGroupedAndShownPartWayThroughTweens) {
    const Material red = scenery.add_material({.color = {0.5F, 0, 0}, .roughness = 0.3F, .two_sided = true});
    const Instance moving = scenery.add({.mesh = box, .material = red, .user_id = 1});
    scenery.add({.mesh = box, .user_id = 2});
    scenery.add({.mesh = box, .material = red, .user_id = 3});
    scenery.add({.mesh = box, .material = red, .position = {9, 0, 0}, .user_id = 4});
    scenery.add({.mesh = box, .material = red, .scale = {0, 0, 1}, .user_id = 5});
    scenery.tween(moving, {.position = Vec3{2, 0, 0}, .scale = Vec3{3, 1, 1}, .tint = Color{0, 1, 1, 0}});
    world.update(0.5);

    const DrawList seen = list();
    ASSERT_EQ(seen.batches.size(), 2U);
    EXPECT_EQ(ids_in(seen, seen.batches[0]), (Ids{1, 3}));
    EXPECT_EQ(ids_in(seen, seen.batches[1]), Ids{2});
    EXPECT_EQ(seen.batches[0].mesh, box);
    EXPECT_EQ(seen.batches[0].material, red);
    EXPECT_FALSE(seen.batches[1].material);
    EXPECT_FLOAT_EQ(seen.batches[0].surface.color.r, to_linear(0.5F));
    EXPECT_TRUE(seen.batches[0].surface.two_sided);
    EXPECT_TRUE(near(placed(seen.instances[0], {1, 1, 0}), {3, 1, 0}));
    EXPECT_NEAR(seen.instances[0].tint.r, to_linear(0.5F), 1e-4);
    EXPECT_NEAR(seen.instances[0].tint.a, 0.5, 1e-4);
    EXPECT_TRUE(list({.scenery = false}).batches.empty());
}

TEST_F(ListedScenery, TransparentInstancesRunFromTheFarthestAndGiveWayToParticlesAndSplits) {
    const Material glass = scenery.add_material({.transparent = true});
    for (const int z : {1, -3, 3, -1, -2}) {
        scenery.add({.mesh = box,
                     .material = glass,
                     .position = {0, 0, static_cast<float>(z)},
                     .user_id = static_cast<std::uint64_t>(10 - z)});
    }
    scenery.add({.mesh = box, .user_id = 100});
    DrawList seen = list();
    ASSERT_EQ(seen.batches.size(), 2U);
    EXPECT_FALSE(seen.batches[0].transparent);
    EXPECT_EQ(ids_in(seen, seen.batches[1]), (Ids{13, 12, 11, 9, 7}));

    world.play(load(R"({"emit": {"count": 1}, "sprite": {"blend": "normal"}})"));
    world.update(0.1);
    ListView view = view_from(kFlatView);
    const std::array splits = {12.5F};
    view.splits = splits;
    seen = world.draw_list(view);
    ASSERT_EQ(seen.commands.size(), 1U);
    ASSERT_EQ(seen.batches.size(), 4U);
    EXPECT_EQ(ids_in(seen, seen.batches[1]), Ids{13});
    EXPECT_EQ(ids_in(seen, seen.batches[2]), (Ids{12, 11}));
    EXPECT_EQ(ids_in(seen, seen.batches[3]), (Ids{9, 7}));
    EXPECT_GE(seen.batches[2].depth, seen.commands[0].depth);
    EXPECT_LT(seen.batches[3].depth, seen.commands[0].depth);
}

TEST_F(ListedScenery, EachPartOfAModelHasItsBatchAndItsTriangles) {
    Model model;
    model.materials = {{}, {.transparent = true}, {.color = kRed}};
    model.parts = {{.name = "", .geometry = make_plane(2, 2), .material = 1},
                   {.name = "", .geometry = make_box(), .material = 2}};
    const Mesh mesh = scenery.add_model(model);
    const Instance instance = scenery.add({.mesh = mesh});
    world.remove_mesh(mesh);
    const DrawList seen = list();
    ASSERT_EQ(seen.batches.size(), 2U);
    EXPECT_EQ(seen.batches[0].part, 2);
    EXPECT_EQ(seen.batches[0].surface.color.g, 0);
    EXPECT_EQ(seen.batches[1].part, 1);
    EXPECT_TRUE(seen.batches[1].transparent);
    EXPECT_EQ(world.statistics().instances_drawn, 1U);

    const Geometry plane = scenery.triangles(mesh, 0, 1);
    ASSERT_EQ(plane.indices.size(), 6U);
    ASSERT_EQ(plane.positions.size(), 4U);
    const auto corner = [&plane](std::size_t number) { return to_glm(plane.positions[plane.indices[number]]); };
    EXPECT_TRUE(near(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 4, 0}));
    EXPECT_TRUE(near(to_glm(plane.normals[0]), {0, 1, 0}));
    EXPECT_EQ(scenery.triangles(mesh).indices.size(), 6U + 36U);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { (void)scenery.triangles(mesh, 1); }), "level"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { (void)scenery.triangles(mesh, 0, 0); }), "no part 0"));
    scenery.remove(instance);
    refusal(ErrorCode::StaleHandle, [&] { (void)scenery.triangles(mesh); });
}

TEST_F(ListedScenery, ManyMaterialsEachHaveABatchAndASteadyFrameAllocatesNothing) {
    for (std::uint64_t number = 0; number < 200; ++number) {
        const Material material = scenery.add_material({.transparent = number >= 150});
        for (int copy = 0; copy < 2; ++copy) {
            scenery.tween(scenery.add({.mesh = box, .material = material, .user_id = number}),
                          {.position = Vec3{1, 0, 0}, .pulse = true});
        }
    }
    scenery.add_light({});
    const DrawList seen = list();
    ASSERT_EQ(seen.batches.size(), 200U);
    for (std::uint64_t number = 0; number < 200; ++number)
        EXPECT_EQ(ids_in(seen, seen.batches[number]), (Ids{number, number}));
    const std::uint64_t before = cli::allocations();
    for (int frame = 0; frame < 5; ++frame) {
        world.update(0.1);
        list();
    }
    EXPECT_EQ(cli::allocations(), before);
}

}  // namespace
}  // namespace brazier::test
