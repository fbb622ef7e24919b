#include "formats/quarks/live_values.h"

#include <algorithm>
#include <utility>

#include "effect/model.h"

namespace brazier::quarks {

LiveValues::LiveValues(const Node& requests) {
    constexpr std::size_t kMaxRequests = 4 * kMaxParameters;
    for (const std::string_view name : requests.keys(kMaxRequests)) {
        const Node request = requests[name];
        Json declaration = {{"atBirth", true}};
        for (const char* limit : {"min", "max"}) {
            if (request[limit]) declaration[limit] = request[limit].number();
        }
        by_path_.emplace(request["at"].text(), Request{.name = std::string(name), .declaration = declaration});
    }
}

std::optional<std::string> LiveValues::name_for(const Node& node, const Json& value) {
    const auto found = by_path_.find(node.path());
    if (found == by_path_.end()) return std::nullopt;
    Request& request = found->second;
    const auto named = std::ranges::count_if(by_path_, [](const auto& entry) { return entry.second.is_named; });
    if (!request.is_named && std::cmp_equal(named, kMaxParameters)) return std::nullopt;
    request.is_named = true;
    request.declaration["default"] = value;
    return request.name;
}

bool LiveValues::any_within(const Node& node) const {
    const std::string path = node.path();
    return std::ranges::any_of(by_path_, [&path](const auto& entry) { return entry.first.starts_with(path); });
}

void LiveValues::pin(const Node& node) {
    const std::string path = node.path();
    std::erase_if(by_path_, [&](const auto& entry) {
        const bool is_within = entry.first.starts_with(path);
        is_stale_ = is_stale_ || (is_within && entry.second.is_named);
        return is_within;
    });
}

bool LiveValues::take_stale() { return std::exchange(is_stale_, false); }

Json LiveValues::declarations() const {
    Json all = Json::object();
    for (const auto& [path, request] : by_path_) {
        if (request.is_named) all[request.name] = request.declaration;
    }
    return all;
}

}  // namespace brazier::quarks
