#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brazier::fuzz {

/// Changes JSON into other JSON, which random bytes seldom do, so that a fuzzer gets past the parser.
class JsonMutator {
public:
    /// It grafts parts of the donors.
    explicit JsonMutator(std::vector<std::string> donors);

    [[nodiscard]] std::string mutate(std::string_view text, std::uint32_t seed) const;

private:
    /// The key is empty for an item of a list.
    struct Value {
        std::string_view key, text;
    };

    static std::vector<Value> values_in(std::string_view text);

    std::vector<std::string> donors_;
    std::vector<Value> grafts_;
};

}  // namespace brazier::fuzz
