// Reading JSON so that every refusal names the file, line, field and cause.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/load_budget.h"
#include "core/text.h"
#include "io/json/json_parser.h"

namespace brazier {

class Document;
class Fields;
class TypoDetector;

/// A value in a document, or a field that is absent. Readers make thousands, so it owns nothing: it needs no
/// allocation, and no code to destroy it.
class Node {
public:
    /// False if it is absent or null.
    explicit operator bool() const;
    /// Whether it is there, and null.
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_boolean() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;

    // Each refuses a value of another type, or outside its range. A number that only rounding has taken past a limit,
    // or off a whole number, is put back.
    [[nodiscard]] double number(double min = -kLargest, double max = kLargest) const;
    [[nodiscard]] int integer(int min, int max) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string_view text() const;
    /// Text that is kept, and copied, so of at most 256 bytes. Empty if it is absent.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::vector<Node> list(std::size_t min = 0, std::size_t max = SIZE_MAX) const;
    /// In the file's order. Each is no longer than a name.
    [[nodiscard]] std::vector<std::string_view> keys(std::size_t max = SIZE_MAX) const;
    /// Its place among `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// Which of `forms` an object is, by the first of them that it has as a key.
    [[nodiscard]] std::string_view form(std::span<const std::string_view> forms) const;
    /// Itself, unless it is absent or null.
    [[nodiscard]] Node present() const;

    [[nodiscard]] double number_or(double fallback) const { return *this ? number() : fallback; }
    [[nodiscard]] bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    [[nodiscard]] std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }
    [[nodiscard]] std::vector<Node> list_or_none(std::size_t max = SIZE_MAX) const {
        return *this ? list(0, max) : std::vector<Node>();
    }

    /// A field of an absent object is absent.
    Node operator[](std::string_view key) const;
    /// By a JSON pointer whose keys need no escapes.
    [[nodiscard]] Node find(std::string_view pointer) const;
    /// Such as "emitters[0].life".
    [[nodiscard]] std::string path() const;

    template <class... Parts>
    [[noreturn]] void refuse(const Parts&... cause) const {
        refuse_for_parts({TextPart(cause)...});
    }

    /// Refuses a key that is given twice, anywhere in its document. Otherwise the last counts, as in JavaScript.
    void refuse_repeated_keys() const;
    /// Refuses a null anywhere within it. Otherwise a null is as good as absent.
    void refuse_nulls() const;
    /// Takes from the load's budget, or refuses here.
    void spend(LoadBudget::Of kind, double amount) const;

    /// Whether a program that works in floats could have written `value` for `meant`.
    [[nodiscard]] static bool is_rounding_of(double value, double meant);

    /// The largest size of any number: floats hold the product of a few of them.
    static constexpr double kLargest = 1e12;

private:
    friend class Document;
    friend class Fields;

    explicit Node(const Document& document);
    /// One step down, by a key or an index as a path spells it. `value` is null if it is absent.
    [[nodiscard]] Node child(const JsonValue* value, std::string_view before, std::string_view name,
                             std::string_view after) const;
    /// A null value if it is absent.
    [[nodiscard]] const JsonValue& value() const { return value_ != nullptr ? *value_ : JsonValue::null(); }
    /// Its own value or, if it is absent, the nearest one that encloses it.
    [[nodiscard]] const JsonValue* nearest_value() const { return value_ != nullptr ? value_ : outer_; }
    /// What a message calls its value.
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] Node item(std::size_t index) const;
    [[nodiscard]] double any_number() const;
    [[noreturn]] void refuse_beyond(double value, double limit) const;
    [[noreturn]] void refuse_for(const std::string& cause) const;
    [[noreturn]] void refuse_for_parts(std::initializer_list<TextPart> cause) const;
    /// Blames a key beside it that may be its own, misspelt.
    [[noreturn]] void refuse_missing(std::string_view remedy) const;
    /// Tells the typo detector that this object lacks `key`.
    void note_missing(std::string_view key) const;
    void expect(bool holds, std::string_view type) const;

    const Document* document_;
    const JsonValue* value_;               ///< Null if it is absent.
    const JsonValue* outer_;               ///< The nearest value that encloses it and is present.
    const std::string* absent_ = nullptr;  ///< If it is absent, the end of its path, after that of `outer_`.
    std::size_t path_bytes_ = 0;
};

/// An object whose keys must all be asked for, so that a misspelt one is never passed over.
class Fields {
public:
    explicit Fields(const Node& object);
    Fields(const Fields&) = delete;
    Fields& operator=(const Fields&) = delete;
    Fields(Fields&&) = delete;
    Fields& operator=(Fields&&) = delete;
    ~Fields();

    /// `key` must outlive this.
    Node operator[](std::string_view key) {
        asked_.push_back(key);
        return object_[key];
    }
    void refuse_unknown() const;
    [[nodiscard]] const Node& object() const { return object_; }

private:
    friend class Document;

    [[nodiscard]] bool has_asked(std::string_view key) const;

    Node object_;
    std::vector<std::string_view> asked_;
};

/// Returns what `make` does. An Error that it throws is thrown again with the line and field of `node` before it.
template <class Make>
auto with_errors_at(const Node& node, const Make& make) {
    try {
        return make();
    } catch (const Error& error) {
        node.refuse(error.what());
    }
}

/// A JSON file, in any form that `parse_json` accepts. It throws BadFile for a syntax error.
class Document {
public:
    /// Errors begin with `name`. Unless `has_lines`, they give no line, since the user never saw this text.
    Document(std::string_view bytes, std::string name, LoadBudget& budget, bool has_lines = true);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    Document(Document&&) = delete;
    Document& operator=(Document&&) = delete;
    ~Document();

    [[nodiscard]] Node root() const;
    /// For a reader that must get past any fault.
    [[nodiscard]] const JsonValue& unchecked_root() const { return json_.root; }

    /// Where the latest refusal was.
    struct Blame {
        const JsonValue* value =
            nullptr;             ///< Null if there has been none since the last edit, or it was for the budget.
        bool is_absent = false;  ///< It was of a field that `value` lacks.
    };
    [[nodiscard]] Blame blame() const { return blame_; }
    /// For taking out what has been refused. No Node may be in use.
    [[nodiscard]] JsonValue& edit() {
        blame_ = {};
        return json_.root;
    }

    /// For a format that JavaScript reads. Where a number is wanted, its digits in quotes, a boolean or null will then
    /// do, and one of any size is taken as at most `Node::kLargest`.
    void coerce_numbers() { coerces_numbers_ = true; }
    /// For a format that allows unknown keys. Call it before reading, and `typo_warnings` after.
    void detect_typos();
    /// A warning for each of the first few keys that seem misspelt.
    [[nodiscard]] std::vector<std::string> typo_warnings() const;

private:
    friend class Node;
    friend class Fields;

    [[nodiscard]] std::string location(std::size_t offset) const;
    /// A remark on a misspelt key that may be why `blamed` was refused, or nothing.
    [[nodiscard]] std::string likely_typo(const Node& blamed) const;
    [[nodiscard]] std::string describe_typo(std::size_t offset, std::string_view key, std::string_view meant) const;

    std::string name_;
    ParsedJson json_;
    LoadBudget& budget_;
    bool has_lines_;
    bool coerces_numbers_ = false;
    std::unique_ptr<TypoDetector> typos_;
    mutable Blame blame_;
    mutable std::set<std::string> absent_paths_;
    mutable std::vector<const Fields*> open_;  ///< The objects that are being read.
};

}  // namespace brazier
