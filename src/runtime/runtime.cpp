#include "runtime/runtime.h"

#include <algorithm>

namespace brazier {
namespace {

/// A heap counts as needing at least this, since cutting down a small one would only make the next plays allocate.
constexpr std::uint32_t kModestHeapCells = 1U << 15U;

}  // namespace

Runtime::Runtime(Backing& backing, const UserFunctions& functions, std::uint32_t particle_budget)
    : backing_(backing),
      heap_(backing, Store::Heap),
      geometry_(backing, Store::Geometry),
      atlas_(backing),
      pool_(backing),
      meshes_(heap_, geometry_),
      effects_({.heap = heap_, .pool = pool_, .atlas = atlas_}, functions, Budgets(particle_budget)),
      lights_(heap_) {}

void Runtime::advance(double seconds, const FindEvents& find_events) {
    Plays& plays = effects_.plays();
    ParticleEvents& events = effects_.events();
    events.inbox().begin_update();
    plays.cues().begin_update();
    clock_.advance(seconds);
    const Ticks end = clock_.now();
    const Ticks step = end - now_;
    pool_.advance();
    // Before the plays, so that one that is attached travels in this update to where its joint is at the end of it.
    if (scenery_) scenery_->instances().advance(end);
    if (attachments_) attachments_->update();
    std::uint32_t slices = 0;
    do {
        const bool sliced = plays.any_reports() && slices++ < events.max_slices();
        now_ = sliced ? std::min(now_ + events.longest_slice(), end) : end;
        plays.advance(now_, end);
        effects_.let_lives_grow();
        if (events.catch_up() && find_events && find_events(frame(false))) events.note_reported();
        plays.end_those_over();
    } while (now_ < end);
    shrink_after_peaks(step);
}

void Runtime::shrink_after_peaks(Ticks step) {
    if (scenery_) {
        Instances& instances = scenery_->instances();
        const std::size_t held = instances.records().cells().size() / kCells<InstanceCells>;
        if (instances_timer_.is_due(scenery_->room_needed(), held, step))
            instances.shrink(instances_timer_.size_to_keep());
    }
    if (geometry_timer_.is_due(geometry_.used(), geometry_.cells().size(), step))
        geometry_.trim(geometry_timer_.size_to_keep());
    const std::uint32_t needed = std::max(heap_.used() - effects_.plays().emitters().spare_cells(), kModestHeapCells);
    if (heap_timer_.is_due(needed, heap_.cells().size(), step)) {
        // A mesh or a material cannot move. If one holds the top up, trying again would gain nothing.
        if (heap_.top() != compacted_top_) compact_heap();
        heap_.trim(heap_timer_.size_to_keep());
    }
    tidy_pool(step);
}

void Runtime::compact_heap() {
    std::vector<Block*> blocks = {&lights_.block()};
    if (scenery_) scenery_->instances().batches().offer_blocks(blocks);
    effects_.compact_heap(std::move(blocks));
    compacted_top_ = heap_.top();
}

void Runtime::tidy_pool(Ticks step) {
    Plays& plays = effects_.plays();
    if (pool_timer_.is_due(pool_.used(), pool_.cells(), step) && pool_.cells() > Pool::kMinCells) {
        plays.compact_pool(pool_timer_.size_to_keep());
        pool_.shrink(pool_timer_.size_to_keep());
    } else if (plays.waits_for_memory() && pool_.used() < pool_.top() / 4 * 3) {
        plays.compact_pool(0);  // The gaps between blocks may be enough together.
    }
}

Frame Runtime::frame(bool with_scenery) {
    Frame frame{.now = now(),
                .reported_until = effects_.events().reported_until(),
                .wind = wind_,
                .thinning = governor_.thinning(),
                .heap = heap_,
                .geometry = geometry_,
                .atlas = atlas_,
                .emitters = effects_.plays().emitters(),
                .lights = lights_,
                .scenery = {}};
    if (!with_scenery || !scenery_) return frame;
    if (Instances& instances = scenery_->instances(); instances.size() > 0 || lights_.environment().sky.backdrop) {
        frame.scenery.emplace(SceneryFrame{.records = instances.records(),
                                           .plan = instances.batches().plan(),
                                           .bounds = instances.bounds(),
                                           .instances = instances});
    }
    return frame;
}

SceneryRuntime& Runtime::open_scenery(std::uint32_t capacity) {
    scenery_ = std::make_unique<SceneryRuntime>(
        SceneryRuntime::Stores{.backing = backing_, .heap = heap_, .atlas = atlas_, .meshes = meshes_}, capacity,
        now());
    return *scenery_;
}

void Runtime::close_scenery() {
    scenery_.reset();
    backing_.resize(Store::Instances, 0);
}

Attachments& Runtime::open_attachments() {
    if (!attachments_) attachments_ = std::make_unique<Attachments>(scenery_->instances(), effects_.plays());
    return *attachments_;
}

void Runtime::clear_scenery() {
    scenery_->instances().clear();
    lights_.clear();
}

void Runtime::shrink() {
    atlas_.shrink();
    geometry_.trim();
    heap_.trim();
}

void Runtime::restore() {
    heap_.restore();
    geometry_.restore();
    atlas_.restore();
    pool_.restore();
    if (scenery_) scenery_->instances().records().restore();
}

}  // namespace brazier
