// What every function of the C API does on the way in and out.
#pragma once

#include <utility>

#include "c/types.h"

struct BrazierWorld {
    std::unique_ptr<brazier::World> owned;  ///< Null if it is a stage's.
    brazier::World* world = nullptr;
    brazier::Host host;
    std::vector<brazier::InstanceChange> changes;  ///< Kept, so that a steady frame allocates nothing.
};

struct BrazierStage {
    brazier::Stage stage;
    BrazierWorld world;
};

namespace brazier::c {

/// Call in a catch block. Keeps the message for `brazier_last_error`.
BrazierResult note_failure() noexcept;

/// `action` returns nothing, or whether it found something to act on.
template <class Action>
BrazierResult guard(const Action& action) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(action())>) {
            action();
            return BRAZIER_OK;
        } else {
            return action() ? BRAZIER_OK : BRAZIER_NOTHING;
        }
    } catch (...) {
        return note_failure();
    }
}

[[noreturn]] void refuse_null(std::string_view name);

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) refuse_null(name);
    return *pointer;
}

/// The same, for an action whose value goes to `result`. What that points to lasts until this action next runs on this
/// thread. An empty optional is BRAZIER_NOTHING.
template <class C, class Action>
BrazierResult answer(C* result, const Action& action) noexcept {
    return guard([&] {
        thread_local Arena arena;
        C& target = required(result, "the place for the result");
        const auto& value = action();
        if constexpr (requires { value.has_value(); }) {
            if (value) ToC(arena.cleared()).copy(*value, target);
            return value.has_value();
        } else {
            ToC(arena.cleared()).copy(value, target);
            return true;
        }
    });
}

/// For a result whose arrays the caller frees.
template <class C, class Action>
BrazierResult give(C* result, const Action& action) noexcept {
    return guard([&] {
        C& target = required(result, "the place for the result");
        Arena arena = Arena::for_keeps();
        C made{};
        ToC(arena).copy(action(), made);
        arena.hand_over();
        target = made;
    });
}

/// For a result that the caller may do without.
template <class C, class Action>
BrazierResult offer(C* result, const Action& action) noexcept {
    C unwanted{};
    return answer(result != nullptr ? result : &unwanted, action);
}

/// `make` returns an object that the caller is to own, as an opaque pointer.
template <class Opaque, class Make>
BrazierResult create(Opaque** result, const Make& make) noexcept {
    return guard([&] {
        Opaque*& target = required(result, "the place for the result");
        target = nullptr;
        target = reinterpret_cast<Opaque*>(make().release());
    });
}

template <class C>
C defaults() noexcept {
    Arena unused;
    C value{};
    ToC(unused).copy(typename Twin<C>::Cpp{}, value);
    return value;
}

template <class C>
auto from_c(const C& value) {
    return FromC()(value);
}

template <Plain C>
auto span_of(const C* items, std::size_t count) {
    return std::span(reinterpret_cast<const Twin<C>::Cpp*>(items_of(items, count).data()), count);
}

inline World& world_of(BrazierWorld* world) { return *required(world, "the world").world; }

Host host_of(const BrazierHost* given);
WorldOptions options_of(const BrazierWorldOptions* options);

}  // namespace brazier::c
