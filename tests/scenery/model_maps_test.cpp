// Occlusion maps, and the tangents and second UVs of models.
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

Texture row_of_texels(std::vector<std::uint8_t> rgba) {
    const auto width = static_cast<std::uint32_t>(rgba.size() / 4);
    return {.image = std::make_shared<const Image>(Image{.width = width, .height = 1, .rgba = std::move(rgba)}),
            .smooth = false};
}

class ModelMaps : public OnScenery {
protected:
    /// The red of a square that faces the view, left and right of its middle. Both ways of shading must agree.
    vec2 shown(const Model& model, const InstanceChange& change = {}) {
        scenery.clear();
        scenery.set(scenery.add({.mesh = scenery.add_model(model), .rotation = upright}), change);
        const auto sides = [&](Raster raster) {
            const std::vector<float> seen = light(kFlatView, {.raster = raster});
            return vec2(seen_at(seen, -0.5F, 0).x, seen_at(seen, 0.5F, 0).x);
        };
        const vec2 forward = sides(Raster::Quads);
        EXPECT_LT(glm::distance(forward, sides(Raster::Compute)), 0.01F);
        return forward;
    }

    Model square{.parts = {{.name = {}, .geometry = make_plane(2, 2)}},
                 .materials = {{.roughness = 1}},
                 .files = {},
                 .warnings = {}};
    Model::Part& part = square.parts[0];
    MaterialData& material = square.materials[0];
};

TEST_F(ModelMaps, OcclusionDimsOnlyTheSkyAndCanFollowTheSecondUvs) {
    scenery.set_environment({.sun = {.intensity = 0}, .sky = {.color = {}, .ground = {}, .intensity = 1}});
    const float open = shown(square).x;
    material.occlusion_map = row_of_texels({0, 255, 255, 255, 255, 0, 0, 255});
    material.occlusion_strength = 0.75F;
    EXPECT_TRUE(near(vec3(shown(square) / open, 0), {0.25F, 1, 0}));

    for (const Vec2 uv : part.geometry.uvs) part.second_uvs.push_back({1 - uv.x, uv.y});
    EXPECT_TRUE(near(vec3(shown(square) / open, 0), {0.25F, 1, 0}));
    material.occlusion_map.second_uvs = true;
    EXPECT_TRUE(near(vec3(shown(square) / open, 0), {1, 0.25F, 0}));
    material.transparent = true;
    EXPECT_TRUE(near(vec3(shown(square, {.material = scenery.add_material(material)}) / open, 0), {1, 0.25F, 0}));

    scenery.set_environment({.sun = {.direction = {0, 0, 1}}, .sky = {.intensity = 0}});
    const vec2 sunlit = shown(square);
    EXPECT_GT(sunlit.x, 0.5F);
    EXPECT_NEAR(sunlit.x, sunlit.y, 1e-3);
}

TEST_F(ModelMaps, ANormalMapGoesByTheTangentsFromEitherSideAndInAMirror) {
    scenery.set_environment({.sun = {.direction = {1, 0.5F, 1}}, .sky = {.intensity = 0}});
    material.normal_map = row_of_texels({201, 201, 201, 255});
    material.two_sided = true;
    const std::array<InstanceChange, 3> ways = {
        {{}, {.scale = Vec3{-1, 1, 1}}, {.rotation = to_quat(to_glm(upright) * vec4(-1, 1, 1, 1))}}};
    for (const InstanceChange& way : ways) {
        part.tangents.clear();
        const float by_uvs = shown(square, way).x;
        part.tangents.assign(4, {.direction = {1, 0, 0}});
        EXPECT_NEAR(shown(square, way).x, by_uvs, 0.01) << "these are the tangents that the UVs give";
    }
    // The cosine of the sun with (1, 1, 1), (1, -1, 1) and (-1, 1, 1).
    const float unit = shown(square).x / 2.5F;
    part.tangents.assign(4, {.direction = {1, 0, 0}, .flipped = true});
    EXPECT_NEAR(shown(square).x / unit, 1.5F, 0.05F);
    part.tangents.assign(4, {.direction = {0, 0, -1}});
    EXPECT_NEAR(shown(square).x / unit, 0.5F, 0.05F);

    part.tangents.pop_back();
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { shown(square); }), "4 positions, but 3 tangents"));
}

}  // namespace
}  // namespace brazier::test
