#pragma once

#include <map>

#include "io/json/json.h"

namespace brazier::scene {

/// The entries of one of a file's lists.
class NameList {
public:
    void add(std::string_view name) {
        places_.emplace(name, names_.size());
        names_.push_back(name);
    }

    /// `when_none` says why a name is not known, if the list is empty.
    [[nodiscard]] std::size_t place_of(const Node& name, std::string_view when_none) const {
        const auto found = places_.find(name.text());
        if (found == places_.end())
            name.refuse(in_quotes(name.text()), " is not known; ",
                        names_.empty() ? std::string(when_none) : suggest(name.text(), names_));
        return found->second;
    }

private:
    std::vector<std::string_view> names_;
    std::map<std::string_view, std::size_t> places_;
};

}  // namespace brazier::scene
