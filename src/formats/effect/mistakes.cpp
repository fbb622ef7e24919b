#include "formats/effect/mistakes.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr int kMaxReadings = 32;

/// Fields that decide what their neighbours may be.
constexpr auto kDeciding =
    std::to_array<std::string_view>({"type", "look", "texture", "facing", "distortion", "duration", "loop", "interval",
                                     "default", "vector", "number", "characters"});
/// Objects whose keys are names that other fields use.
constexpr auto kScopes = std::to_array<std::string_view>({"parameters", "images", "variables"});
constexpr auto kEssential = std::to_array<std::string_view>({"format", "version", "emitters", "include"});

bool is_among(std::string_view key, std::span<const std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

/// A field, and the object that has it.
struct Step {
    JsonValue* object;
    JsonMember* member;
};

/// The fields that lead from `from` to the value that starts at `offset`. Returns that value.
JsonValue& walk(JsonValue& from, std::uint32_t offset, std::vector<Step>& steps) {
    const auto holds = [offset](const JsonValue& part) { return part.start <= offset && offset < part.end; };
    if (auto* members = std::get_if<JsonValue::Object>(&from.data)) {
        if (const auto member = std::ranges::find_if(*members, holds, &JsonMember::value); member != members->end()) {
            steps.push_back({.object = &from, .member = &*member});
            return walk(member->value, offset, steps);
        }
    } else if (auto* items = std::get_if<JsonValue::List>(&from.data)) {
        if (const auto item = std::ranges::find_if(*items, holds); item != items->end())
            return walk(*item, offset, steps);
    }
    return from;
}

/// Takes refused fields out of a document, and knows which later refusals are only for want of them.
class Pruner {
public:
    explicit Pruner(Document& document) : document_(document) {}

    /// False if there is no reading on without that field.
    bool take_out_blamed() {
        const JsonValue* blamed = document_.blame().value;
        if (blamed == nullptr) return false;
        std::vector<Step> steps;
        JsonValue& value = walk(document_.edit(), blamed->start, steps);
        if (steps.empty()) return false;
        if (steps.size() == 1 && steps[0].member->key == "emitters" && &value != &steps[0].member->value) {
            // An emitter keeps its place and its name, by which triggers find it.
            JsonValue::Object kept;
            std::ranges::copy_if(value.members(), std::back_inserter(kept),
                                 [](const JsonMember& member) { return member.key == "name"; });
            value.data = std::move(kept);
            return true;
        }
        const auto scope = std::ranges::find_if(steps, [](Step step) { return is_among(step.member->key, kScopes); });
        if (scope != steps.end()) {
            if (scope + 1 == steps.end()) return false;
            steps.erase(scope + 2, steps.end());
            lost_names_.push_back(in_quotes(steps.back().member->key));
        } else if (steps.size() > 2 && is_among(steps.back().member->key, kDeciding)) {
            steps.pop_back();
        }
        const auto [object, member] = steps.back();
        if (steps.size() == 1 && is_among(member->key, kEssential)) return false;
        pruned_.push_back(object->start);
        auto& members = std::get<JsonValue::Object>(object->data);
        members.erase(members.begin() + (member - members.data()));
        return true;
    }

    [[nodiscard]] bool is_consequence(std::string_view message) const {
        const auto [value, is_absent] = document_.blame();
        const auto is_named = [message](const std::string& name) {
            return message.find(name) != std::string_view::npos;
        };
        // An object that has lost a field may lack one that it needs, or no longer say what it is.
        return value == nullptr || std::ranges::any_of(lost_names_, is_named) ||
               ((is_absent || value->is<JsonValue::Object>()) && std::ranges::count(pruned_, value->start) > 0);
    }

private:
    Document& document_;
    std::vector<std::string> lost_names_;  ///< In quotes.
    std::vector<std::uint32_t> pruned_;    ///< Where the objects start.
};

}  // namespace

void refuse_with_other_mistakes(const Error& first, Document& document, const std::function<void()>& read) {
    std::string message = first.what();
    Pruner pruner(document);
    for (int readings = 1; readings < kMaxReadings && pruner.take_out_blamed(); ++readings) {
        try {
            read();
        } catch (const Error& next) {
            if (!pruner.is_consequence(next.what())) message += concat("\n", next.what());
        }
    }
    throw Error(first.code(), message);
}

}  // namespace brazier
