#pragma once

#include "brazier/lighting.hpp"
#include "core/slot_map.h"
#include "runtime/lights/records.h"
#include "runtime/memory/heap.h"

namespace brazier {

/// The cone of a point light.
inline constexpr ConeRecord kAllRound{.plane = {0, 0, 0, 1}};

/// A row of the table of lights.
struct StoredLight {
    LightRecord light;
    FlickerRecord flicker;
    ConeRecord cone;
};

/// The sun, sky and fog, and the table of lights in the heap. Arguments have been checked, and ids are live.
class LightRuntime {
public:
    explicit LightRuntime(Heap& heap) : heap_(heap) { set_environment({}); }

    std::uint64_t add(const LightData& data, Ticks now);
    void set(std::uint64_t id, const LightData& data);
    void move(std::uint64_t id, vec3 position);
    void remove(std::uint64_t id);
    void clear();
    void set_environment(const Environment& environment);

    [[nodiscard]] bool contains(std::uint64_t id) const { return made_at_.find(id) != nullptr; }
    [[nodiscard]] std::uint32_t size() const { return made_at_.size(); }
    [[nodiscard]] Address table() const { return table_.address(); }
    /// The table's own, for the heap to move.
    [[nodiscard]] Block& block() { return table_; }
    /// Records in the table, free ones included.
    [[nodiscard]] std::uint32_t slots() const { return made_at_.slots(); }
    [[nodiscard]] const Environment& environment() const { return environment_; }
    /// The environment as shaders read it.
    [[nodiscard]] const EnvironmentUniform& uniform() const { return uniform_; }
    /// Changes with each `set_environment`. It is never zero.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    [[nodiscard]] Address address(std::uint64_t id) const;

    Heap& heap_;
    SlotMap<Ticks> made_at_;
    Block table_;
    Environment environment_;
    EnvironmentUniform uniform_;
    std::uint64_t revision_ = 0;
};

}  // namespace brazier
