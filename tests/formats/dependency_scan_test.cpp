// A browser loads from what a scan has found, so each format's list must agree with its reader.
#include "formats/load/dependency_scan.h"

#include <brazier/gltf.hpp>

#include "formats/load/load.h"
#include "io/files/disk.h"
#include "io/image/image_codecs.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Archive = std::map<std::string, std::string, std::less<>>;

struct Found {
    std::vector<std::string> paths, images;
    std::vector<DependencyScan::Encoded> meshes;
    std::string passed_limit;
};

/// With the repository's own files behind those of `archive`.
Host host_of(const Archive& archive) {
    return {.read_file = [&archive](std::string_view path) {
        const auto file = archive.find(path);
        return file != archive.end() ? file->second : read_from_disk(path);
    }};
}

Found scan_all(std::string_view input, FileRole role, const Host& host) {
    const Destination destination(host);
    DependencyScan scan(input, role, destination, gltf_loader());
    Found found;
    while (const std::string* path = scan.path(found.paths.size())) {
        found.paths.push_back(*path);
        const std::optional<std::string> bytes = host.read_file(*path);
        if (!bytes) continue;
        for (DependencyScan::Encoded& encoded : scan.scan(found.paths.size() - 1, *bytes)) {
            if (encoded.attributes.empty()) {
                found.images.push_back(std::move(encoded.bytes));
            } else {
                found.meshes.push_back(std::move(encoded));
            }
        }
    }
    found.passed_limit = scan.passed_limit();
    return found;
}

/// Each number gives another image.
std::string numbered_png(std::uint8_t number) {
    return encode_png({.width = 1, .height = 1, .rgba = {number, 0, 0, 255}});
}

using Pixels = std::set<std::vector<std::uint8_t>>;

void gather(const CompiledEffect& effect, Pixels& pixels) {
    for (const Emitter& emitter : effect.model.emitters) {
        if (emitter.sprite.texture) pixels.insert(emitter.sprite.texture->rgba);
        if (emitter.trail && emitter.trail->sprite.texture) pixels.insert(emitter.trail->sprite.texture->rgba);
    }
}

void gather(const std::vector<MaterialData>& materials, Pixels& pixels) {
    for (const MaterialData& own : materials) {
        for (const Texture& map :
             {own.color_map, own.emissive_map, own.metal_roughness_map, own.normal_map, own.occlusion_map}) {
            if (map.image) pixels.insert(map.image->rgba);
        }
    }
}

/// Loads `input`, and expects a scan to have found just the files that the load read. Returns the images of each.
std::pair<Pixels, Pixels> scan_and_load(const std::string& input, const Archive& archive) {
    const Host host = host_of(archive);
    const bool is_effect = kind_of(input, host) == InputKind::EffectFile;
    const Found found = scan_all(input, is_effect ? FileRole::EffectFile : FileRole::SceneFile, host);
    std::set<std::string> read;
    const Host watched{.read_file = [&](std::string_view path) { return host.read_file(*read.emplace(path).first); }};
    Pixels loaded;
    if (is_effect) {
        gather(load_effect(input, watched), loaded);
    } else {
        const SceneModel scene = load_scene(input, {.model_loader = gltf_loader()}, watched);
        gather(scene.materials, loaded);
        for (const SceneEffect& effect : scene.effects) gather(effect.compiled, loaded);
        for (const SceneMesh& mesh : scene.meshes) gather(mesh.model.value_or(Model()).materials, loaded);
    }
    EXPECT_EQ(std::set(found.paths.begin(), found.paths.end()), read) << input;
    Pixels scanned;
    for (const std::string& image : found.images) scanned.insert(decode_image(image).rgba);
    return {scanned, loaded};
}

TEST(DependencyScan, FindsWhatTheFilesThatUseEveryFieldRead) {
    for (const char* path :
         {"tests/data/everything.json", "tests/data/simulated.json", "tests/kept/effect.json",
          "tests/data/scenes/everything.json", "tests/kept/scene.json", "tests/data/quarks/drawing.json"}) {
        const auto [scanned, loaded] = scan_and_load(path, {});
        EXPECT_FALSE(scanned.empty()) << path;
        EXPECT_EQ(scanned.empty(), loaded.empty()) << path;
    }
}

TEST(DependencyScan, NoBuiltInNeedsAFileOrAnImage) {
    for (const std::vector<std::string>& names : {builtin_effects(), builtin_scenes()}) {
        for (const std::string& name : names) EXPECT_EQ(scan_and_load(name, {}).second, Pixels()) << name;
    }
}

TEST(DependencyScan, FollowsEveryFieldThatNamesAFileAndNoUnusedImage) {
    const std::string textured = R"({"emit": {"bursts": [{"count": 1}]}, "sprite": {"texture": ")";
    Archive archive = {
        {"a/scene.json", R"({"format": "brazier-scene", "version": 1, "meshes": {"m": {"file": "m/m.gltf"}},
            "materials": {"m": {"colorMap": "0.png", "emissiveMap": {"image": "1.png"}, "metalRoughnessMap": "2.png",
                                "normalMap": "3.png", "occlusionMap": "17.png"}},
            "groups": {"g": [{"effect": "./group"}]},
            "objects": [{"effect": "fire"}, {"effect": "fx/export.json"}, {"floor": {"dust": "dust.json"}}],
            "actions": [{"play": {"effect": "action.json"}}]})"},
        {"a/group", effect_file(R"({"trail": {"sprite": {"texture": "used"}}})",
                                R"("images": {"used": "4.png", "unused": "20.png"},)")},
        {"a/dust.json", effect_file(textured + R"(5.png"}})")},
        {"a/action.json", effect_file(textured + R"(6.png"}})")},
        {"a/fx/export.json",
         replaced(R"({"images": [{"uuid": "i", "url": "..%2f7.png"}, {"uuid": "j", "url": "../8.png"},
                                             {"uuid": "k", "url": "../21.png"}, {"uuid": "l", "url": "../11.png"}],
            "textures": [{"uuid": "t", "image": "i"}, {"uuid": "u", "image": "j"}, {"uuid": "v", "image": "k"},
                         {"uuid": 1, "image": "k"}, {"uuid": 1, "image": "l"}],
            "materials": [{"uuid": "m", "map": "t"}, {"uuid": "n", "map": "v"}, {"uuid": "o", "map": 1}],
            "object": {"children": [{"type": "ParticleEmitter", "ps": {"material": "m", "texture": "v", REST}},
                                    {"type": "Mesh", "material": "n", "visible": false}, {"type": "Sprite", "material": "o"},
                                    {"type": "ParticleEmitter", "ps": {"texture": "u", REST}}]}})",
                  "REST", R"("shape": {"type": "point"}, "startLife": 1, "startSpeed": 1,
            "startSize": 1, "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}})")},
        {"a/m/m.gltf", concat(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"children": [1]}, {"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"componentType": 5126, "count": 3, "type": "VEC2"}],
            "buffers": [{"uri": "a%20b.bin"}, {"uri": "images.bin"}, {"uri": "unused.bin"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 1, "byteOffset": 4, "byteLength": )",
                              numbered_png(10).size(), R"(}],
            "materials": [{"emissiveTexture": {"index": 0}, "normalTexture": {"index": 1},
                           "occlusionTexture": {"index": 3}}, {"normalTexture": {"index": 2}}],
            "textures": [{"source": 2, "extensions": {"EXT_texture_webp": {"source": 0}}}, {"source": 1}, {"source": 2},
                         {"source": 3}],
            "images": [{"uri": "../9.png"}, {"bufferView": 1}, {"uri": "../22.png"}, {"uri": "../18.png"}]})")},
        {"a/m/a b.bin", std::string(36, '\0')},
        {"a/m/images.bin", "...." + numbered_png(10)},
    };
    for (std::uint8_t number = 0; number < 23; ++number) archive[concat("a/", number, ".png")] = numbered_png(number);
    const auto [scanned, loaded] = scan_and_load("a/scene.json", archive);
    EXPECT_EQ(scanned, loaded);
    EXPECT_EQ(scanned.size(), 14U);
}

TEST(DependencyScan, FollowsAModelWithNoSceneToItsInstancesTargetsAndGloss) {
    Archive archive = {{"m.gltf", R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "weights": [1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 2}], "material": 0},
                                   {"attributes": {}, "material": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 2, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 1, "byteLength": 36}, {"buffer": 2, "byteLength": 36}],
        "buffers": [{"uri": "0.bin"}, {"uri": "1.bin"}, {"uri": "2.bin"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}, "normalTexture": {"index": 2}, "extensions": {
            "KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}, "specularFactor": [0, 0, 0]}}},
            {"normalTexture": {"index": 1}}],
        "textures": [{"source": 0, "extensions": {"KHR_texture_basisu": {"source": 2}}}, {"source": 1},
                     {"extensions": {"KHR_texture_basisu": {"source": 2}}}],
        "images": [{"uri": "0.png"}, {"uri": "1.png"}, {"uri": "2.ktx2"}]})"}};
    for (std::uint8_t number = 0; number < 3; ++number) {
        archive[concat(number + 0, ".bin")] = std::string(36, '\0');
        archive[concat(number + 0, ".png")] = numbered_png(number);
    }
    const auto [scanned, loaded] = scan_and_load("m.gltf", archive);
    EXPECT_EQ(scanned, loaded);
    EXPECT_EQ(scanned.size(), 1U);
}

#if BRAZIER_DRACO
TEST(DependencyScan, ListsADracoMeshWithItsAttributesUnlessItClaimsTooMuch) {
    std::string urn = read_file("tests/data/models/urn-draco.glb");
    const Found found = scan_all("urn.glb", FileRole::ModelFile, host_of({{"urn.glb", urn}}));
    ASSERT_EQ(found.meshes.size(), 1U);
    EXPECT_TRUE(found.meshes[0].bytes.starts_with("DRACO"));
    EXPECT_EQ(found.meshes[0].attributes, (std::vector<std::uint32_t>{3, 5121, 1, 5126, 0, 5126, 2, 5126}));

    urn.replace(urn.find("DRACO") + 12, 4, "\xff\xff\xff\x7f");
    const Found excess = scan_all("urn.glb", FileRole::ModelFile, host_of({{"urn.glb", urn}}));
    EXPECT_TRUE(excess.meshes.empty());
    EXPECT_TRUE(mentions(excess.passed_limit, "triangles"));
}
#endif

TEST(DependencyScan, GoesOnPastFaultsAndListsNothingOutsideTheAssetFolder) {
    const Archive archive = {{"a/fx.json", effect_file(R"(7, {"sprite": {"texture": "../out.png"}}, {"sprite": []},
        {"sprite": {"texture": "https://example.com/a.png"}}, {"sprite": {"texture": "data:;base64,****"}},
        {"sprite": {"texture": "in.png"}}, {"sprite": {"texture": "./in.png"}})")}};
    EXPECT_EQ(scan_all("a/fx.json", FileRole::EffectFile, host_of(archive)).paths,
              (std::vector<std::string>{"a/fx.json", "a/in.png"}));
}

TEST(DependencyScan, StopsAtTheLimitsOfALoad) {
    const auto scan_textures = [](int count, const std::string& image) {
        std::string emitters = "{}";
        for (int number = 0; number < count; ++number)
            emitters += concat(R"(, {"sprite": {"texture": ")", number, R"(.png"}})");
        const Host host{
            .read_file = [&](std::string_view path) { return path == "fx.json" ? effect_file(emitters) : image; }};
        return scan_all("fx.json", FileRole::EffectFile, host);
    };
    const std::string huge = numbered_png(0).replace(16, 8, std::string("\0\0\x20\0\0\0\x20\0", 8));
    EXPECT_EQ(scan_textures(4, huge).passed_limit, "");
    const Found images = scan_textures(100, huge);
    EXPECT_TRUE(mentions(images.passed_limit, "more than 268435456 pixels"));
    EXPECT_EQ(images.paths.size(), 6U);
    const Found files = scan_textures(9000, "");
    EXPECT_TRUE(mentions(files.passed_limit, "too much work"));
    EXPECT_EQ(files.paths.size(), 1U);
}

}  // namespace
}  // namespace brazier::test
