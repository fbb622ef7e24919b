// Small files that ask the loader for a great deal, and files that reach for what is not theirs.
#include <brazier/gltf.hpp>
#include <filesystem>

#include "formats/load/load.h"
#include "io/files/paths.h"
#include "support/support.h"

namespace brazier::test {
namespace {

std::string scene_file(std::string_view fields) {
    return concat(R"({"format": "brazier-scene", "version": 1, )", fields, "}");
}

/// Why an input is refused, with `other` in the place of every file that it names.
std::string load_refusal_of(const std::string& text, const std::string& other = {}) {
    const Host host{.read_file = [&](std::string_view path) { return path == "in.json" ? text : other; }};
    return refusal(ErrorCode::BadFile, [&] {
        if (text.find("brazier-scene") < 20 || text.find("\"asset\"") < 20) {
            static_cast<void>(check_scene("in.json", {.model_loader = gltf_loader()}, host));
        } else {
            static_cast<void>(check_effect("in.json", host));
        }
    });
}

/// Each is `before`, its number and `after`.
std::string numbered(std::string_view before, std::string_view after, int count) {
    std::string items;
    for (int number = 0; number < count; ++number) items += concat(number > 0 ? ", " : "", before, number, after);
    return items;
}

std::string png_header(std::uint32_t width, std::uint32_t height) {
    std::string bytes = encode_png({.width = 1, .height = 1, .rgba = {0, 0, 0, 0}});
    for (std::size_t byte = 0; byte < 4; ++byte) {
        bytes[19 - byte] = static_cast<char>(width >> (8 * byte));
        bytes[23 - byte] = static_cast<char>(height >> (8 * byte));
    }
    return bytes;
}

TEST(Limits, OfText) {
    EXPECT_TRUE(mentions(load_refusal_of(std::string((32U << 20U) + 1, ' ')), "at most 32 MiB"));
    EXPECT_TRUE(mentions(load_refusal_of("\xff\xfe" + std::string(22U << 20U, 'x')), "at most 32 MiB"));
    EXPECT_TRUE(mentions(load_refusal_of("[" + repeated("0", 2'100'000) + "]"), "more than 2097152 keys and values"));
    EXPECT_TRUE(mentions(load_refusal_of("{" + numbered("\"", "\": 0", 16385) + "}"), "more than 16384 entries"));
    EXPECT_TRUE(mentions(load_refusal_of(effect_file(repeated("{}", 1025))), "at most 1024 items"));
    EXPECT_TRUE(
        mentions(load_refusal_of(effect_file(R"({"name": ")" + std::string(257, 'n') + "\"}")), "at most 256 bytes"));
    EXPECT_EQ(load_refusal_of(effect_file("{\"life\": 1,\n\"size\": {\"life\": 1}, \"life\": 2}")),
              R"(in.json:2:22: "life" is given twice; keep one)");
}

TEST(Limits, KeysCostMoreInWideObjectsAndWhenTheyMayBeMisspelt) {
    const auto wide = [](std::string_view key) { return numbered(concat("\"", key), "\": 0", 16000); };
    EXPECT_TRUE(mentions(load_refusal_of("[" + repeated("{" + wide("") + "}", 30) + "]"), "too much work"));

    // With six letters, the accessor's keys are about as long as "bufferView", which it lacks.
    const auto model = [&](std::string_view key) {
        return concat(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [)",
                      repeated(R"({"attributes": {"POSITION": 0}})", 100),
                      R"(, {"attributes": {"POSITION": 0}, "material": 7}]}],
            "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3", )",
                      wide(key), "}]}");
    };
    EXPECT_TRUE(mentions(load_refusal_of(model("abcdef")), "too much work"));
    EXPECT_TRUE(mentions(load_refusal_of(model("abcdefghijklmnopqrst")), "primitives[100].material"));
}

TEST(Limits, OfImagesAreFoundBeforeAnyIsDecoded) {
    // Only their headers are whole.
    EXPECT_TRUE(
        mentions(load_refusal_of(effect_file(R"({"sprite": {"texture": "a.png"}})"), png_header(8193, 1)), "8193x1"));
    const std::string five = effect_file(numbered(R"({"sprite": {"texture": ")", R"(.png"}})", 5));
    EXPECT_TRUE(mentions(load_refusal_of(five, png_header(8192, 8192)),
                         "emitters[4].sprite.texture: 4.png: with this, the images have more than 268435456 pixels"));
    EXPECT_TRUE(mentions(load_refusal_of(five, png_header(4096, 4096)),
                         "emitters[0].sprite.texture: 0.png: the PNG is damaged"));
    // Each way of cutting it into frames is another copy in the atlas.
    const std::string cut =
        effect_file(numbered(R"({"sprite": {"texture": "a.png", "flipbook": {"rows": 1)", "}}}", 5));
    EXPECT_TRUE(mentions(load_refusal_of(cut, png_header(8192, 8192)), "emitters[4].sprite: with this, the images"));
}

TEST(Limits, LargeImagesWithinThemAreDecodedAfterAll) {
    Image large{.width = 4096, .height = 2049, .rgba = std::vector<std::uint8_t>(std::size_t{4} * 4096 * 2049)};
    large.rgba[0] = 77;
    const Host host{.read_file = [png = encode_png(large)](std::string_view) { return png; }};
    const CompiledEffect effect =
        load_effect_text(effect_file(R"({"sprite": {"texture": "a.png", "flip": true}})"), "fx", host);
    EXPECT_EQ(effect.model.emitters[0].sprite.texture->rgba.at(std::size_t{4} * 4096 * 2048), 77);
}

TEST(Limits, OfWhatAnEffectExpandsTo) {
    const std::string bursts = R"("emit": {"bursts": [)" + repeated(R"({"count": 1})", 256) + "]}";
    const std::string wordy = "\"t" + replaced(numbered(" + sin(t * 1.", ")", 100), ",", "") + "\"";
    const std::vector<std::array<std::string, 2>> cases = {
        {repeated(concat("{", bursts, "}"), 65), "more than 16384 rates, bursts and trails"},
        {repeated(concat("{", bursts, R"(, "mesh": {"type": "sphere", "sides": 96}})"), 2),
         "more than 4194304 triangles"},
        {repeated(concat(R"({"variables": {"w": )", wordy, R"(}, "spin": "w", "motion": {"force": ["w", "w", "w"]}})"),
                  99),
         "too much work"},
        {concat(R"({"variables": {"w": )", wordy,
                R"(}, "size": "w", "color": ["w", "w", "w", "w"], "motion": {"offset": ["w", "w", "w"]}})"),
         "more than 4096 terms"},
        {concat(R"({"triggers": [{"emitter": 1, "on": "death"}]}, {)", bursts, "}"),
         "emitters[0].triggers: these begin more than 64"},
        {R"({"triggers": [{"emitter": 1, "on": "death"}]}, {"triggers": [{"emitter": 2, "on": "death"}]},
                {"triggers": [{"emitter": 3, "on": "death"}]}, {"triggers": [{"emitter": 4, "on": "death"}]}, {})",
         "at most 3 deep"},
        {R"({"emit": {"rate": 2e9}})", "emit.rate: this can reach"},
    };
    for (const auto& [emitters, cause] : cases) EXPECT_TRUE(mentions(load_refusal_of(effect_file(emitters)), cause));
}

TEST(Limits, OfWhatAnExportOrAModelExpandsTo) {
    const std::string system =
        R"({"type": "ParticleEmitter", "ps": {"startLife": 1, "startSpeed": 1, "startSize": 1, "instancingGeometry": "g",
        "startColor": {"type": "ConstantColor", "color": {"r": 1, "g": 1, "b": 1}}, "shape": {"type": "point"}}})";
    EXPECT_TRUE(mentions(
        load_refusal_of(concat(
            R"({"geometries": [{"uuid": "g", "type": "SphereGeometry", "widthSegments": 64, "heightSegments": 64}],
        "object": {"children": [)",
            repeated(system, 99), "]}}")),
        "too much work"));
    EXPECT_TRUE(
        mentions(load_refusal_of(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "count": 4200000, "type": "VEC3"}]})"),
                 "more than 4194304 triangles or vertices"));
}

TEST(Limits, OfWhatASceneAsksOfAWorld) {
    const std::string assets =
        R"("meshes": {"m": {"type": "sphere"}}, "materials": {"glass": {"transparent": true}}, )";
    const auto row = [&](std::string_view object, int count, std::string_view actions = "") {
        return scene_file(concat(assets, R"("objects": [{)", object, R"(, "row": {"step": [0, 0, 0], "count": )", count,
                                 R"(}}], "actions": [)", actions, "]"));
    };
    const std::vector<std::array<std::string, 2>> cases = {
        {row(R"("mesh": "m")", 300'000), "triangles in all its instances"},
        {row(R"("mesh": "m", "material": "glass")", 5000), "triangles in its transparent instances"},
        {row(R"("floor": {"columns": 1, "rows": 1})", 257), "more than 256 floors"},
        {row(R"("effect": "teleport")", 90'000), "rates, bursts and trails playing at once"},
        {row(R"("mesh": "m", "name": "a")", 30'000, R"({"every": 0.01, "target": "a", "visible": true})"),
         "targets of actions each second"},
        {row(R"("mesh": "m")", 1, R"({"every": 0.01, "play": {"effect": "long.json"}})"), "effects playing at once"},
    };
    const std::string long_effect = effect_file(R"({"emit": {"bursts": [{"count": 1}]}, "life": 9999})");
    for (const auto& [scene, cause] : cases) EXPECT_TRUE(mentions(load_refusal_of(scene, long_effect), cause));
}

TEST(AssetFolder, NoFileIsAskedForOutsideIt) {
    for (const char* name :
         {"../secret.png", "..\\\\secret.png", "a/../../secret.png", "/etc/secret.png", "C:/secret.png", "C:secret.png",
          R"(\\\\host\\secret.png)", "../mod-two/secret.png", "./..//secret.png"}) {
        for (const std::string& text : {effect_file(concat(R"({"sprite": {"texture": ")", name, "\"}}")),
                                        scene_file(concat(R"("materials": {"m": {"colorMap": ")", name, "\"}}")),
                                        scene_file(concat(R"("meshes": {"m": {"file": ")", name, "\"}}")),
                                        scene_file(concat(R"("objects": [{"effect": ")", name, "\"}]")),
                                        replaced(read_file("tests/data/scenes/models/wedge.gltf"), R"("uri": "data:)",
                                                 concat(R"("uri": ")", name, R"(", "was": ")"))}) {
            const Host host{.read_file = [&](std::string_view path) {
                EXPECT_EQ(path, "mods/mod/in.json");
                return text;
            }};
            const auto check = [&] {
                if (kind_of("mods/mod/in.json", host) == InputKind::EffectFile)
                    static_cast<void>(check_effect("mods/mod/in.json", host));
                static_cast<void>(check_scene("mods/mod/in.json", {.model_loader = gltf_loader()}, host));
            };
            EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, check), "outside the asset folder, mods/mod/"))
                << text.substr(0, 200);
        }
    }
}

TEST(AssetFolder, IsTheFirstFilesOwnUnlessTheHostNamesAnother) {
    const std::string image = temporary_file("game/art/a.png", read_file("tests/data/scenes/checks.png"));
    const std::string effect =
        temporary_file("game/fx/fx.json", effect_file(R"({"sprite": {"texture": "..\\art\\a.png"}})"));
    const std::string scene = temporary_file("game/scene.json", scene_file(R"("objects": [{"effect": "fx/fx.json"}])"));
    const std::string game = std::filesystem::path(scene).parent_path().string();
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { static_cast<void>(check_effect(effect)); }),
                         "outside the asset folder"));
    EXPECT_EQ(check_effect(effect, {.asset_folder = game}).files, (std::vector{effect, image}));
    EXPECT_EQ(check_scene(scene).files, (std::vector{scene, effect, image}));
    refusal(ErrorCode::BadFile, [&] { static_cast<void>(check_scene(scene, {}, {.asset_folder = game + "/fx"})); });
}

TEST(AssetFolder, MayHaveAnyLettersAndTheSystemsOwnSeparator) {
    const std::string image = temporary_file("Zoë/árt 火/é.png", read_file("tests/data/scenes/checks.png"));
    const std::string effect =
        temporary_file("Zoë/étincelles.json", effect_file(R"({"sprite": {"texture": "árt 火\\é.png"}})"));
    const std::string separator(1, static_cast<char>(std::filesystem::path::preferred_separator));
    const std::string typed = replaced(effect, "/", separator);
    EXPECT_EQ(check_effect(typed).files.at(1), image);
    EXPECT_EQ(check_effect(typed, {.asset_folder = std::string(folder_of(typed))}).files.size(), 2U);

    const std::string copy = typed + ".png";
    save_png(load_image(replaced(image, "/", separator)), copy);
    EXPECT_EQ(load_image(copy).rgba, load_image(image).rgba);
    EXPECT_TRUE(std::filesystem::exists(std::u8string(copy.begin(), copy.end())));
}

TEST(AssetFolder, MayLieAboveAnArchivesRoot) {
    EXPECT_TRUE(lies_within("../..", "a.png") && lies_within("../..", "../art/a.png") && lies_within("..", "../a.png"));
    EXPECT_FALSE(lies_within("..", "../../a.png") || lies_within("..", "/a.png") || lies_within("../art", "a.png"));
}

#ifndef _WIN32  // There, only an administrator may make a link.
TEST(AssetFolder, ALinkDoesNotLeadOutOfIt) {
    const std::filesystem::path secret = temporary_file("private/a.png", read_file("tests/data/scenes/checks.png"));
    const std::filesystem::path folder =
        std::filesystem::path(temporary_file("linked/own.png", read_file(secret.string()))).parent_path();
    std::filesystem::create_symlink(secret, folder / "out.png");
    std::filesystem::create_symlink("own.png", folder / "in.png");
    std::filesystem::create_directory_symlink(secret.parent_path(), folder / "door");
    const auto check = [](std::string_view name) {
        return check_effect(
            temporary_file("linked/fx.json", effect_file(concat(R"({"sprite": {"texture": ")", name, "\"}}"))));
    };
    EXPECT_EQ(check("in.png").files.size(), 2U);
    for (const char* name : {"out.png", "door/a.png", "door/absent.png"})
        EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { check(name); }), "outside the asset folder"));
}
#endif

}  // namespace
}  // namespace brazier::test
