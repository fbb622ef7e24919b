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

/// Says what a C type is in C++. twins.h has one for each, built on one of the three bases below.
template <class C>
struct Twin;

/// Its twin adds `each_field`, which visits the two structs' fields in pairs.
template <class Type>
struct StructTwin {
    using Cpp = Type;
};

/// Its twin adds `kName`, for errors.
template <class Type, int Last>
struct EnumTwin {
    using Cpp = Type;
    static constexpr int kLast = Last;
};

/// Both types have one layout, so arrays of them cross without a copy.
template <class Type>
struct SameBitsTwin {
    using Cpp = Type;
    static constexpr bool kSameBits = true;
};

template <>
struct Twin<BrazierValue> {
    using Cpp = std::variant<float, Color, Vec3>;
};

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

Host host_of(const BrazierHost* given);
CpuOptions cpu_options_of(const BrazierCpuOptions* given);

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

    template <List C, class Item>
    void copy(const C& from, std::vector<Item>& to) {
        const auto items = items_of(from.items, from.count);
        if constexpr (std::is_arithmetic_v<Item>) {
            to.assign(items.begin(), items.end());
        } else {
            for (const auto& item : items) copy(item, to.emplace_back());
        }
    }

    template <class C, class Cpp>
    void copy(const C* from, std::shared_ptr<const Cpp>& to) {
        if (from != nullptr) to = std::make_shared<Cpp>((*this)(*from));
    }

    static void copy(const BrazierValue& from, std::variant<float, Color, Vec3>& to) {
        to = from.number;
        if (from.color != nullptr) to = std::bit_cast<Color>(*from.color);
        if (from.vector != nullptr) to = std::bit_cast<Vec3>(*from.vector);
    }

    static void copy(const char* from, std::string_view& to) { to = text_of(from); }
    static void copy(const char* from, std::string& to) { to = text_of(from); }
    static void copy(const BrazierHost* from, Host& to) { to = host_of(from); }
    static void copy(const BrazierCpuOptions* from, CpuOptions& to) { to = cpu_options_of(from); }

    static void copy(const BrazierModelLoader* from, const ModelLoader*& to) {
        to = reinterpret_cast<const ModelLoader*>(from);
    }

private:
    Arena arena_;
};

/// Copies from C++ to C. Pointers lead into the arena.
class ToC {
public:
    /// With `lends`, a span of plain items is not copied, so the result lasts only as long as they do.
    explicit ToC(Arena& arena, bool lends = false) : arena_(arena), lends_(lends) {}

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
            using Item = std::remove_cvref_t<decltype(*to.items)>;
            if constexpr (Plain<Item> && std::ranges::borrowed_range<Cpp>) {
                static_assert(sizeof(Item) == sizeof(from[0]));
                to = {reinterpret_cast<const Item*>(from.data()), from.size()};
                if (lends_) return;
            }
            const auto items = arena_.make<Item>(from.size());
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

    void copy(const std::variant<float, Color, Vec3>& from, BrazierValue& to) {
        to = {};
        if (const auto* number = std::get_if<float>(&from)) to.number = *number;
        if (const auto* color = std::get_if<Color>(&from)) copy(std::optional(*color), to.color);
        if (const auto* vector = std::get_if<Vec3>(&from)) copy(std::optional(*vector), to.vector);
    }

    void copy(const std::string& from, const char*& to) {
        const std::span<char> text = arena_.make<char>(from.size() + 1);
        std::ranges::copy(from, text.begin());
        to = text.data();
    }

    // Only defaults and constants hold these: a literal, and no image, callbacks or loader.
    static void copy(const std::string_view& from, const char*& to) { to = from.data(); }
    static void copy(const std::shared_ptr<const Image>& /*from*/, const BrazierImage*& to) { to = nullptr; }
    static void copy(const Host& /*from*/, const BrazierHost*& to) { to = nullptr; }
    static void copy(const CpuOptions& /*from*/, const BrazierCpuOptions*& to) { to = nullptr; }
    static void copy(const ModelLoader* /*from*/, const BrazierModelLoader*& to) { to = nullptr; }

private:
    Arena& arena_;
    bool lends_;
};

}  // namespace brazier::c
