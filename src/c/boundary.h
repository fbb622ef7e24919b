// What every function of the C API does on the way in and out.
#pragma once

#include <utility>

#include "c/twins.h"

struct BrazierWorld {
    std::unique_ptr<brazier::World> owned;  ///< Null if it is a stage's.
    brazier::World* world = nullptr;
    brazier::Host host;
    std::vector<brazier::InstanceChange> changes;  ///< Kept, so that a steady frame allocates nothing.
    brazier::c::Arena listed;                      ///< The parts of its latest draw list that C lays out otherwise.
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

/// The C++ defaults. What they point to lasts for ever.
template <class C>
C defaults() noexcept {
    static Arena arena;
    static const C value = [] {
        C made{};
        ToC(arena).copy(typename Twin<C>::Cpp{}, made);
        return made;
    }();
    return value;
}

/// Spans in the result may point into `convert`, which lasts until the end of the caller's statement.
template <class C>
auto from_c(const C& value, FromC&& convert = {}) {
    return convert(value);
}

template <class C>
auto if_given(const C* value) {
    if constexpr (std::is_arithmetic_v<C>) {
        return value != nullptr ? std::optional(*value) : std::nullopt;
    } else {
        return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
    }
}

template <Plain C>
auto span_of(const C* items, std::size_t count) {
    if constexpr (std::is_arithmetic_v<C>) {
        return items_of(items, count);
    } else {
        return std::span(reinterpret_cast<const Twin<C>::Cpp*>(items_of(items, count).data()), count);
    }
}

// The object behind each of C's opaque pointers.

inline World& world_of(BrazierWorld* world) { return *required(world, "the world").world; }
inline Scenery& scenery_of(BrazierWorld* world) { return world_of(world).scenery(); }
inline Stage& stage_of(BrazierStage* stage) { return required(stage, "the stage").stage; }
inline Scene& scene_of(BrazierScene* scene) { return required(reinterpret_cast<Scene*>(scene), "the scene"); }

inline Registry& registry_of(BrazierRegistry* registry) {
    return required(reinterpret_cast<Registry*>(registry), "the registry");
}

inline GlPresenter& gl_presenter_of(BrazierGlPresenter* presenter) {
    return required(reinterpret_cast<GlPresenter*>(presenter), "the presenter");
}

inline TileFloor& tile_floor_of(BrazierTileFloor* floor) {
    return required(reinterpret_cast<TileFloor*>(floor), "the floor");
}

}  // namespace brazier::c
