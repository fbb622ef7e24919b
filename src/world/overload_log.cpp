#include "world/overload_log.h"

#include <utility>

#include "core/text.h"

namespace brazier {

void OverloadLog::report(const Host& host, const Overload& overload, std::uint64_t lights) {
    if (!host.log) return;
    if (overload.sprite_scale > 1 && !std::exchange(told_of_resolution_, true))
        host.log("sprites cover so many pixels that they would stall the GPU, and are drawn at a lower resolution");
    if (overload.dropped > 0 && !std::exchange(told_of_dropping_, true))
        host.log(
            concat(overload.dropped,
                   " sprites or transparent triangles are left out of a view, since all of them would stall the GPU"));
    if (overload.skipped_births > 0 && !std::exchange(told_of_births_, true))
        host.log(
            concat(overload.skipped_births,
                   " short-lived particles and their children are left out, since all of them would stall the CPU"));
    if (overload.max_lights < lights && !std::exchange(told_of_lights_, true))
        host.log(concat("lit sprites or transparent scenery lie so deep that each of their pixels takes at most ",
                        overload.max_lights, " lights"));
}

}  // namespace brazier
