// All that the runtime knows of a renderer: how much it can hold, and that it must agree before a store grows.
#pragma once

#include <bit>
#include <cstdint>

#include "core/interface.h"

namespace brazier {

/// What a renderer can hold. The defaults are what WebGPU's default limits allow.
struct Capacity {
    std::uint64_t buffer_bytes = 128U << 20U;  ///< In each store but the pool.
    std::uint32_t atlas_side = 8192;           ///< Pixels across one layer.
    std::uint32_t atlas_layers = 256;
    std::uint32_t target_side = 8192;  ///< Pixels across the largest picture that it can draw.
};

struct AtlasSize {
    static constexpr std::uint32_t kMinSide = 64;

    std::uint32_t width = kMinSide, height = kMinSide, layers = 1;

    /// Each is exactly half of the one before, so that a texel's place is the same in all.
    [[nodiscard]] std::uint32_t levels() const {
        return static_cast<std::uint32_t>(std::countr_zero(width | height)) + 1;
    }
    bool operator==(const AtlasSize&) const = default;
};

/// The runtime's buffers of 16-byte cells.
enum class Store : std::uint8_t {
    Heap,       ///< The records of effects, plays, materials, meshes, tweens and lights.
    Geometry,   ///< Vertices and indices.
    Instances,  ///< A record for each instance.
    Pool,       ///< The state of simulated particles. The runtime hands it out, but only the renderer holds it.
};

/// The memory that a renderer keeps for the runtime's stores. It is resized at once and not at the next frame, so
/// that a shortage fails the call that asked for too much, and not every frame after it.
class Backing : public Interface {
public:
    [[nodiscard]] virtual Capacity capacity() const = 0;
    /// What is left of the memory that it has been allowed. The device may have less.
    [[nodiscard]] virtual std::uint64_t spare_bytes() const { return ~std::uint64_t{0}; }

    // These keep the contents that still fit. They throw OverLimit or OutOfMemory, and nothing has then changed.
    virtual void resize(Store store, std::uint32_t cells) = 0;
    virtual void resize_atlas(const AtlasSize& size) = 0;
};

}  // namespace brazier
