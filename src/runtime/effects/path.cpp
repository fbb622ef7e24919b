#include "runtime/effects/path.h"

#include "core/flags.h"

namespace brazier {

void Path::Reach::include(const Reach& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
    scale = std::max(scale, other.scale);
    stretched = stretched || other.stretched;
}

void Path::travel(Heap& heap, const Pose& from, Ticks start, const Pose& to, Ticks end, Ticks longest_life) {
    if (!keys_.reserve(heap)) return;  // Its particles then go along with it, which is better than a failed frame.
    if (keys_.empty() || start - recent_since_ > longest_life) {
        older_ = keys_.empty() ? Reach(from) : recent_;
        recent_ = Reach(from);
        recent_since_ = start;
    }
    recent_.include(Reach(to));

    keys_.forget(heap, start - longest_life);
    if (keys_.empty() || keys_.time(heap, keys_.size() - 1) < start) add(heap, from, start, false);
    add(heap, to, end, end == start);
}

void Path::add(Heap& heap, const Pose& pose, Ticks time, bool jumped) {
    const auto keep_jumps = [&heap](Address /*before*/, Address dropped, Address after) {
        auto key = heap.read<PathKey>(after);
        key.jumped |= heap.read<PathKey>(dropped).jumped;
        heap.write(after, key);
    };
    // Nothing is born between two jumps at one instant, so only the last of them matters.
    const bool supersedes = jumped && keys_.size() >= 2 && keys_.time(heap, keys_.size() - 2) == time;
    const PathKey key{.time = time,
                      .jumped = jumped ? 1U : 0U,
                      .stretched = pose.stretched() ? 1U : 0U,
                      .position = pose.position,
                      .scale = pose.size(),
                      .rotation = pose.rotation,
                      .axis_scale = pose.scale};
    heap.write(supersedes ? keys_.last() : keys_.append(heap, keep_jumps), key);
}

void Path::describe(PlayRecord& record) const {
    if (keys_.empty()) return;
    Reach reach = recent_;
    reach.include(older_);
    record.path = keys_.cell();
    record.path_min = reach.min;
    record.path_max = reach.max;
    record.path_scale = reach.scale;
    record.flags |= flag_if(reach.stretched, PlayFlag::StretchedPath);
}

}  // namespace brazier
