#include <brazier/gltf.hpp>

#include "formats/load/load.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

template <class Item, std::size_t Count>
std::string bytes_of(const std::array<Item, Count>& items) {
    return {reinterpret_cast<const char*>(items.data()), sizeof items};
}

/// One triangle: positions, UVs, weights, joints, indices and a bind matrix that lowers it by 1.
std::string triangle_buffer(std::uint16_t last_index = 2, float corner = 1) {
    return bytes_of(std::array<float, 27>{0, 0, 0, corner, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0,
                                          1, 1, 0, 0,      0, 1, 0, 0, 0, 1, 0, 0, 0}) +
           bytes_of(std::array<std::uint16_t, 16>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, last_index, 0}) +
           bytes_of(std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
}

std::string document(std::string_view buffer, std::string_view rest, std::string_view view = "",
                     std::string_view attributes = "") {
    return concat(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "buffers": [{)", buffer, R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": 204})",
                  view, R"(],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 108, "componentType": 5123, "count": 3, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 132, "componentType": 5123, "count": 3, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 140, "componentType": 5126, "count": 1, "type": "MAT4"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1)",
                  attributes, R"(}, "indices": 4, "material": 0}]}], )", rest, "}");
}

Model load(std::string_view rest, const std::string& buffer = triangle_buffer(), std::string_view attributes = "") {
    temporary_file("model/a b.bin", buffer);
    return load_gltf(
        temporary_file("model/m.gltf", document(R"("uri": "a%20b.bin", "byteLength": 204)", rest, "", attributes)));
}

vec3 corner_of(const Model::Part& part, std::size_t number) {
    return to_glm(part.geometry.positions[part.geometry.indices[number]]);
}

std::string one_texel() { return encode_png({.width = 1, .height = 1, .rgba = {10, 20, 30, 255}}); }

TEST(Gltf, NodesArePlacedByTheirHierarchyAndMirroredOnesStillFaceOut) {
    const Model model = load(R"("materials": [{}], "nodes": [{"translation": [10, 0, 0], "children": [1, 2]},
        {"name": "turned", "mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678]}, {"mesh": 0, "scale": [-2, 1, 1]}])");
    ASSERT_EQ(model.parts.size(), 2U);
    EXPECT_EQ(model.parts[0].name, "turned");
    EXPECT_TRUE(near(corner_of(model.parts[0], 1), {10, 1, 0}));
    EXPECT_TRUE(near(corner_of(model.parts[1], 2), {8, 0, 0}));
    EXPECT_EQ(model.files.size(), 2U);
    EXPECT_TRUE(model.warnings.empty());
}

TEST(Gltf, AMisspeltKeyGetsItsLineAndASuggestion) {
    const Model model = load(R"("nodes": [{"mesh": 0, "tranlsation": [1, 0, 0], "extras": {"scal": 2}}],
        "materials": [{"pbrMetallicRoughness": {"baseColourfactor": [1, 0, 0, 1]}}])");
    ASSERT_EQ(model.warnings.size(), 2U);
    EXPECT_TRUE(mentions(model.warnings[0], R"(has "tranlsation"; did you mean "translation"?)"));
    EXPECT_TRUE(mentions(model.warnings[1], R"(m.gltf:10:69 has "baseColourfactor"; did you mean "baseColorFactor"?)"));

    std::string nodes = R"({"mesh": 0, "children": [1])";
    for (int child = 2; child <= 20; ++child) nodes += concat(R"(}, {"scael": 2, "children": [)", child, "]");
    const Model many = load(concat(R"("materials": [{}], "nodes": [)", nodes, "}, {}]"));
    EXPECT_EQ(many.warnings.size(), 9U);
    EXPECT_EQ(many.warnings.back(), "11 more keys seem misspelt");
}

TEST(Gltf, AFactorThatRoundingTookPastOneIsOne) {
    const auto with_factor = [](std::string_view red) {
        return load(concat(R"("nodes": [{"mesh": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [)",
                           red, ", 1, 1, 1]}}]"));
    };
    const Color color = with_factor("1.00000024").materials[0].color;
    EXPECT_EQ(color.r, color.g);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { with_factor("1.000003"); }), "at most 1, not 1.000003"));
}

TEST(Gltf, MaterialsKeepTheirColoursMapsAndUvTransform) {
    temporary_file("model/é x.png", one_texel());
    const Model model = load(R"("nodes": [{"mesh": 0}], "images": [{"uri": "%C3%A9%20x.png"}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}],
        "extensionsUsed": ["KHR_materials_emissive_strength", "KHR_texture_transform", "KHR_materials_sheen"],
        "materials": [{"alphaMode": "MASK", "doubleSided": true, "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
            "normalTexture": {"index": 0}, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
            "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.75], "roughnessFactor": 0.25, "metallicRoughnessTexture": {"index": 0},
                "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}}}}])");
    const MaterialData& material = model.materials.at(0);
    EXPECT_TRUE(near(to_glm(material.color), {0.7354F, 1, 0}));
    EXPECT_TRUE(near(to_glm(material.emissive), {1, 0.7354F, 0}));
    EXPECT_EQ(std::tuple(material.color.a, material.roughness, material.metalness, material.cutoff,
                         material.emissive_strength, material.two_sided),
              std::tuple(0.75F, 0.25F, 1.0F, 0.5F, 4.0F, true));
    for (const Texture& map :
         {material.color_map, material.emissive_map, material.metal_roughness_map, material.normal_map}) {
        EXPECT_EQ(map.image->rgba[2], 30);
        EXPECT_EQ(std::tuple(map.wrap_u, map.wrap_v, map.smooth), std::tuple(Wrap::Clamp, Wrap::Mirror, false));
    }
    EXPECT_EQ(to_glm(model.parts.at(0).geometry.uvs.at(2)), vec2(0.5F, 3));
    EXPECT_EQ(to_glm(model.parts[0].second_uvs.at(2)), vec2(0, 1));
    EXPECT_TRUE(!material.color_map.second_uvs && material.normal_map.second_uvs);
    ASSERT_EQ(model.warnings.size(), 1U);
    EXPECT_TRUE(mentions(model.warnings[0], "KHR_materials_sheen"));
}

TEST(Gltf, OcclusionCanHaveASecondSetOfUvsAndAThirdIsWarnedOf) {
    temporary_file("model/t.png", one_texel());
    const auto with_maps = [](std::string_view maps, std::string_view attributes) {
        return load(concat(R"("nodes": [{"mesh": 0}], "images": [{"uri": "t.png"}], "textures": [{"source": 0}],
            "materials": [{"emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1})",
                           maps, "}]"),
                    triangle_buffer(), attributes);
    };
    const Model model = with_maps("", R"(, "TEXCOORD_1": 1, "NORMAL": 0, "TANGENT": 2)");
    const MaterialData& material = model.materials.at(0);
    EXPECT_EQ(std::tuple(material.occlusion_map.image->rgba[0], material.occlusion_map.second_uvs,
                         material.occlusion_strength),
              std::tuple(10, true, 0.5F));
    EXPECT_EQ(model.parts.at(0).second_uvs.size(), 3U);
    EXPECT_TRUE(model.parts[0].tangents.empty()) << "it has no normal map";
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_TRUE(mentions(with_maps("", "").warnings.at(0), "lacks the TEXCOORD_1"));
    EXPECT_TRUE(mentions(with_maps(R"(, "normalTexture": {"index": 0, "texCoord": 2})", "").warnings.at(0),
                         "occlusionTexture has UVs of its own"));
}

TEST(Gltf, TangentsTurnWithTheirNodeAndAMirrorFlipsThem) {
    temporary_file("model/t.png", one_texel());
    const Model model = load(R"("nodes": [{"mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1]},
        {"mesh": 0, "scale": [-1, 1, 1]}], "images": [{"uri": "t.png"}], "textures": [{"source": 0}],
        "materials": [{"normalTexture": {"index": 0}}])",
                             triangle_buffer(), R"(, "NORMAL": 0, "TANGENT": 2)");
    const auto& [own, mirrored] = std::pair(model.parts.at(0).tangents.at(2), model.parts.at(1).tangents.at(2));
    EXPECT_TRUE(near(to_glm(own.direction), {0, 1, 0}) && near(to_glm(mirrored.direction), {0, -1, 0}));
    EXPECT_TRUE(!own.flipped && mirrored.flipped);
}

TEST(Gltf, AGlbHoldsItsOwnImageAndEveryCutOfItIsRefused) {
    std::string binary = triangle_buffer() + one_texel();
    std::string json = document(
        concat(R"("byteLength": )", binary.size()),
        R"("nodes": [{"mesh": 0}], "images": [{"bufferView": 1, "mimeType": "image/png"}], "textures": [{"source": 0}],
                                   "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])",
        concat(R"(, {"buffer": 0, "byteOffset": 204, "byteLength": )", one_texel().size(), "}"));
    const std::size_t padding = (4 - (binary.size() % 4)) % 4;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    binary.resize(binary.size() + padding);
    const auto word = [](std::size_t value) { return bytes_of(std::array{static_cast<std::uint32_t>(value)}); };
    const std::string glb = concat("glTF", word(2), word(28 + json.size() + binary.size()), word(json.size()), "JSON",
                                   json, word(binary.size()), std::string("BIN\0", 4), binary);
    EXPECT_EQ(load_gltf(temporary_file("whole.dat", glb)).materials.at(0).color_map.image->rgba[1], 20);
    for (std::size_t kept = 0; kept + padding < glb.size(); kept += 13)
        EXPECT_TRUE(
            mentions(refusal(ErrorCode::BadFile,
                             [&] { static_cast<void>(load_gltf(temporary_file("cut.glb", glb.substr(0, kept)))); }),
                     "cut.glb"));
}

TEST(Gltf, ASkinnedModelIsInItsRestPose) {
    const Model model = load(R"("materials": [{}], "skins": [{"joints": [2], "inverseBindMatrices": 5}],
        "nodes": [{"children": [1, 2]}, {"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 4, 0]}])",
                             triangle_buffer(), R"(, "WEIGHTS_0": 2, "JOINTS_0": 3)");
    EXPECT_TRUE(near(corner_of(model.parts.at(0), 1), {1, 3, 0}));
    EXPECT_TRUE(model.warnings.empty());
}

TEST(Gltf, NormalisedSparseAndStridedNumbersAndStripsAreRead) {
    temporary_file("model/packed.bin",
                   bytes_of(std::array<std::uint16_t, 18>{0, 0, 0, 65535, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 3, 0}));
    const Model model =
        load_gltf(temporary_file("model/packed.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0}, {"translation": [0, 0, 7]}], "skins": [{"joints": [1]}],
        "buffers": [{"uri": "packed.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 32, "byteStride": 8}, {"buffer": 0, "byteOffset": 32, "byteLength": 2}],
        "accessors": [{"bufferView": 0, "componentType": 5123, "count": 4, "type": "VEC3"},
                      {"componentType": 5123, "normalized": true, "count": 4, "type": "VEC2",
                       "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0, "byteOffset": 4}}},
                      {"componentType": 5121, "count": 4, "type": "VEC4"},
                      {"bufferView": 0, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC4"}],
        "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}]})"));
    const Geometry& mesh = model.parts.at(0).geometry;
    EXPECT_EQ(mesh.indices, (std::vector{0U, 1U, 2U, 1U, 3U, 2U}));
    EXPECT_TRUE(near(to_glm(mesh.positions.at(3)), {1, 1, 7}));
    EXPECT_EQ(std::pair(mesh.uvs.at(2).y, mesh.uvs.at(3).y), std::pair(0.0F, 1.0F));
}

/// The triangle's file, with one part of its text changed.
Model load_edited(std::string_view rest, std::string_view part, std::string_view by) {
    temporary_file("model/a.bin", triangle_buffer());
    const std::string text = document(R"("uri": "a.bin", "byteLength": 204)", rest);
    EXPECT_TRUE(mentions(text, part));
    return load_gltf(temporary_file("model/m.gltf", replaced(text, part, by)));
}

TEST(Gltf, AFileWithNoScenesShowsItsNodesOrElseItsMeshes) {
    constexpr std::string_view kScenes = R"("scenes": [{"nodes": [0]}],)";
    const Model nodes = load_edited(
        R"("materials": [{}], "nodes": [{"mesh": 0}, {"children": [0], "translation": [5, 0, 0]}, {"mesh": 0}])",
        kScenes, "");
    ASSERT_EQ(nodes.parts.size(), 2U);
    EXPECT_TRUE(near(corner_of(nodes.parts[0], 1), {6, 0, 0}));
    EXPECT_TRUE(near(corner_of(nodes.parts[1], 1), {1, 0, 0}));
    EXPECT_TRUE(near(corner_of(load_edited(R"("materials": [{}])", kScenes, "").parts.at(0), 2), {0, 1, 0}));
}

TEST(Gltf, WhatIsValidButCannotBeDrawnIsLeftOutWithAWarning) {
    constexpr std::string_view kPlain = R"("materials": [{}], "nodes": [{"mesh": 0}])";
    const Model mixed =
        load_edited(kPlain, R"("primitives": [)", R"("primitives": [{"attributes": {"TEXCOORD_0": 1}}, )");
    EXPECT_EQ(mixed.parts.size(), 1U);
    EXPECT_EQ(mixed.warnings, std::vector<std::string>{"its primitives with no POSITION are left out"});

    const Model lines = load_edited(kPlain, R"("indices": 4)", R"("mode": 1)");
    EXPECT_EQ(lines.warnings, (std::vector<std::string>{"its points and lines are left out", "it has no triangles"}));
    EXPECT_EQ(check_scene(lines.files[0], {.model_loader = gltf_loader()}).instances, 0U);
    const std::string scene = temporary_file(
        "model/s.json", R"({"format": "brazier-scene", "version": 1, "meshes": {"m": {"file": "m.gltf"}}})");
    EXPECT_TRUE(mentions(
        refusal(ErrorCode::BadFile, [&] { static_cast<void>(check_scene(scene, {.model_loader = gltf_loader()})); }),
        "this model has none"));

    const std::string name(1000, 'n');
    const Model bare = load(concat(R"("nodes": [{"mesh": 0, "name": ")", name,
                                   R"("}], "textures": [{}], "materials": [{"normalTexture": {"index": 0}}])"));
    EXPECT_EQ(bare.parts.at(0).name, name);
    EXPECT_FALSE(bare.materials.at(0).normal_map.image);
    EXPECT_EQ(bare.warnings, std::vector<std::string>{"its textures with no image are left out"});
}

TEST(Gltf, MorphTargetsTakeTheirNodesWeightsOrElseTheirMeshs) {
    const Model model =
        load_edited(R"("materials": [{}], "nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [0, 3]}])",
                    R"("material": 0}])",
                    R"("material": 0, "targets": [{"POSITION": 0}, {"TEXCOORD_0": 1}]}], "weights": [0.5, 0])");
    EXPECT_TRUE(near(corner_of(model.parts.at(0), 1), {1.5F, 0, 0}));
    EXPECT_TRUE(near(corner_of(model.parts.at(1), 1), {1, 0, 0}));
    EXPECT_EQ(std::pair(model.parts[0].geometry.uvs[1].x, model.parts[1].geometry.uvs[1].x), std::pair(1.0F, 4.0F));
    EXPECT_TRUE(model.warnings.empty());
}

TEST(Gltf, ANodesInstancesAreEachPlacedTurnedScaledAndColouredWithinIt) {
    const auto with_instances = [](std::string_view attributes, std::uint16_t last_index = 2, int count = 2) {
        const float half = std::sqrt(0.5F);
        temporary_file("model/i.bin", triangle_buffer(last_index) + bytes_of(std::array<float, 26>{
                                                                        0,    0,  0, 0, 0, 3, 0, 0, 0, 1, 0, 0,    half,
                                                                        half, -1, 1, 1, 2, 2, 2, 1, 0, 0, 0, 0.5F, 1}));
        const std::string text = document(
            R"("uri": "i.bin", "byteLength": 308)",
            concat(R"("materials": [{}], "extensionsRequired": ["EXT_mesh_gpu_instancing"], "nodes": [{"mesh": 0,
                "translation": [10, 0, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)",
                   attributes, "}}}}]"),
            R"(, {"buffer": 0, "byteOffset": 204, "byteLength": 104})");
        std::string more = R"("MAT4"})";
        for (const auto& [offset, width] : {std::pair(0, 3), std::pair(24, 4), std::pair(56, 3), std::pair(80, 3)})
            more += concat(R"(, {"bufferView": 1, "componentType": 5126, "byteOffset": )", offset, R"(, "count": )",
                           count, R"(, "type": "VEC)", width, R"("})");
        return load_gltf(temporary_file("model/i.gltf", replaced(text, R"("MAT4"})", more)));
    };
    const Model model = with_instances(R"("TRANSLATION": 6, "ROTATION": 7, "SCALE": 8, "_COLOR_0": 9)");
    ASSERT_EQ(model.parts.size(), 1U);
    const Model::Part& part = model.parts[0];
    ASSERT_EQ(part.geometry.indices.size(), 6U);
    EXPECT_TRUE(near(corner_of(part, 2), {9, 0, 0})) << "the mirrored one must still face out";
    EXPECT_TRUE(near(corner_of(part, 4), {10, 2, 3}));
    EXPECT_TRUE(near(to_glm(part.geometry.colors.at(0)), {1, 0, 0}));
    EXPECT_TRUE(near(to_glm(part.geometry.colors.at(5)), {0, 0.7354F, 1}));
    EXPECT_TRUE(model.warnings.empty());

    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { with_instances(R"("TRANSLATION": 6, "SCALE": 0)"); }),
                         "TRANSLATION: it has 2 rows, but there are 3 instances"));
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadFile, [&] { with_instances(R"("TRANSLATION": 6)", 3); }), "index 2 is 3"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { with_instances(R"("TRANSLATION": 6)", 2, 2'000'000); }),
                         "more than 4194304 triangles"));
}

TEST(Gltf, SpecularAndGlossBecomeMetalAndRoughness) {
    temporary_file("model/diffuse.png",
                   encode_png({.width = 2, .height = 1, .rgba = {200, 30, 30, 128, 0, 0, 0, 255}}));
    temporary_file("model/specular.png",
                   encode_png({.width = 2, .height = 1, .rgba = {56, 56, 56, 55, 255, 200, 80, 255}}));
    const auto material_of = [](std::string_view fields) {
        return load(concat(R"("nodes": [{"mesh": 0}], "extensionsRequired": ["KHR_materials_pbrSpecularGlossiness"],
            "images": [{"uri": "diffuse.png"}, {"uri": "specular.png"}], "textures": [{"source": 0}, {"source": 1}],
            "materials": [{"extensions": {"KHR_materials_pbrSpecularGlossiness": {)",
                           fields, "}}}]"))
            .materials.at(0);
    };
    const MaterialData paint = material_of(
        R"("diffuseFactor": [0.48, 0, 0, 0.5], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.25)");
    EXPECT_TRUE(near({paint.color.r, paint.color.a, paint.roughness}, {0.722F, 0.5F, 0.75F}));
    EXPECT_NEAR(paint.metalness, 0, 1e-3);
    const MaterialData gold = material_of(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.5, 0])");
    EXPECT_TRUE(near(to_glm(gold.color), {1, 0.7354F, 0}));
    EXPECT_TRUE(near({gold.metalness, gold.roughness, 0}, {1, 0, 0}));

    const MaterialData both =
        material_of(R"("diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1})");
    EXPECT_EQ(both.color_map.image->rgba, (std::vector<std::uint8_t>{200, 30, 30, 128, 255, 200, 80, 255}));
    EXPECT_EQ(both.metal_roughness_map.image->rgba, (std::vector<std::uint8_t>{255, 200, 0, 255, 255, 0, 255, 255}));
    EXPECT_EQ(std::tuple(both.color.r, both.metalness, both.roughness), std::tuple(1.0F, 1.0F, 1.0F));
}

/// Its first light is 100 π candela, 2 above the triangle.
constexpr std::string_view kLitTriangle = R"("materials": [{}], "extensionsRequired": ["KHR_lights_punctual"],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0.5, 0], "intensity": 314.15927, "range": 7},
        {"type": "spot", "spot": {}}, {"type": "directional", "intensity": 6.2831853}]}},
    "nodes": [{"mesh": 0, "translation": [1, 0, 0], "children": [1, 2, 3]},
        {"translation": [0, 2, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"extensions": {"KHR_lights_punctual": {"light": 1}}},
        {"rotation": [-0.70710678, 0, 0, 0.70710678], "extensions": {"KHR_lights_punctual": {"light": 2}}}])";

TEST(Gltf, LightsComeInOurUnitsAndADamagedOneCostsNoTriangles) {
    const Model model = load(kLitTriangle);
    ASSERT_EQ(model.lights.size(), 2U);
    EXPECT_TRUE(near(to_glm(model.lights[0].position), {1, 2, 0}));
    EXPECT_TRUE(near(to_glm(model.lights[0].color), {1, 0.7354F, 0}));
    EXPECT_TRUE(near({model.lights[0].intensity, model.lights[0].range, model.lights[1].range}, {100, 7, 12.766F}));
    EXPECT_TRUE(near(to_glm(model.sun.value().direction) * model.sun.value().intensity, {0, 2, 0}));
    EXPECT_EQ(model.warnings, std::vector<std::string>{});

    const Model damaged = load_edited(kLitTriangle, R"("light": 1)", R"("light": 9)");
    EXPECT_EQ(std::pair(damaged.parts.size(), damaged.lights.size()), (std::pair<std::size_t, std::size_t>(1, 1)));
    EXPECT_TRUE(mentions(damaged.warnings.at(0), "nodes[2].extensions.KHR_lights_punctual.light"));
}

TEST(Gltf, ASpotLightKeepsItsConeAndShinesDownItsNodesNegativeZ) {
    const auto cone_of = [](std::string_view fields) {
        const LightData spot =
            load_edited(kLitTriangle, R"("spot": {})", concat(R"("spot": {)", fields, "}")).lights.at(1);
        return vec3(spot.angle, spot.penumbra, 0);
    };
    EXPECT_TRUE(near(cone_of(""), {45, 1, 0}));
    EXPECT_TRUE(near(cone_of(R"("innerConeAngle": 0.3926991, "outerConeAngle": 0.5235988)"), {30, 0.25F, 0}));
    EXPECT_TRUE(near(cone_of(R"("innerConeAngle": 1.5708, "outerConeAngle": 1.5708)"), {90, 0, 0}));
    EXPECT_GT(cone_of(R"("outerConeAngle": 0)").x, 0);

    const auto lights_with = [](std::string_view pose) {
        constexpr std::string_view kNode = R"("extensions": {"KHR_lights_punctual": {"light": 1)";
        return load_edited(kLitTriangle, kNode, concat(pose, kNode)).lights;
    };
    EXPECT_EQ(lights_with("").at(0).angle, 0);
    EXPECT_TRUE(near(to_glm(lights_with("").at(1).direction), {0, 0, -1}));
    EXPECT_TRUE(
        near(to_glm(lights_with(R"("rotation": [0, 0.70710678, 0, 0.70710678], "scale": [3, 3, 3], )").at(1).direction),
             {-1, 0, 0}));
    EXPECT_EQ(lights_with(R"("scale": [0, 0, 0], )").at(1).intensity, 0);
}

TEST(Gltf, AModelAloneIsUnderItsOwnLightsDimmedTogetherAndInASceneItBringsThemIfAsked) {
    const Host host;
    const SceneOptions options{.model_loader = gltf_loader(), .position = {.x = 0, .y = 0, .z = 4}};
    const SceneModel alone = load_scene(load(kLitTriangle).files[0], options, host);
    EXPECT_TRUE(near(to_glm(alone.lights.at(0).position), {1, 2, 4}));
    const float dimming = alone.lights[0].intensity / 100;
    EXPECT_NEAR(dimming, 1.5F / (2 + (100 / 2.5F) + (0.3183F / 0.5F)), 1e-4);
    EXPECT_NEAR(alone.environment.value().sun.intensity, 2 * dimming, 1e-4);

    const auto scene_with = [&](std::string_view field) {
        return load_scene(temporary_file("model/s.json", concat(R"({"format": "brazier-scene", "version": 1,
            "objects": [{"mesh": "m", "scale": 2, "at": [[0, 0, 0], [10, 0, 0]]}], "meshes": {"m": {"file": "m.gltf")",
                                                                field, "}}}")),
                          options, host);
    };
    const SceneModel lit = scene_with(R"(, "lights": true)");
    ASSERT_EQ(lit.lights.size(), 4U);
    EXPECT_TRUE(near(to_glm(lit.lights[2].position), {12, 4, 4}));
    EXPECT_NEAR(lit.lights[2].intensity, 100, 1e-3);
    const SceneModel unasked = scene_with("");
    EXPECT_TRUE(unasked.lights.empty());
    EXPECT_TRUE(mentions(unasked.info.warnings.back(), "its lights are left out"));
    EXPECT_EQ(scene_with(R"(, "lights": false)").info.warnings.size(), unasked.info.warnings.size() - 1);
}

TEST(Gltf, CamerasLookAsTheirNodesDoAndEachHasANameOfItsOwn) {
    const Model model = load(
        R"("materials": [{}], "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235988, "znear": 0.2, "zfar": 50}},
            {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 9}}],
        "nodes": [{"mesh": 0, "children": [1, 2, 3]},
            {"name": "side", "camera": 0, "translation": [5, 1, 0], "rotation": [0, 0.70710678, 0, 0.70710678]},
            {"name": "side", "camera": 1, "translation": [0, 0, 3]}, {"camera": 0, "rotation": [0, 0, 1, 0]}])");
    const std::vector<SceneCamera> cameras = check_scene(model.files[0], {.model_loader = gltf_loader()}).cameras;
    ASSERT_EQ(cameras.size(), 3U);
    EXPECT_EQ(concat(cameras[0].name, ",", cameras[1].name, ",", cameras[2].name), "side,side 2,camera");
    const Viewpoint& side = cameras[0].viewpoint;
    EXPECT_TRUE(near(to_glm(side.position), {5, 1, 0}));
    EXPECT_TRUE(near(to_glm(side.target), {0.5F, 1, 0}));
    EXPECT_TRUE(near({side.fov, side.near_plane, side.far_plane}, {30, 0.2F, 50}));
    EXPECT_EQ(cameras[1].viewpoint.ortho_height, 4);
    EXPECT_EQ(model.warnings, std::vector<std::string>{"its cameras that are rolled are shown level"});
}

TEST(Gltf, AFaultIsRefusedWithItsPlace) {
    const auto fault = [](std::string_view rest, const std::string& buffer = triangle_buffer()) {
        return refusal(ErrorCode::BadFile, [&] { load(rest, buffer); });
    };
    constexpr std::string_view kPlain = R"("materials": [{}], "nodes": [{"mesh": 0}])";
    EXPECT_TRUE(mentions(fault(kPlain, triangle_buffer(3)), "primitives[0]: index 2 is 3"));
    std::string wedge = read_file("tests/data/scenes/models/wedge.gltf");
    wedge.replace(wedge.rfind("BAAC"), 4, "BAAF");  // Its last index, from 2 to 5.
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadFile, [&] { static_cast<void>(load_gltf(temporary_file("w.gltf", wedge))); }),
                 "meshes[0].primitives[0]: index 11 is 5"));
    for (const std::string_view field : {R"("skin": 4)", R"("translation": [1, 2])", R"("rotation": [0, 0, 0, 0])"})
        EXPECT_TRUE(mentions(fault(concat(R"("materials": [{}], "nodes": [{"mesh": 0, )", field, "}]")), "nodes[0]."));
    EXPECT_TRUE(mentions(fault(kPlain, triangle_buffer(2, NAN)), "meshes[0].primitives[0]: position 1"));
    EXPECT_TRUE(mentions(fault(kPlain, triangle_buffer().substr(0, 50)), "m.gltf"));
    EXPECT_TRUE(mentions(fault(R"("materials": [{}], "nodes": [{"mesh": 3}])"), "nodes[0].mesh"));
    EXPECT_TRUE(mentions(fault(R"("materials": [{}], "nodes": [{"mesh": 0, "children": [0]}])"), "twice"));
    EXPECT_TRUE(
        mentions(fault(R"("materials": [{}], "nodes": [{"mesh": 0, "scale": [1, null, 1]}])"), "nodes[0].scale[1]"));
    EXPECT_TRUE(mentions(fault(concat(kPlain, R"(, "extensionsRequired": ["KHR_materials_volume"])")),
                         R"("KHR_materials_volume" is not supported)"));
    EXPECT_TRUE(mentions(fault(R"("nodes": [{"mesh": 0}], "images": [{"uri": "none.png"}], "textures": [{"source": 0}],
                                  "materials": [{"emissiveTexture": {"index": 0}}])"),
                         "images[0].uri: "));
}

}  // namespace
}  // namespace brazier::test
