// JSON text to a tree that remembers where each value was written.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace brazier {

struct JsonMember;

/// Its accessors never fail: what is absent or of another type reads as null or as empty. `Node` is the strict reader.
struct JsonValue {
    using List = std::vector<JsonValue>;
    using Object = std::vector<JsonMember>;  ///< Sorted by key. Of a key that is given twice, only the last is kept.

    std::variant<std::monostate, bool, double, std::string, List, Object> data;
    std::uint32_t start = 0, end = 0;           ///< Offsets in the UTF-8 text.
    mutable const JsonValue* parent = nullptr;  ///< Set by each Node that reaches it, for that Node's path.

    template <class Type>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Type>(data);
    }
    /// False if it is null.
    explicit operator bool() const { return !is<std::monostate>(); }

    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::span<const JsonValue> items() const;
    [[nodiscard]] std::span<const JsonMember> members() const;
    /// Null if there is no such key.
    [[nodiscard]] const JsonValue* find(std::string_view key) const;
    const JsonValue& operator[](std::string_view key) const;

    static const JsonValue& null();
};

struct JsonMember {
    std::string key;
    std::uint32_t key_start = 0;
    JsonValue value;
};

/// Something wrong at an offset in the UTF-8 text.
struct JsonFault {
    std::size_t offset = 0;
    std::string message;
};

struct ParsedJson {
    std::string text;  ///< In UTF-8, with no byte-order mark.
    JsonValue root;    ///< After a syntax error, it holds what came before that.
    std::optional<JsonFault> syntax_error, repeated_key;
    bool has_null = false;
    bool is_empty = false;  ///< It holds only spaces and comments.
    double steps = 0;       ///< What the parse cost, for a LoadBudget.
};

inline constexpr std::size_t kMaxNesting = 200;

/// Accepts comments, trailing commas, and UTF-8, UTF-16 or UTF-32 with or without a byte-order mark. Past a limit of
/// size or depth it throws BadFile, with a message that begins with `name`.
/// Lists and objects that lie inside more than `kept_depth` others are left empty, which is much quicker.
ParsedJson parse_json(std::string_view bytes, std::string_view name, std::size_t kept_depth = kMaxNesting);

/// "line:column", both counted from 1.
std::string line_and_column(std::string_view text, std::size_t offset);

}  // namespace brazier
