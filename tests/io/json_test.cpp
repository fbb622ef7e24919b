#include "io/json/json.h"

#include "io/files/data_url.h"
#include "io/json/json_builder.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using namespace std::string_literals;

std::string syntax_refusal(std::string_view text) {
    return refusal(ErrorCode::BadFile, [text] {
        LoadBudget budget;
        const Document document(text, "a.json", budget);
        document.root().refuse_repeated_keys();
    });
}

template <class Unit>
std::string encoded(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t byte = 0; byte < sizeof unit; ++byte)
            bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof unit - 1 - byte : byte)));
    }
    return bytes;
}

TEST(Json, EveryEncodingGivesTheSameText) {
    constexpr std::u16string_view kMarked16 = u"\ufeff[\"é€😀\"]";
    constexpr std::u32string_view kMarked32 = U"\ufeff[\"é€😀\"]";
    std::vector<std::string> files = {"[\"é€😀\"]", "\ufeff[\"é€😀\"]", R"(["\u00e9\u20ac\ud83d\ude00"])"};
    for (const bool big_endian : {false, true}) {
        for (const std::size_t skipped : {0, 1}) {
            files.push_back(encoded(kMarked16.substr(skipped), big_endian));
            files.push_back(encoded(kMarked16.substr(skipped), big_endian) + "\n");
            files.push_back(encoded(kMarked32.substr(skipped), big_endian));
        }
    }
    for (const std::string& bytes : files) {
        const ParsedJson parsed = parse_json(bytes, "a.json");
        ASSERT_FALSE(parsed.syntax_error) << testing::PrintToString(bytes);
        EXPECT_EQ(parsed.root.items()[0].text(), "é€😀");
    }
}

TEST(Json, CommentsMayHoldAnythingAndEndWithAnyLineBreak) {
    for (const std::string& text : {"[1, // a\r2]"s, "[1, // a\r\n2,]"s, "[1, // caf\xe9\n2]"s, "[1, /* \0 \" */ 2]"s,
                                    "[1, 2] // a"s, "[1, 2]\0\0"s, "[1, 2]\0 left over"s}) {
        const ParsedJson parsed = parse_json(text, "a.json");
        EXPECT_FALSE(parsed.syntax_error) << text;
        EXPECT_EQ(parsed.root.items().size(), 2U) << text;
    }
}

TEST(Json, EachValueKnowsWhereItWasWritten) {
    const std::vector<std::string> written = {"-1.5e+3", R"("a\"é\\")", "true",          "false",    "null",
                                              R"("")",   "[[1], ]",     R"({"a": {},})", "[[], []]", "7"};
    std::string text = "[";
    for (const std::string& value : written) text += concat("/* \"1 */", value, ",");
    const ParsedJson parsed = parse_json(text + "]", "a.json");
    std::vector<std::string> found;
    for (const JsonValue& item : parsed.root.items()) found.push_back(text.substr(item.start, item.end - item.start));
    EXPECT_EQ(found, written);
}

TEST(Json, NumbersAreTheNearestDoubles) {
    const std::vector<std::pair<std::string, double>> cases = {{"0.1", 0.1},
                                                               {"2.2250738585072011e-308", 2.2250738585072011e-308},
                                                               {"0.184467440737095516159", 0.184467440737095516159},
                                                               {"18446744073709551616", 0x1p64},
                                                               {"1e-99999999999", 0},
                                                               {"0." + std::string(400, '0') + "1", 0},
                                                               {"1" + std::string(400, '0') + "e-400", 1}};
    for (const auto& [text, number] : cases)
        EXPECT_EQ(std::get<double>(parse_json(text, "a.json").root.data), number) << text;
}

TEST(Json, TheLastOfARepeatedKeyCounts) {
    const ParsedJson parsed = parse_json(R"({"a": "1", "b": "2", "a": "3"})", "a.json");
    EXPECT_EQ(parsed.root["a"].text(), "3");
    EXPECT_EQ(parsed.root.members().size(), 2U);
}

TEST(Json, ASyntaxErrorHasItsLineColumnAndCause) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"{\"é\": 1\r\n \"b\": 2}", "2:2", "missing a comma"},
        {"[\"é\", oops]", "1:7", "a value must be a number"},
        {"[1,\n", "2:1", "it ends too soon"},
        {"[\"a\nb\"]", "1:4", "a closing quote is missing"},
        {"[\"caf\xe9\"]", "1:6", "save the file as UTF-8"},
        {"[1, \0 2]"s, "1:5", "a zero byte"},
        {"[1] /* a", "1:9", "a comment must"},
        {"[1e999]", "1:2", "number too big"},
        {"[1.8e308]", "1:2", "number too big"},
        {"[] []", "1:4", "must not be followed"},
    };
    for (const auto& [text, place, cause] : cases) {
        EXPECT_TRUE(mentions(syntax_refusal(text), concat("a.json:", place, ": this is not valid JSON: ")));
        EXPECT_TRUE(mentions(syntax_refusal(text), cause));
    }
    for (const char* text : {"", "// a", "\ufeff", "\xff\xfe"})
        EXPECT_EQ(syntax_refusal(text), "a.json: the file is empty");
}

TEST(Json, WhatIsTooDeepToKeepIsLeftEmpty) {
    const JsonValue root = parse_json(R"({"a": [{"b": [1]}], "c": {"d": 2}, "e": "kept"})", "a.json", 0).root;
    EXPECT_EQ(root.members().size(), 3U);
    EXPECT_TRUE(root["a"] && root["a"].items().empty() && root["c"] && root["c"].members().empty());
    EXPECT_EQ(root["e"].text(), "kept");
}

TEST(Json, NestingMayReachItsLimit) {
    EXPECT_FALSE(parse_json(std::string(200, '[') + std::string(200, ']'), "a.json").syntax_error);
    EXPECT_EQ(syntax_refusal(std::string(201, '[')), "a.json:1:201: it is nested more than 200 deep");
}

TEST(JsonBuilder, WritesKeysInTheOrderOfTheirAdding) {
    Json value = {{"z", 1}, {"a", std::array{0.5, 2.0, HUGE_VAL}}};
    value["m"]["text"] = "\"é\"\n";
    value["list"][1] = true;
    EXPECT_EQ(value.compact(), R"({"z":1,"a":[0.5,2.0,null],"m":{"text":"\"é\"\n"},"list":[null,true]})");
    value.erase("m");
    EXPECT_EQ(value.pretty(), "{ \"z\": 1, \"a\": [0.5, 2, null], \"list\": [null, true] }\n");
    const std::string word(60, 'w');
    EXPECT_EQ(Json::list({word, word}).pretty(), concat("[\n  \"", word, "\",\n  \"", word, "\"\n]\n"));
}

TEST(DataUrls, PaddingAndLineBreaksAreOptional) {
    for (const char* digits : {"/+8AQQ==", "/+8AQQ", "/+8A\r\nQQ =="})
        EXPECT_EQ(decode_data_url(concat("data:;base64,", digits)), "\xff\xef\0A"s);
    EXPECT_EQ(decode_data_url("data:;base64,"), "");
    for (const char* url : {"data:;base64,QQ*A", "data:;base64,QQé", "data:,QQ"})
        EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [url] { decode_data_url(url); }), "base64"));
}

}  // namespace
}  // namespace brazier::test
