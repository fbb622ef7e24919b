#pragma once

#include "render/webgpu/stores/atlas_texture.h"
#include "render/webgpu/stores/mirror_buffer.h"
#include "render/webgpu/stores/overload_tally.h"
#include "render/webgpu/stores/pool_buffer.h"

namespace brazier {

/// The GPU's side of each of the runtime's stores, from which every pass draws, and the tally that passes add to.
struct GpuStores {
    explicit GpuStores(gpu::Device& device)
        : scatter(device),
          heap(device, scatter, Store::Heap, gpu::Usage::Storage),
          geometry(device, scatter, Store::Geometry, gpu::Usage::Index),
          atlas(device),
          pool(device),
          overload(device) {}

    ScatterKernel scatter;
    MirrorBuffer heap, geometry;
    std::unique_ptr<MirrorBuffer> instances;  ///< Null until there is scenery.
    AtlasTexture atlas;
    PoolBuffer pool;
    OverloadTally overload;
};

}  // namespace brazier
