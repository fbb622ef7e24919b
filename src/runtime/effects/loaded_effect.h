#pragma once

#include "effect/user_functions.h"
#include "runtime/effects/emitter_table.h"
#include "runtime/memory/atlas.h"

namespace brazier {

/// An effect whose records are in the heap and whose images are in the atlas, for as long as this lives.
struct LoadedEffect {
    LoadedEffect(CompiledEffect effect, Heap& heap, Atlas& atlas, Budgets& budgets, const UserFunctions& functions);
    /// `usual` again, for a wider envelope. It shares that one's images. Throws FieldError.
    LoadedEffect(const LoadedEffect& usual, const Envelope& envelope, Heap& heap);

    CompiledEffect compiled;
    std::vector<std::shared_ptr<const Atlas::Entry>> images;
    std::vector<LoadedStream> streams;
    /// For plays whose parameters are beyond its envelope.
    std::vector<std::unique_ptr<LoadedEffect>> wider;
};

}  // namespace brazier
