#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/world.hpp"

namespace brazier {

/// A sprite's colours from its centre to its rim: the parameters "core", "color" and "outer".
struct Tones {
    Color core, mid, outer;
};

/// What to show for one of the game's objects.
struct Placement {
    std::string_view preset{};    ///< A built-in's name, or one that you defined.
    std::string_view resource{};  ///< Picks the preset that is mapped to it, if none is named.
    Vec3 position{};
    std::optional<Color> color{};  ///< The parameter "color".
    std::optional<Tones> tones{};  ///< Wins over `color`.
    float scale = 1;               ///< The play's scale. It must be above zero.
    float offset = 0;              ///< Metres above `position`, kept through moves.
    Mesh surface{};                ///< The play's surface.
    /// Takes the place of `scale`, with one for each axis. Below zero, it mirrors.
    std::optional<Vec3> axis_scale{};
};

struct RegistryEvent {
    enum class Kind : std::uint8_t { Spawn, Move, Despawn };

    Kind kind = Kind::Spawn;
    std::string_view id{};  ///< The game's own name for the object.
    Placement placement{};  ///< A move reads only the position; a despawn, nothing.
};

/// Plays by the game's own ids, so that it need keep no handles. An id decides its play's seed,
/// and is forgotten when that play ends. Once its world is destroyed, its calls are refused as stale.
class BRAZIER_API Registry {
public:
    enum class Outcome : std::uint8_t { Added, Replaced, Moved, Removed, UnknownId };

    struct Entry {
        std::string id;      ///< The game's own name for the object.
        std::string preset;  ///< The one that plays, even if a resource picked it.
        PlayReport report;
    };

    /// Makes an empty registry, whose plays are in this world.
    explicit Registry(World& world);
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    Registry(Registry&&) noexcept;
    Registry& operator=(Registry&&) noexcept;
    /// Stops its plays, and unloads the built-ins that it loaded.
    ~Registry();

    /// Gives a loaded effect a name that a placement can use as its `preset`.
    void define_preset(std::string_view name, Effect effect);
    /// "fishing_spot_net" and "fishing_spot_fly" begin mapped to their presets. The empty resource stands for
    /// every one that is not mapped, and begins as "water-bait".
    void map_resource(std::string_view resource, std::string_view preset);

    /// An id in use is replaced. If the placement is refused, what was there stays.
    Outcome add(std::string_view id, const Placement& placement);
    /// Moves the play that has this id. The result says if there is none.
    Outcome move(std::string_view id, Vec3 position);
    /// Stops the play that has this id, and forgets the id. The result says if there is none.
    Outcome remove(std::string_view id, Stop how = Stop::Now);
    /// Stops all its plays at once, and forgets their ids.
    void clear();
    /// Routes an event to `add`, `move` or `remove`.
    Outcome handle(const RegistryEvent& event);

    /// For the calls that only `World` has. Null for an unknown id.
    [[nodiscard]] Play find(std::string_view id) const;
    /// Sorted by id. `World::inspect` has the budgets.
    [[nodiscard]] std::vector<Entry> inspect() const;

private:
    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier
