#include <brazier/gltf.hpp>

#include "formats/load/load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

std::string scene_refusal_of(std::string_view fields) {
    const std::string path =
        temporary_file("bad scene.json", concat(R"({"format": "brazier-scene", "version": 1,)", "\n", fields, "}"));
    return refusal(ErrorCode::BadFile, [&] { static_cast<void>(check_scene(path, {.model_loader = gltf_loader()})); });
}

TEST(SceneFiles, AFaultIsNamedWithItsLineFieldAndCause) {
    const std::string box = R"("meshes": {"box": {"type": "box"}}, )";
    const std::string puppet = R"("meshes": {"p": {"file": "puppet.gltf"}}, )";
    temporary_file("puppet.gltf", read_file("tests/data/scenes/models/puppet.gltf"));
    const std::vector<std::array<std::string, 2>> faults = {
        {box + R"("objects": [{"mesh": "bx"}])", R"(objects[0].mesh: "bx" is not known; did you mean "box"?)"},
        {box + R"("objects": [{"mesh": "box", "material": "gold"}])", R"(objects[0].material: "gold" is not known)"},
        {box + R"("objects": [{"mesh": "box", "postion": [0, 0, 0]}])", R"(did you mean "position"?)"},
        {box + R"("objects": [{"mesh": "box", "position": [0, null, 0]}])", "position[1]: this cannot be null"},
        {box + R"("objects": [{"mesh": "box", "scale": null}])", "objects[0].scale: this cannot be null"},
        {box + R"("objects": [{"mesh": "box", "scale": 1e30}])", "objects[0].scale: this must be at most"},
        {box + R"("objects": [{"mesh": "box", "rotation": [0, 0, 0, 0]}])", "all zeros"},
        {R"("objects": [{"effect": "fire", "scale": [1, 0, 1]}])", "objects[0].scale: on each axis, its size must be"},
        {R"("objects": [{"effect": "fire", "order": 64}])", "objects[0].order: this must be at most 63"},
        {box + R"("objects": [{"mesh": "box", "id": "-1"}])", "not a whole number"},
        {box + R"("objects": [{"mesh": "box", "grid": {"count": [4000, 4000, 4000], "step": [1, 1, 1]}}])",
         "more than 4194304 objects"},
        {R"("meshes": {"m": {"file": "none.glb"}})", "meshes.m.file: "},
        {R"("meshes": {"m": {"type": "triangles", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "indices": [0, 1, 3]}})",
         "indices[2]: this must be at most 2"},
        {R"("meshes": {"m": {"type": "ring", "innerRadius": 2}})", "meshes.m: the inner radius"},
        {R"("meshes": {"m": {"type": "plane", "width": 1e-40}})", "meshes.m: a plane's size must be from 1e-09"},
        {R"("meshes": {"m": {"type": "cylinder", "height": 1e-30}})", "meshes.m: the height must be from 1e-09"},
        {R"("materials": {"m": {"colorMap": "none.png"}})", "materials.m.colorMap: "},
        {R"("groups": {"a": [{"group": "a"}]})", "no group comes before this"},
        {R"("objects": [{"effect": "fier"}])", R"(did you mean "fire"?)"},
        {R"("objects": [{"effect": "fire", "parameters": {"colour": "#fff"}}])", R"(did you mean "color"?)"},
        {R"("objects": [{"floor": {"dust": "fire"}}])", "loops"},
        {R"("objects": [{"light": {}, "row": {"count": 20000, "step": [1, 0, 0]}}])", "more than 16384 lights"},
        {R"("objects": [{"light": {"angle": 120}}])", "light.angle: this must be at most 90"},
        {R"("objects": [{"light": {"direction": [1, 0, 0]}}])", R"(light.direction: this is for a spot light)"},
        {R"("objects": [{"light": {"angle": 9, "direction": [0, 0, 0]}}])", "direction: this cannot be all zeros"},
        {R"("actions": [{"target": "tiles", "quake": {}}])", "actions[0].target: "},
        {R"("groups": {"g": [{"floor": {}}]}, "objects": [{"group": "g", "scale": 2}])", "turned or scaled"},
        {box +
             R"("groups": {"g": [{"mesh": "box"}]}, "objects": [{"group": "g", "name": "a"}], "actions": [{"target": "a", "tween": {"scale": 2}}])",
         "apart"},
        {box + R"("objects": [{"mesh": "box", "clip": "walk"}])",
         R"(objects[0].clip: the mesh has no clip "walk"; it has none)"},
        {puppet + R"("objects": [{"mesh": "p", "clip": {"name": "wav"}}])", R"(did you mean "wave"?)"},
        {puppet + R"("objects": [{"mesh": "p", "clip": {"name": "wave", "speed": 101}}])",
         "clip.speed: this must be at most 100"},
        {puppet + R"("objects": [{"mesh": "p", "name": "a"}], "actions": [{"target": "a", "clip": "hope"}])",
         R"(actions[0].clip: the mesh has no clip "hope")"},
        {R"("cameras": {"c": {"position": [0, 0, 0]}})", "cameras.c: "},
    };
    for (const auto& [fields, cause] : faults) {
        const std::string message = scene_refusal_of(fields);
        EXPECT_TRUE(mentions(message, "bad scene.json:2:"));
        EXPECT_TRUE(mentions(message, cause));
    }
}

TEST(SceneFiles, ACheckWarnsOfWhatTheDefaultLimitsCannotHold) {
    const auto warnings_of = [](const std::string& fields) {
        return check_scene(
                   temporary_file("large.json", concat(R"({"format": "brazier-scene", "version": 1,)", fields, "}")))
            .warnings;
    };
    const auto with_instances = [&](std::uint32_t count) {
        return warnings_of(
            concat(R"("objects": [)",
                   R"({"floor": {"columns": 1000, "rows": 1000}}, {"floor": {"columns": 1000, "rows": 1000}},)",
                   R"({"floor": {"columns": 1000, "rows": )", (count / 1000) - 2000,
                   R"(}}, {"floor": {"rows": 1, "columns": )", count % 1000, "}}]"));
    };
    const std::uint32_t most = World(WorldOptions{}).limits().instances;
    EXPECT_TRUE(with_instances(most).empty());
    EXPECT_TRUE(
        mentions(with_instances(most + 1).at(0), concat("default limits, as a browser may have, holds ", most)));

    const std::string soup = temporary_file("soup.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"type": "VEC3", "componentType": 5126, "count": 3900000}]})");
    EXPECT_TRUE(mentions(check_scene(soup, {.model_loader = gltf_loader()}).warnings.at(1), "about 133 MiB"));
}

TEST(SceneFiles, InputsAreToldApartByContent) {
    EXPECT_EQ(kind_of("fire"), InputKind::EffectFile);
    EXPECT_EQ(kind_of(temporary_file("scene.glb", read_file("library/scenes/floor.json"))), InputKind::SceneFile);
    EXPECT_EQ(kind_of(temporary_file("model.json", read_file("tests/data/scenes/models/wedge.gltf"))),
              InputKind::ModelFile);
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadFile, [] { static_cast<void>(check_effect("arena")); }), "brazier-scene"));
    EXPECT_TRUE(mentions(
        refusal(ErrorCode::BadFile, [] { static_cast<void>(check_scene("tests/data/scenes/models/wedge.gltf")); }),
        "model_loader"));
}

TEST(SceneFiles, TheSchemaNamesNoFieldThatTheReaderLacks) {
    EXPECT_TRUE(uses_every_field({"tests/data/scenes/everything.json", "tests/data/scenes/crowd.json"},
                                 "schema/scene.schema.json"));
    EXPECT_EQ(check_scene("tests/data/scenes/everything.json", {.model_loader = gltf_loader()}).lights, 3U);
}

TEST(SceneFiles, ASpotLightTurnsWithItsGroup) {
    const std::string path = temporary_file("spot.json", R"({"format": "brazier-scene", "version": 1,
        "groups": {"lamp": [{"light": {"angle": 30, "penumbra": 0.25, "direction": [0, 0, 5]}, "position": [0, 0, 1]}]},
        "objects": [{"group": "lamp", "rotation": [0, 90, 0], "scale": 2}]})");
    const Host host;
    const LightData spot = load_scene(path, {}, host).lights.at(0);
    EXPECT_TRUE(near(to_glm(spot.position), {2, 0, 0}));
    EXPECT_TRUE(near(to_glm(spot.direction), {1, 0, 0}));
    EXPECT_EQ(std::pair(spot.angle, spot.penumbra), std::pair(30.0F, 0.25F));
}

}  // namespace
}  // namespace brazier::test
