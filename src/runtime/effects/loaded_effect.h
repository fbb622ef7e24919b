#pragma once

#include "effect/user_functions.h"
#include "runtime/effects/emitter_table.h"
#include "runtime/memory/atlas.h"

namespace brazier {

/// An effect whose records are in the heap and whose images are in the atlas, for as long as this lives.
struct LoadedEffect {
    LoadedEffect(CompiledEffect effect, Heap& heap, Atlas& atlas, Budgets& budgets, const UserFunctions& functions);

    CompiledEffect compiled;
    std::vector<std::shared_ptr<const Atlas::Rect>> images;
    std::vector<LoadedStream> streams;
};

}  // namespace brazier
