#include "fuzz/json_mutator.h"

#include <algorithm>

#include "core/text.h"
#include "io/json/json_parser.h"
#include "support/dice.h"

namespace brazier::fuzz {
namespace {

constexpr auto kExtremes = std::to_array<std::string_view>({"0",
                                                            "-0.0",
                                                            "1",
                                                            "-1",
                                                            "2",
                                                            "0.5",
                                                            "1e-4",
                                                            "1e-9",
                                                            "1e-40",
                                                            "255",
                                                            "1024",
                                                            "65536",
                                                            "1e6",
                                                            "-1e6",
                                                            "1e9",
                                                            "1e12",
                                                            "-1e12",
                                                            "4294967296",
                                                            "null",
                                                            "true",
                                                            "false",
                                                            "[]",
                                                            "{}",
                                                            "\"\"",
                                                            "[0, 0, 0]",
                                                            "[-1e12, 1e12]",
                                                            "[1e-30, 1e-30, 1e-30]",
                                                            "\"1 / random\"",
                                                            "\"exp(99 * t)\"",
                                                            "\"1e12 * index * 1e12 * life\"",
                                                            "\"log(cycle) / cycle\"",
                                                            "\"../../a.png\""});

}  // namespace

JsonMutator::JsonMutator(std::vector<std::string> donors) : donors_(std::move(donors)) {
    for (const std::string& donor : donors_) std::ranges::copy(values_in(donor), std::back_inserter(grafts_));
}

std::vector<JsonMutator::Value> JsonMutator::values_in(std::string_view text) {
    ParsedJson parsed;
    try {
        parsed = parse_json(text, "an input");
    } catch (const Error&) {
        return {};
    }
    std::vector<Value> values;
    if (parsed.syntax_error || parsed.text != text) return values;
    const auto visit = [&](const auto& self, std::string_view key, const JsonValue& value) -> void {
        for (const JsonValue& item : value.items()) self(self, {}, item);
        for (const JsonMember& member : value.members())
            self(self, text.substr(member.key_start, member.key.size() + 2), member.value);
        values.push_back({.key = key, .text = text.substr(value.start, value.end - value.start)});
    };
    visit(visit, {}, parsed.root);
    return values;
}

std::string JsonMutator::mutate(std::string_view text, std::uint32_t seed) const {
    const std::vector<Value> values = values_in(text);
    if (values.empty()) return std::string(text);
    test::Dice dice(seed);
    const Value& chosen = dice.among(values);
    const auto graft = [&](const auto& suits) {
        const Value* found = &dice.among(grafts_);
        for (int tries = 0; tries < 500 && !suits(*found); ++tries) found = &dice.among(grafts_);
        return *found;
    };

    std::string replacement;
    switch (dice.below(4)) {
        case 0: replacement = graft([&](const Value& other) { return other.key == chosen.key; }).text; break;
        case 1: replacement = chosen.key.empty() ? concat(chosen.text, ", ", chosen.text) : "null"; break;
        case 2: {
            // What comes next beside a key of this name somewhere else.
            const Value other = graft([&](const Value& before) { return before.key == chosen.key; });
            const auto next = std::ranges::find_if(grafts_, [&](const Value& after) {
                const std::ptrdiff_t gap = after.key.data() - (other.text.data() + other.text.size());
                return !after.key.empty() && gap >= 0 && gap < 16;
            });
            replacement = next == grafts_.end() ? std::string(dice.among(values).text)
                                                : concat(chosen.text, ", ", next->key, ": ", next->text);
            break;
        }
        default: replacement = dice.among(kExtremes);
    }
    return std::string(text).replace(static_cast<std::size_t>(chosen.text.data() - text.data()), chosen.text.size(),
                                     replacement);
}

}  // namespace brazier::fuzz
