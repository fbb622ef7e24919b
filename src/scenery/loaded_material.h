#pragma once

#include "brazier/handle.hpp"
#include "brazier/material.hpp"
#include "gpu/atlas.h"
#include "scenery/records.h"

namespace brazier {

/// What decides the draws that a surface is in.
struct Traits {
    bool opaque = false, blended = false;
    bool special = false;  ///< As InstanceFlag::Special.

    bool operator==(const Traits&) const = default;
};

/// A material whose records are in the heap, and whose images are in the atlas.
class LoadedMaterial {
public:
    /// `data` has been checked. Its flicker begins `now`.
    LoadedMaterial(const MaterialData& data, gpu::Heap& heap, gpu::Atlas& atlas, Ticks now);

    /// Keeps its address. If the atlas is full, it throws and stays as it was.
    void set(const MaterialData& data, gpu::Heap& heap, gpu::Atlas& atlas);

    [[nodiscard]] gpu::Address address() const { return block_.address(); }
    [[nodiscard]] const Traits& traits() const { return traits_; }

    Material handle;  ///< Null for a model's own.

private:
    struct Map {
        std::weak_ptr<const Image> image;  ///< So that setting other fields does not look at its texels again.
        std::shared_ptr<const gpu::Atlas::Rect> rect;
    };

    gpu::Block block_;
    std::array<Map, kMapKinds> maps_;
    Traits traits_;
    Ticks made_at_;
};

}  // namespace brazier
