// Effects whose text or images are in memory, and paths from a root folder.
#include "formats/load/load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::array<std::uint8_t, 8> kTwoPixels = {1, 2, 3, 4, 5, 6, 7, 8};

std::string textured(std::string_view name, std::string_view more = "") {
    return effect_file(concat(R"({"sprite": {"texture": ")", name, R"("}})"), more);
}

const Image& texture_of(const CompiledEffect& effect) { return *effect.model.emitters[0].sprite.texture; }

TEST(EffectInMemory, TakesPixelsOrAFileInPlaceOfAnyImageOfThatName) {
    const std::string png = encode_png({.width = 1, .height = 2, .rgba = {kTwoPixels.begin(), kTwoPixels.end()}});
    const std::vector<std::uint8_t> file(png.begin(), png.end());
    const std::array images = {NamedImage{.name = "spark", .bytes = kTwoPixels, .width = 2, .height = 1},
                               NamedImage{.name = "art/smoke.png", .bytes = file}};
    const auto load = [&images](const std::string& text) {
        return load_effect(EffectSource{.text = text, .images = images});
    };
    for (const std::string& text : {textured("spark"), textured("spark", R"("images": {"spark": "gone.png"},)")}) {
        const CompiledEffect effect = load(text);
        EXPECT_EQ(texture_of(effect).width, 2U);
        EXPECT_TRUE(std::ranges::equal(texture_of(effect).rgba, kTwoPixels));
        EXPECT_TRUE(effect.info.files.empty());
    }
    EXPECT_EQ(texture_of(load(textured("puff", R"("images": {"puff": "art/smoke.png"},)"))).height, 2U);
}

TEST(EffectInMemory, RefusesAnImageThatIsNotWhatItSays) {
    const std::string text = textured("spark");
    for (const auto& [image, cause] : std::vector<std::pair<NamedImage, std::string>>{
             {{.name = "spark", .bytes = kTwoPixels, .width = 2, .height = 2}, "is 2x2 and has 8 bytes"},
             {{.name = "spark", .bytes = kTwoPixels, .width = 1U << 31U, .height = 2}, "at most 8192"},
             {{.name = "spark", .bytes = kTwoPixels}, "not a PNG, JPEG or WebP"}}) {
        const std::string message = refusal(ErrorCode::BadFile, [&text, &given = image] {
            static_cast<void>(check_effect(EffectSource{.text = text, .images = {&given, 1}}));
        });
        EXPECT_TRUE(message.find("sprite.texture: ") != std::string::npos && message.find(cause) != std::string::npos)
            << message;
    }
}

TEST(RootFolder, HoldsWhatBeginsWithASlashAndNothingElse) {
    std::vector<std::string> asked;
    Host host{.read_file = [&asked](std::string_view path) {
        asked.emplace_back(path);
        return std::optional(encode_png({.width = 1, .height = 1, .rgba = {0, 0, 0, 0}}));
    }};
    const auto load = [&host](std::string_view name) { load_effect_text(textured(name), "site/fx/a.json", host); };
    refusal(ErrorCode::BadFile, [&] { load("/art/x.png"); });
    host.root_folder = "site";
    load("/art/x.png");
    for (const char* name : {"../art/x.png", "/../secret.png", "/art/../../secret.png"})
        refusal(ErrorCode::BadFile, [&] { load(name); });
    EXPECT_EQ(asked, std::vector<std::string>{"site/art/x.png"});
}

}  // namespace
}  // namespace brazier::test
