// JSON that is put together in code, and then written as text.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace brazier {

/// A JSON value that is copied and changed like any other. An object keeps its keys in the order of their adding.
/// Using a value as a type that it is not throws std::bad_variant_access, but null turns into a list or an object.
class Json {
public:
    struct Member;

    Json();
    Json(bool value);
    Json(int number);
    Json(double number);
    Json(const char* text);
    Json(std::string_view text);
    Json(std::string text);
    /// An object, as in `{{"type", "cone"}, {"radius", 0}}`.
    Json(std::initializer_list<Member> members);
    template <class Item, std::size_t Count>
    Json(const std::array<Item, Count>& items) : Json(list(std::vector<Json>(items.begin(), items.end()))) {}

    // Defined in one place, since the importer copies values in hundreds.
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    static Json list(std::vector<Json> items = {});
    static Json object();

    [[nodiscard]] bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
    [[nodiscard]] bool is_number() const { return std::holds_alternative<Number>(data_); }
    [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(data_); }
    [[nodiscard]] bool is_list() const { return std::holds_alternative<std::vector<Json>>(data_); }
    [[nodiscard]] bool is_object() const { return std::holds_alternative<std::vector<Member>>(data_); }

    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const std::vector<Json>& items() const;
    std::vector<Json>& items();
    [[nodiscard]] const std::vector<Member>& members() const;

    /// Adds nulls to a list that is too short.
    Json& operator[](std::size_t index);
    const Json& operator[](std::size_t index) const;
    void push_back(Json item);

    /// Adds a null if there is no such key. That moves the object's other values, so references to them go stale.
    Json& operator[](std::string_view key);
    /// Null if there is no such key.
    const Json& operator[](std::string_view key) const;
    /// False for anything but an object.
    [[nodiscard]] bool contains(std::string_view key) const;
    void erase(std::string_view key);

    bool operator==(const Json& other) const;

    /// With no spaces. A number that is not finite is written as null.
    [[nodiscard]] std::string compact() const;
    /// Laid out for people: whatever fits a line stays on one.
    [[nodiscard]] std::string pretty() const;

private:
    struct Number {
        double value;
        bool is_integer;  ///< It is written as 1, and not as 1.0.

        bool operator==(const Number& other) const { return value == other.value; }
    };

    template <class Writer>
    void write(Writer& writer) const;

    std::variant<std::monostate, bool, Number, std::string, std::vector<Json>, std::vector<Member>> data_;
};

struct Json::Member {
    std::string key;
    Json value;

    bool operator==(const Member& other) const = default;
};

}  // namespace brazier
