// All of an effect's mistakes come in one error, and none that only follows from another.
#include <ranges>

#include "formats/load/load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Paths = std::vector<std::string>;

/// The field that each line of the error names.
Paths blamed_in(const std::string& text) {
    const std::string message = refusal(ErrorCode::BadFile, [&] { load_effect_text(text, "fx.json"); });
    Paths paths;
    for (const auto part : std::views::split(message, '\n')) {
        const std::string line(part.begin(), part.end());
        const std::size_t start = line.find(": ") + 2;
        paths.push_back(line.substr(start, line.find(": ", start) - start));
    }
    std::ranges::sort(paths);
    return paths;
}

TEST(Mistakes, AreAllNamedAtOnce) {
    EXPECT_EQ(blamed_in(effect_file(R"(
        {"lfe": 2, "size": "agee", "motion": {"sped": 1, "drag": true}, "color": null, "opacity": null},
        {"sprite": {"blend": "ad"}, "life": "t"}, 7)")),
              (Paths{"emitters[0].color", "emitters[0].lfe", "emitters[0].motion.drag", "emitters[0].motion.sped",
                     "emitters[0].opacity", "emitters[0].size", "emitters[1].life", "emitters[1].sprite.blend",
                     "emitters[2]"}));
}

TEST(Mistakes, HaveNoEchoes) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {effect_file(R"({"shape": {"type": "spere", "radius": 1, "arc": 9}})"), "emitters[0].shape.type"},
        {effect_file(R"({"sprite": {"texture": "none.png", "flipbook": {"rows": 2}}})"), "emitters[0].sprite.texture"},
        {effect_file(R"({"variables": {"a": "1 +", "b": "a"}, "size": "a", "angle": "b"})"), "emitters[0].variables.a"},
        {effect_file(R"({"color": "tint"})", R"("parameters": {"tint": "#12"},)"), "parameters.tint"},
        {effect_file(R"({"emit": {"bursts": [{"count": "x"}]}})"), "emitters[0].emit.bursts[0].count"},
        {effect_file(R"({"size": {"curve": [[1, 0], [0, 1]]}})"), "emitters[0].size.curve[1][0]"},
        {effect_file(R"({"size": {"curve": 3, "over": "age"}})"), "emitters[0].size.curve"},
        {effect_file(R"({"emit": {"loop": true, "duration": "3", "bursts": [{"count": 1, "time": 2}]}})"),
         "emitters[0].emit.duration"},
        {effect_file(R"({"name": 3}, {"triggers": [{"emitter": 0, "on": "death"}]})"), "emitters[0].name"},
    };
    for (const auto& [text, path] : cases) EXPECT_EQ(blamed_in(text), Paths{path}) << text;
}

TEST(Mistakes, AreCountedOnlySoFar) {
    std::string emitters = "{}";
    for (int number = 0; number < 500; ++number) emitters += R"(, {"lfe": 1})";
    EXPECT_EQ(blamed_in(effect_file(emitters)).size(), 32U);
}

}  // namespace
}  // namespace brazier::test
