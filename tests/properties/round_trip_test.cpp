// What is saved and loaded again is the same.
#include "effect/assemble.h"
#include "formats/load/load.h"
#include "io/image/image_codecs.h"
#include "support/dice.h"
#include "support/random_effect.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// All that the GPU is given of it.
std::vector<std::vector<std::byte>> records_of(const CompiledEffect& effect) {
    std::vector<std::vector<std::byte>> records;
    records.reserve(effect.streams.size());
    for (const Stream& stream : effect.streams) records.push_back(assemble(effect, stream));
    return records;
}

/// With comments, line ends, trailing commas, capitals and decimal points wherever they change nothing.
std::string retyped(std::string_view text, Dice& dice) {
    std::string result;
    bool quoted = false;
    bool is_color = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const char before = at > 0 ? text[at - 1] : '{';
        quoted = quoted != (c == '"');
        is_color = quoted && (is_color || c == '#');
        if (!quoted && (c == ']' || c == '}')) {
            if (before == '1' && text[at - 2] == ' ') result += ".0";
            if (before != '{' && dice.one_in(2)) result += ',';
        }
        result += is_color ? static_cast<char>(std::toupper(c)) : c;
        if (!quoted && c == ',') result += dice.among({"", "\r\n", "\r", "\t", " // a \"note\", ]\r\n", "/* é } */"});
    }
    return result;
}

/// Its only letter past ASCII is é.
std::string in_utf16(std::string_view text, bool big_endian, bool marked) {
    std::string bytes;
    if (marked) bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : text) {
        const char letter = c == '\xa9' ? '\xe9' : c;
        if (c != '\xc3') bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

TEST(RoundTrips, AnEffectIsTheSameHoweverItIsSaved) {
    for (std::uint32_t seed = 0; seed < seeds(25); ++seed) {
        Dice dice(seed);
        const std::string clean = random_effect(seed);
        const std::string text = retyped(clean, dice);
        const auto expected = records_of(load_effect_text(clean, "fx"));
        ASSERT_FALSE(expected.empty());
        for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, in_utf16(text, seed % 2 == 0, seed % 4 < 2)})
            ASSERT_EQ(records_of(load_effect_text(bytes, "fx")), expected) << "seed " << seed << ":\n" << text;
    }
}

TEST(RoundTrips, AnImageIsTheSameAfterAPng) {
    for (std::uint32_t seed = 0; seed < seeds(25); ++seed) {
        Dice dice(seed);
        Image image{.width = 1 + dice.below(70), .height = 1 + dice.below(70), .rgba = {}};
        image.rgba.resize(std::size_t{4} * image.width * image.height);
        for (std::uint8_t& level : image.rgba) level = static_cast<std::uint8_t>(dice.below(256));
        const Image loaded = decode_image(encode_png(image));
        ASSERT_EQ(std::tie(loaded.width, loaded.height, loaded.rgba), std::tie(image.width, image.height, image.rgba));
    }
}

TEST(RoundTrips, AConvertedExportCompilesAsTheExportDoes) {
    for (const char* name : {"behaviours", "children", "clips", "drawing", "shapes", "sub-emitters", "timing"}) {
        const std::string path = concat("tests/data/quarks/", name, ".json");
        EXPECT_EQ(records_of(load_effect_text(convert_effect(path), path)), records_of(load_effect(path))) << name;
    }
}

}  // namespace
}  // namespace brazier::test
