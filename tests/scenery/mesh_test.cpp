#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

/// The volume that the faces enclose, if they face outward. It fails if a normal disagrees with its face.
double volume(const Geometry& mesh) {
    double sum = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t which) { return to_glm(mesh.positions[mesh.indices[first + which]]); };
        const vec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t which = 0; which < 3; ++which)
            EXPECT_GT(glm::dot(glm::normalize(face), to_glm(mesh.normals[mesh.indices[first + which]])), 0.99F);
        sum += glm::dot(face, corner(0) + vec3(0, 1, 0)) / 6;
    }
    return sum;
}

TEST(Primitives, FaceOutwardAndHaveTheirSizes) {
    constexpr double kPi = kTurn / 2;
    EXPECT_NEAR(volume(make_box({1, 2, 3})), 6, 1e-5);
    EXPECT_NEAR(volume(make_sphere(2, 256)), 32 * kPi / 3, 0.01);
    EXPECT_NEAR(volume(make_cylinder(1, 2, 3, 256)), 7 * kPi, 0.01);
    EXPECT_NEAR(volume(make_cone(1, 3, 4)), 2, 1e-5);
    EXPECT_NEAR(volume(make_lathe(std::array<Vec2, 4>{{{0, 0}, {1, 0}, {1, 2}, {0, 2}}}, 256)), 2 * kPi, 0.01);
    // For a flat shape, it is that of the cone to a point one metre below.
    EXPECT_NEAR(3 * volume(make_plane(2, 3)), 6, 1e-5);
    EXPECT_NEAR(3 * volume(make_disc(2, 256)), 4 * kPi, 0.01);
    EXPECT_NEAR(3 * volume(make_ring(1, 2, 256)), 3 * kPi, 0.01);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [] { static_cast<void>(make_sphere(NAN)); }), "radius"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [] { static_cast<void>(make_disc(1, 2)); }), "sides"));
}

using Meshes = OnScenery;

TEST_F(Meshes, EachFaceOfABoxShowsItsOwnPartOfAnImageUpright) {
    Image strip{.width = 6, .height = 2, .rgba = {}};
    std::array<UvRect, 6> faces;
    for (std::uint8_t texel = 0; texel < 12; ++texel) {
        strip.rgba.insert(strip.rgba.end(), {static_cast<std::uint8_t>(20 * texel), 0, 0, 255});
        faces[texel % 6] = {.min = {static_cast<float>(texel % 6) / 6, 0},
                            .max = {static_cast<float>((texel % 6) + 1) / 6, 1}};
    }
    scenery.add({.mesh = world.add_mesh(make_box({1, 1, 1}, faces)),
                 .material = scenery.add_material(
                     {.color_map = {.image = std::make_shared<Image>(strip), .smooth = false}, .unlit = true})});
    int face = 0;
    for (const Vec3 side :
         {Vec3{5, 0, 0}, Vec3{-5, 0, 0}, Vec3{0, 5, 0}, Vec3{0, -5, 0}, Vec3{0, 0, 5}, Vec3{0, 0, -5}}) {
        const auto drawn = light({.position = side, .ortho_height = 3}, {.color_space = ColorSpace::Display});
        EXPECT_NEAR(seen_at(drawn, 0.1F, side.y < 0 ? -0.3F : 0.3F).x * 255, 20 * face++, 0.6);
    }
}

TEST_F(Meshes, WithoutNormalsFacesAreFlatAndVertexColoursTintThem) {
    Geometry bare = make_box();
    bare.normals.clear();
    bare.colors.assign(bare.positions.size(), Color::hex(0xff8040));
    const Instance instance = scenery.add({.mesh = box, .tint = Color::hex(0xff8040)});
    const Image expected = picture();
    scenery.set(instance, {.mesh = world.add_mesh(bare), .tint = Color{}});
    EXPECT_GT(psnr(picture(), expected), 55);
}

TEST_F(Meshes, GivenLevelsShowBelowTheirSizesAndEachIsOneDraw) {
    std::array<Geometry, 4> forms;
    const std::array colors = {Color{}, kRed, kGreen, kBlue};
    for (std::size_t level = 0; level < 4; ++level) (forms[level] = make_box()).colors.assign(24, colors[level]);
    const std::array<DetailLevel, 3> levels = {{{forms[1], 60}, {forms[2], 40}, {forms[3], 20}}};
    const Mesh mesh = world.add_mesh(forms[0], {.levels = levels});
    // A unit box's sphere is 69 pixels across.
    const std::array sizes = {0.9F, 0.8F, 0.5F, 0.25F};
    for (const std::size_t level : {2U, 0U, 3U, 1U})
        scenery.add({.mesh = mesh,
                     .material = unlit,
                     .position = {static_cast<float>(level) - 1.5F, 0, 0},
                     .scale = to_public(vec3(sizes[level]))});
    world.update(0);
    EXPECT_EQ(measure(kFlatView, {.raster = Raster::Quads}).draw_calls, 4U);
    for (std::size_t level = 0; level < 4; ++level)
        EXPECT_TRUE(near(seen_at(stage.capture_light(), static_cast<float>(level) - 1.5F, 0), to_glm(colors[level])));
    world.update(0);
    EXPECT_EQ(measure(kFlatView, {.raster = Raster::Quads, .coarseness = 0}).draw_calls, 1U);
    EXPECT_TRUE(near(seen_at(stage.capture_light(), 1.5F, 0), vec3(1)));
}

TEST_F(Meshes, MadeLevelsAreCoarserAndLookMuchTheSame) {
    const Mesh ball = world.add_mesh(make_sphere(0.5F, 96), {.simplify = true});
    float x = -1.4F;
    for (const float size : {1.0F, 0.5F, 0.2F, 0.08F, 0.04F})
        scenery.add({.mesh = ball, .position = {std::exchange(x, x + size), 0, 0}, .scale = to_public(vec3(size))});
    const Image full = picture(kFlatView, {.coarseness = 0});
    const double likeness = psnr(picture(kFlatView), full);
    EXPECT_GT(likeness, 28);  // About a quarter of the pixels round the edges.
    EXPECT_LT(psnr(picture(kFlatView, {.coarseness = 1000}), full), likeness - 5);
}

TEST_F(Meshes, AModelKeepsItsMaterialsInOneInstanceUntilItIsGivenAnother) {
    Model model{
        .parts = {{"left", make_box(), 0}, {"right", make_box(), 1}},
        .materials = {{.color = kRed, .unlit = true}, {.color = {0, 1, 0, 0.5F}, .transparent = true, .unlit = true}},
        .files = {},
        .warnings = {}};
    for (Vec3& corner : model.parts[1].geometry.positions) corner.x += 1;
    const Instance instance = scenery.add({.mesh = scenery.add_model(model)});
    EXPECT_EQ(measure().instances_drawn, 1U);
    EXPECT_EQ(seen_at(stage.capture_light(), 0, 0), vec4(1, 0, 0, 1));
    EXPECT_EQ(seen_at(stage.capture_light(), 1, 0), vec4(0, 0.5F, 0, 0.5F));
    EXPECT_EQ(picked_at(1, 0), instance);
    scenery.set(instance, {.material = unlit});
    EXPECT_EQ(total_light(light()), vec4(3200));
}

TEST_F(Meshes, LargeOnesThatComeAndGoReuseTheirRoom) {
    const Geometry large = make_sphere(1, 128);
    const Geometry larger = make_sphere(1, 160);
    const auto round = [&] {
        const std::array meshes = {world.add_mesh(large), world.add_mesh(larger), world.add_mesh(large)};
        for (const std::size_t number : {0U, 2U, 1U}) world.remove_mesh(meshes[number]);
    };
    round();
    round();
    const std::uint64_t bytes = world.statistics().gpu_bytes;
    for (int repeat = 0; repeat < 8; ++repeat) round();
    EXPECT_EQ(world.statistics().gpu_bytes, bytes);
}

}  // namespace
}  // namespace brazier::test
