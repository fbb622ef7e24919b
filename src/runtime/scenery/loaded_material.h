#pragma once

#include "brazier/handle.hpp"
#include "brazier/material.hpp"
#include "runtime/memory/atlas.h"
#include "runtime/scenery/records.h"

namespace brazier {

/// What decides the draws that a surface is in.
struct MaterialTraits {
    bool opaque = false, blended = false;
    bool special = false;  ///< As InstanceFlag::Special.

    bool operator==(const MaterialTraits&) const = default;
};

/// A material whose records are in the heap, and whose images are in the atlas.
class LoadedMaterial {
public:
    /// `data` has been checked. Its flicker begins `now`.
    LoadedMaterial(const MaterialData& data, Heap& heap, Atlas& atlas, Ticks now);

    /// Keeps its address. If the atlas is full, it throws and stays as it was.
    void set(const MaterialData& data, Heap& heap, Atlas& atlas);

    [[nodiscard]] Address address() const { return block_.address(); }
    [[nodiscard]] const MaterialTraits& traits() const { return traits_; }

    Material handle;  ///< Null for a model's own.
    int part = -1;    ///< For a model's own, its number there.

private:
    struct Map {
        std::weak_ptr<const Image> image;  ///< So that setting other fields does not look at its texels again.
        std::shared_ptr<const Atlas::Entry> entry;
    };

    Block block_;
    std::array<Map, kMapKinds> maps_;
    MaterialTraits traits_;
    Ticks made_at_;
};

}  // namespace brazier
