// brazier/quarks asks that some numbers of its document be parameters, so that a game can change them with no new load:
//
//     "brazier": {"live": {"p0": {"at": "object.ps.startLife.value", "min": 0, "max": 4}}}
//
// The effect has those of them that it can.
#pragma once

#include <map>
#include <optional>

#include "io/json/json.h"
#include "io/json/json_builder.h"

namespace brazier::quarks {

class LiveValues {
public:
    explicit LiveValues(const Node& requests);

    /// The name of the parameter that stands for a number or a colour, if one has been asked for.
    std::optional<std::string> name_for(const Node& node, const Json& value);
    /// Whether one has been asked for within `node`.
    [[nodiscard]] bool any_within(const Node& node) const;
    /// Notes that the translation depends on the very numbers within `node`, which therefore cannot be parameters.
    void pin(const Node& node);

    /// Whether a translation has named one that was then pinned. It must be made again, and will not.
    bool take_stale();
    /// The effect's "parameters".
    [[nodiscard]] Json declarations() const;

private:
    struct Request {
        std::string name;
        Json declaration;
        bool is_named = false;
    };

    std::map<std::string, Request, std::less<>> by_path_;
    bool is_stale_ = false;
};

}  // namespace brazier::quarks
