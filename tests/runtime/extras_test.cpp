// Registries, tile floors and scenes, in a world with no device.
#include <algorithm>
#include <set>

#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Ids = OnRuntime;
using Floors = WithScenery<OnRuntime>;
using Scenes = WithScenery<OnRuntime>;
using Outcome = Registry::Outcome;

TEST_F(Ids, EventsAndResourceIdsAreRouted) {
    using enum RegistryEvent::Kind;
    Registry registry(world);
    for (const std::string_view resource : {"fishing_spot_fly", "fishing_spot_net", "lobster"}) {
        registry.handle({.kind = Spawn, .id = resource, .placement = {.resource = resource, .offset = 2}});
    }
    EXPECT_EQ(registry.handle({.kind = Move, .id = "lobster", .placement = {.position = {.x = 7, .y = 1, .z = 0}}}),
              Outcome::Moved);
    const auto entries = registry.inspect();
    ASSERT_EQ(entries.size(), 3U);
    EXPECT_EQ(entries[0].preset + entries[1].preset + entries[2].preset, "water-flywater-netwater-bait");
    EXPECT_EQ(to_glm(entries[2].report.transform.position), vec3(7, 3, 0));
    EXPECT_EQ(entries[2].report.particles, 18U);
    EXPECT_EQ(registry.handle({.kind = Despawn, .id = "lobster"}), Outcome::Removed);
    EXPECT_FALSE(registry.find("lobster"));
}

TEST_F(Floors, AQuakeTakesTheOutermostRingLeftAndInnerTilesByItsSeed) {
    TileFloor floor(world, {.columns = 10, .rows = 10});
    const auto first = floor.quake({.inner = 5, .seed = 1});
    EXPECT_EQ(first.size(), 36U + 5);
    EXPECT_EQ(std::ranges::count_if(first, [](std::uint32_t tile) { return tile % 10 % 9 == 0 || tile / 10 % 9 == 0; }),
              36);
    const auto second = floor.quake({.inner = 0});
    EXPECT_GE(second.size(), 28U - 5);
    EXPECT_EQ(floor.quake({.inner = 1000}).size(), 100 - first.size() - second.size());
    EXPECT_TRUE(floor.quake().empty());
    scenery.remove(scenery.pick({.origin = {1, 9, 1}, .direction = {0, -1, 0}}).value().instance);
    floor.restore_all();
    EXPECT_NE(floor.quake({.inner = 5, .seed = 2}), first);
    floor.restore_all();
    EXPECT_EQ(floor.quake({.inner = 5, .seed = 1}), first);
}

TEST_F(Scenes, EveryFloorAndForfeitPillarOfTheArenaPicksToItsOwnId) {
    const Scene arena(world, "arena");
    std::set<std::uint64_t> ids;
    for (const auto& [name, on_minimap] : {std::pair("floors", true), {"forfeit pillars", false}}) {
        for (const Instance instance : arena.instances(name)) {
            const InstanceData data = scenery.get(instance).value();
            const Ray down{.origin = {data.position.x, 30, data.position.z}, .direction = {0, -1, 0}};
            const Hit hit = scenery.pick(down, {.layers = 1}).value();
            EXPECT_EQ(hit.instance, instance);
            EXPECT_EQ(scenery.pick(down, {.layers = 2}).value().instance == instance, on_minimap);
            ids.insert(hit.user_id);
        }
    }
    ids.erase(0);
    EXPECT_EQ(ids.size(), 8U + 12);
}

TEST_F(Scenes, AGameCanTakeASceneWithoutItsActions) {
    Scene acting(world, "floor");
    Scene still(world, "floor", {.skip_actions = true});
    world.update(3);
    acting.update();
    still.update();
    EXPECT_EQ(acting.floor("tiles")->state(0), TileState::Gone);
    EXPECT_EQ(still.floor("tiles")->state(0), TileState::Solid);
}

TEST_F(Scenes, RowsGridsAndGroupsPlaceAndNumberTheirCopies) {
    const Scene scene(world, temporary_file("layout.json", R"({"format": "brazier-scene", "version": 1,
        "meshes": {"box": {"type": "box"}},
        "groups": {"pair": [{"mesh": "box", "row": {"count": 2, "step": [2, 0, 0]}, "position": [0, 1, 0], "id": "18446744073709551000"}]},
        "objects": [{"group": "pair", "name": "all", "rotation": [0, 90, 0], "scale": 3, "grid": {"count": [2, 1, 1], "step": [10, 0, 0]}}]})"),
                      {.position = {0, 100, 0}});
    const std::array<vec3, 4> places = {{{-5, 103, 3}, {-5, 103, -3}, {5, 103, 3}, {5, 103, -3}}};
    ASSERT_EQ(scene.instances("all").size(), 4U);
    for (std::size_t number = 0; number < 4; ++number) {
        const InstanceData data = scenery.get(scene.instances("all")[number]).value();
        EXPECT_TRUE(near(to_glm(data.position), places[number]));
        EXPECT_EQ(std::pair(data.user_id, data.scale.z),
                  std::pair(std::uint64_t{18446744073709551000U} + number, 3.0F));
    }
}

}  // namespace
}  // namespace brazier::test
