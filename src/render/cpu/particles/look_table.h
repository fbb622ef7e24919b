#pragma once

#include "render/cpu/programs/list_layout.h"
#include "runtime/effects/emitter_instance.h"

namespace brazier::cpu {

/// The looks and meshes that a draw list's records name. It changes only when a stream first plays.
class LookTable {
public:
    LookTable() : cells_(backing_, Store::Heap) {}

    /// The look is at the block's address, for as long as that is kept. Throws OverLimit.
    [[nodiscard]] Block add(const LoadedStream& loaded, const CellBuffer& heap);

    [[nodiscard]] std::span<const Cell> cells() const { return cells_.cells(); }
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    struct HostMemory final : Backing {
        [[nodiscard]] Capacity capacity() const override { return {}; }
        void resize(Store /*store*/, std::uint32_t /*cells*/) override {}
        void resize_atlas(const AtlasSize& /*size*/) override {}
    };

    HostMemory backing_;
    Heap cells_;
    std::uint64_t revision_ = 0;
};

/// The shape of a stream's records.
RecordShape shape_of(const Stream& stream);
/// Of one of its records.
std::uint32_t vertices_of(const Stream& stream);

}  // namespace brazier::cpu
