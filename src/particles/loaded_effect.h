#pragma once

#include "gpu/atlas.h"
#include "particles/functions.h"
#include "particles/sources.h"

namespace brazier {

/// An effect whose records are in the heap and whose images are in the atlas, for as long as this lives.
struct LoadedEffect {
    LoadedEffect(CompiledEffect effect, gpu::Heap& heap, gpu::Atlas& atlas, Budgets& budgets,
                 const Functions& functions);

    CompiledEffect compiled;
    std::vector<std::shared_ptr<const gpu::Atlas::Rect>> images;
    std::vector<LoadedStream> streams;
};

}  // namespace brazier
