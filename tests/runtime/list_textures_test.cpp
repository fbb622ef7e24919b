// The textures and uniforms of a draw list, as any presenter follows them.
#include <algorithm>
#include <cstring>
#include <map>

#include "core/flags.h"
#include "render/cpu/list_uniform.h"
#include "support/dice.h"
#include "support/images.h"

namespace brazier::test {
namespace {

/// A texture in memory, which checks that each patch fits.
struct Mirror {
    void take(const TextureChanges& changes, std::uint32_t texel_bytes) {
        if (changes.is_new) *this = {.size = {changes.width, changes.height, changes.layers, changes.levels}};
        EXPECT_EQ(size, (std::array{changes.width, changes.height, changes.layers, changes.levels}));
        for (const auto& [x, y, width, height, layer, level, bytes] : changes.patches) {
            ASSERT_TRUE(x + width <= size[0] >> level && y + height <= size[1] >> level && layer < size[2] &&
                        level < size[3]);
            ASSERT_EQ(bytes.size(), width * height * texel_bytes);
            for (std::uint32_t row = 0; row < height; ++row) {
                std::vector<std::uint8_t>& kept = rows[{layer, level, y + row}];
                kept.resize(std::size_t{size[0]} * texel_bytes);
                std::copy_n(&bytes[std::size_t{row} * width * texel_bytes], width * texel_bytes,
                            &kept[std::size_t{x} * texel_bytes]);
            }
        }
    }

    /// Whether these patches would change nothing.
    [[nodiscard]] bool has(TextureChanges all, std::uint32_t texel_bytes) const {
        Mirror patched = *this;
        all.is_new = false;
        patched.take(all, texel_bytes);
        return patched.rows == rows;
    }

    std::array<std::uint32_t, 4> size{};
    std::map<std::array<std::uint32_t, 3>, std::vector<std::uint8_t>> rows{};
};

class ListResources : public OnRuntime {
protected:
    DrawList list(std::optional<std::uint64_t> since) {
        return world.draw_list(
            {.camera = kFlatView.camera(1, false), .viewport = {.width = 64, .height = 64}, .since = since});
    }

    Effect play_textured(std::uint32_t side, std::uint8_t shade) {
        const std::string path = temporary_file(concat(side, "-", int{shade}, ".png"), "");
        save_png(*painted(side, side,
                          [shade](std::uint32_t x, std::uint32_t) {
                              return Texel{shade, static_cast<std::uint8_t>(x), 0, 255};
                          }),
                 path);
        const Effect effect = load(concat(R"({"emit": {"count": 1}, "sprite": {"texture": ")", path, R"("}})"));
        world.play(effect);
        world.update(0.1);
        return effect;
    }

    static ListUniform uniform_of(const DrawList& made, std::span<ShaderLight> lights = {}) {
        ListUniform uniform;
        EXPECT_EQ(made.uniforms.size(), sizeof(ListUniform) + (kMaxListLights * sizeof(ShaderLight)));
        std::memcpy(static_cast<void*>(&uniform), made.uniforms.data(), sizeof(uniform));
        std::ranges::copy(std::as_bytes(made.uniforms.subspan(sizeof(uniform), lights.size_bytes())),
                          std::as_writable_bytes(lights).begin());
        return uniform;
    }
};

TEST_F(ListResources, OnlyWhatChangedIsSent) {
    play_textured(8, 1);
    const DrawList first = list({});
    EXPECT_TRUE(first.atlas.is_new && first.looks.is_new);
    const std::size_t patches_of_one = first.atlas.patches.size();
    EXPECT_GT(patches_of_one, 1U);

    world.update(0.1);
    const DrawList steady = list({});
    EXPECT_EQ(steady.revision, first.revision);
    EXPECT_FALSE(steady.atlas.is_new || steady.looks.is_new);
    EXPECT_EQ(steady.atlas.patches.size() + steady.looks.patches.size(), 0U);

    play_textured(8, 2);
    EXPECT_EQ(list(0).atlas.patches.size(),
              2 * patches_of_one);  // Another presenter's list takes nothing from the default.
    const DrawList second = list({});
    EXPECT_FALSE(second.atlas.is_new || second.looks.is_new);
    EXPECT_EQ(second.atlas.patches.size(), patches_of_one);
    ASSERT_EQ(second.looks.patches.size(), 1U);
    EXPECT_EQ(second.looks.patches[0].height, 1U);
    EXPECT_TRUE(list(second.revision + 1).atlas.is_new);
}

TEST_F(ListResources, PresentersThatComeLateOrMissListsAllHaveTheSameTexels) {
    struct Presenter {
        Mirror atlas, looks;
        std::uint64_t revision = 0;
    };
    std::array<Presenter, 3> presenters;
    std::vector<Effect> effects;
    Dice dice(3);
    int resizes = 0;
    for (std::uint8_t round = 0; round < 40; ++round) {
        if (effects.size() > 3) world.unload(std::exchange(effects[dice.below(4)], effects.back()));
        if (effects.size() > 3) effects.pop_back();
        effects.push_back(play_textured(4 + dice.below(10 + (3U * round)), round));

        Presenter& presenter = dice.among(presenters);
        if (dice.one_in(9)) presenter = {};  // Its context is lost.
        const DrawList changes = list(presenter.revision);
        resizes += changes.atlas.is_new && presenter.revision != 0 ? 1 : 0;
        presenter.atlas.take(changes.atlas, 4);
        presenter.looks.take(changes.looks, 16);
        presenter.revision = changes.revision;

        const DrawList all = list(0);
        EXPECT_EQ(all.records.size(), effects.size());
        EXPECT_TRUE(presenter.atlas.has(all.atlas, 4) && presenter.looks.has(all.looks, 16)) << int{round};
    }
    EXPECT_GT(resizes, 1);
}

TEST_F(ListResources, TheLightsThatAreKeptAreThoseThatReachLitParticles) {
    world.play(load(R"({"emit": {"count": 1}, "position": [1, 0, 0], "sprite": {"lit": true}})"));
    for (std::uint32_t number = 0; number < 100; ++number) {
        const bool is_near = number % 10 == 9;
        world.scenery().add_light(
            {.position = {is_near ? 1.2F : -1.2F, 0, 0}, .intensity = is_near ? 1.0F : 5.0F, .range = 1});
    }
    world.update(0.1);
    std::array<ShaderLight, kMaxListLights> lights;
    EXPECT_EQ(uniform_of(list({}), lights).light_count, kMaxListLights);
    EXPECT_EQ(std::ranges::count(lights, vec3(1.2F, 0, -10), &ShaderLight::position), 10);
}

TEST_F(ListResources, SpotLightsAreListedApartAndThoseAimedAtLitParticlesAreKept) {
    world.play(load(R"({"emit": {"count": 1}, "sprite": {"lit": true}})"));
    for (std::uint32_t number = 0; number < 100; ++number) {
        const bool is_aimed = number % 10 == 9;
        world.scenery().add_light({.position = {0, is_aimed ? 1.0F : -1.0F, 0},
                                   .intensity = is_aimed ? 1.0F : 5.0F,
                                   .angle = 60,
                                   .penumbra = 1,
                                   .direction = {0, -2, 0}});
    }
    world.scenery().add_light({.position = {99, 0, 0}, .angle = 60});
    world.update(0.1);
    const DrawList made = list({});
    ASSERT_EQ(std::pair(made.lights.size(), made.spot_lights.size()), (std::pair<std::size_t, std::size_t>(0, 100)));
    const ListSpotLight& spot = made.spot_lights[9];
    EXPECT_TRUE(near(to_glm(spot.direction), {0, -1, 0}));
    EXPECT_TRUE(near({spot.light.position.y, spot.angle_scale, spot.angle_offset}, {1, 2, -1}));
    std::array<ShaderLight, kMaxListLights> lights;
    EXPECT_EQ(uniform_of(made, lights).light_count, kMaxListLights);
    EXPECT_EQ(std::ranges::count(lights, vec3(0, 1, -10), &ShaderLight::position), 10);
}

TEST_F(ListResources, AProjectionOfOpenGlsIsCulledByItsOwnNearPlane) {
    world.play(load(R"({"emit": {"count": 1}, "size": 0.01})"));
    world.update(0.1);
    // It sees from 1 to 100 metres, and the particle is 10 away, where depth is below zero.
    Camera camera = kFlatView.camera(1, false);
    camera.projection[10] = -2 / 99.0F;
    camera.projection[14] = -101 / 99.0F;
    const DrawList made =
        world.draw_list({.camera = camera, .viewport = {.width = 64, .height = 64}, .signed_depth = true});
    EXPECT_EQ(made.records.size(), 1U);
    EXPECT_EQ(uniform_of(made).projection, camera.projection);
    EXPECT_EQ(uniform_of(made).flags, flag_if(true, ListFlag::SignedDepth) | flag_if(true, ListFlag::Decals));
}

}  // namespace
}  // namespace brazier::test
