// Many moves in one call from the page. web/src/engine/move_queue.ts writes them.
#include <brazier/brazier.h>

#include <span>

#include "core/browser_import.h"

namespace {

struct QueuedMove {
    BrazierPlay play;
    BrazierVec3 position;
    BrazierQuat rotation;
    BrazierVec3 scale;
};

static_assert(sizeof(QueuedMove) == 48);

}  // namespace

/// Makes them in order, until one is refused or its play has ended. Returns how many came before that.
BRAZIER_TO_PAGE("brazier_move_all")
size_t brazier_move_all(BrazierWorld* world, const QueuedMove* moves, size_t count) {
    size_t made = 0;
    for (const QueuedMove& move : std::span(moves, count)) {
        if (brazier_world_move_scaled(world, move.play, move.position, &move.rotation, move.scale) != BRAZIER_OK) break;
        ++made;
    }
    return made;
}
