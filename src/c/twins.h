// Converting between a C type and its C++ twin, whose fields have the same names.
#pragma once

#include <bit>
#include <cstring>
#include <iterator>
#include <optional>
#include <variant>

#include "brazier/brazier.h"
#include "brazier/brazier.hpp"
#include "c/arena.h"
#include "core/text.h"

namespace brazier::c {

/// For a C type: `Cpp`, and `each_field` for a struct, `kLast` for an enum, or `kSameBits`.
template <class C>
struct Twin;

// Each scan lets BRAZIER_COPY take one more field, and there are enough for 30.
#define BRAZIER_CALL ()
#define BRAZIER_SCAN(...) BRAZIER_SCAN5(BRAZIER_SCAN5(BRAZIER_SCAN5(BRAZIER_SCAN5(BRAZIER_SCAN5(__VA_ARGS__)))))
#define BRAZIER_SCAN5(...) BRAZIER_SCAN1(BRAZIER_SCAN1(BRAZIER_SCAN1(BRAZIER_SCAN1(BRAZIER_SCAN1(__VA_ARGS__)))))
#define BRAZIER_SCAN1(...) __VA_ARGS__
#define BRAZIER_COPY_AGAIN() BRAZIER_COPY
#define BRAZIER_COPY(field, ...) \
    copy(from.field, to.field);  \
    __VA_OPT__(BRAZIER_COPY_AGAIN BRAZIER_CALL(__VA_ARGS__))

/// The bindings stop the build if either struct has a field that is not listed.
#define BRAZIER_STRUCT_TWINS(C, Type, ...)                        \
    template <>                                                   \
    struct Twin<C> {                                              \
        using Cpp = Type;                                         \
        static void each_field(auto& from, auto& to, auto copy) { \
            { [[maybe_unused]] auto& [__VA_ARGS__] = from; }      \
            { [[maybe_unused]] auto& [__VA_ARGS__] = to; }        \
            BRAZIER_SCAN(BRAZIER_COPY(__VA_ARGS__, ))             \
        }                                                         \
    }

#define BRAZIER_ENUM_TWINS(C, c_last, cpp_last)             \
    template <>                                             \
    struct Twin<C> {                                        \
        using Cpp = decltype(cpp_last);                     \
        static constexpr int kLast = c_last;                \
        static constexpr std::string_view kName = #C;       \
        static_assert(kLast == static_cast<int>(cpp_last)); \
    }

/// Arrays of these cross without a copy.
#define BRAZIER_PLAIN_TWINS(C, Type)             \
    template <>                                  \
    struct Twin<C> {                             \
        using Cpp = Type;                        \
        static constexpr bool kSameBits = true;  \
        static_assert(sizeof(C) == sizeof(Cpp)); \
    }

template <class C>
concept Plain = std::is_arithmetic_v<C> || Twin<C>::kSameBits;
template <class C>
concept List = requires(C list) { list.items + list.count; };

template <class Item>
std::span<const Item> items_of(const Item* items, std::size_t count) {
    if (items == nullptr && count > 0) fail(ErrorCode::BadArgument, "an array of ", count, " items is NULL");
    return {items, count};
}

inline std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

/// Copies from C to C++. Views point into the caller's memory, or into this.
class FromC {
public:
    template <class C>
    Twin<C>::Cpp operator()(const C& from) {
        typename Twin<C>::Cpp to{};
        copy(from, to);
        return to;
    }

    /// NULL gives the defaults.
    template <class C>
    Twin<C>::Cpp operator()(const C* from) {
        return from != nullptr ? (*this)(*from) : typename Twin<C>::Cpp{};
    }

    template <class C, class Cpp>
    void copy(const C& from, Cpp& to) {
        if constexpr (std::is_same_v<C, Cpp>) {
            to = from;
        } else if constexpr (Plain<C>) {
            to = std::bit_cast<Cpp>(from);
        } else if constexpr (std::is_enum_v<C>) {
            int value = 0;  // C allows it to be out of range, and C++ does not.
            std::memcpy(&value, &from, sizeof from);
            if (value < 0 || value > Twin<C>::kLast) fail(ErrorCode::BadArgument, value, " is no ", Twin<C>::kName);
            to = static_cast<Cpp>(value);
        } else if constexpr (std::is_array_v<C>) {
            for (std::size_t at = 0; at < to.size(); ++at) copy(from[at], to[at]);
        } else {
            Twin<C>::each_field(from, to, [this](const auto& source, auto& target) { this->copy(source, target); });
        }
    }

    template <List C, class Item>
    void copy(const C& from, std::span<const Item>& to) {
        const auto items = items_of(from.items, from.count);
        if constexpr (Plain<std::remove_cvref_t<decltype(*from.items)>>) {
            to = {reinterpret_cast<const Item*>(items.data()), items.size()};
        } else {
            const std::span<Item> copies = arena_.make<Item>(items.size());
            for (std::size_t at = 0; at < items.size(); ++at) copy(items[at], copies[at]);
            to = copies;
        }
    }

    template <class C, class Cpp>
    void copy(const C* from, std::optional<Cpp>& to) {
        if (from != nullptr) copy(*from, to.emplace());
    }

    static void copy(const BrazierValue& from, std::variant<float, Color>& to) {
        to = from.number;
        if (from.color != nullptr) to = std::bit_cast<Color>(*from.color);
    }

    static void copy(const char* from, std::string_view& to) { to = text_of(from); }

    static void copy(const BrazierImage* from, std::shared_ptr<const Image>& to) {
        if (from == nullptr) return;
        const auto rgba = items_of(from->rgba.items, from->rgba.count);
        to = std::make_shared<Image>(Image{from->width, from->height, {rgba.begin(), rgba.end()}});
    }

private:
    Arena arena_;
};

/// Copies from C++ to C. Pointers lead into the arena.
class ToC {
public:
    explicit ToC(Arena& arena) : arena_(arena) {}

    template <class Cpp, class C>
    void copy(const Cpp& from, C& to) {
        if constexpr (std::is_same_v<C, Cpp>) {
            to = from;
        } else if constexpr (Plain<C>) {
            to = std::bit_cast<C>(from);
        } else if constexpr (std::is_enum_v<C>) {
            to = static_cast<C>(from);
        } else if constexpr (std::is_array_v<C>) {
            for (std::size_t at = 0; at < from.size(); ++at) copy(from[at], to[at]);
        } else if constexpr (List<C>) {
            const auto items = arena_.make<std::remove_cvref_t<decltype(*to.items)>>(from.size());
            for (std::size_t at = 0; at < items.size(); ++at) copy(from[at], items[at]);
            to = {items.data(), items.size()};
        } else {
            Twin<C>::each_field(from, to, [this](const auto& source, auto& target) { this->copy(source, target); });
        }
    }

    template <class Cpp, class C>
    void copy(const std::optional<Cpp>& from, const C*& to) {
        C* value = from ? arena_.make<C>(1).data() : nullptr;
        if (from) copy(*from, *value);
        to = value;
    }

    void copy(const std::variant<float, Color>& from, BrazierValue& to) {
        const Color* color = std::get_if<Color>(&from);
        to.number = color != nullptr ? 0 : std::get<float>(from);
        BrazierColor* own = color != nullptr ? arena_.make<BrazierColor>(1).data() : nullptr;
        if (color != nullptr) *own = std::bit_cast<BrazierColor>(*color);
        to.color = own;
    }

    void copy(const std::string& from, const char*& to) {
        const std::span<char> text = arena_.make<char>(from.size() + 1);
        std::ranges::copy(from, text.begin());
        to = text.data();
    }

    // Only defaults hold these: a literal, and no image.
    static void copy(const std::string_view& from, const char*& to) { to = from.data(); }
    static void copy(const std::shared_ptr<const Image>& /*from*/, const BrazierImage*& to) { to = nullptr; }

private:
    Arena& arena_;
};

}  // namespace brazier::c
