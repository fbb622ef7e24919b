#pragma once

#include "brazier/lighting.hpp"
#include "core/slot_map.h"
#include "gpu/heap.h"
#include "lighting/records.h"

namespace brazier {

/// The table of point lights in the heap. Arguments have been checked, and ids are live.
class Lights {
public:
    explicit Lights(gpu::Heap& heap) : heap_(heap) {}

    std::uint64_t add(const LightData& data, Ticks now);
    void set(std::uint64_t id, const LightData& data);
    void move(std::uint64_t id, vec3 position);
    void remove(std::uint64_t id);

    [[nodiscard]] bool contains(std::uint64_t id) const { return made_at_.find(id) != nullptr; }
    [[nodiscard]] std::uint32_t size() const { return made_at_.size(); }
    [[nodiscard]] gpu::Address table() const { return table_.address(); }
    /// Records in the table, free ones included.
    [[nodiscard]] std::uint32_t slots() const { return made_at_.slots(); }

private:
    [[nodiscard]] gpu::Address address(std::uint64_t id) const;

    gpu::Heap& heap_;
    SlotMap<Ticks> made_at_;
    gpu::Block table_;
};

}  // namespace brazier
