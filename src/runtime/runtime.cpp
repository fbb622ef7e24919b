#include "runtime/runtime.h"

#include <algorithm>

namespace brazier {

Runtime::Runtime(Backing& backing, const UserFunctions& functions, std::uint32_t particle_budget)
    : backing_(backing),
      heap_(backing, Store::Heap),
      geometry_(backing, Store::Geometry),
      atlas_(backing),
      pool_(backing),
      meshes_(heap_, geometry_),
      effects_({.heap = heap_, .pool = pool_, .atlas = atlas_}, functions,
               Budgets(particle_budget, backing.capacity().blended_particles)),
      lights_(heap_) {}

void Runtime::advance(double seconds, const FindEvents& find_events) {
    Plays& plays = effects_.plays();
    ParticleEvents& events = effects_.events();
    events.inbox().begin_update();
    clock_.advance(seconds);
    const Ticks end = clock_.now();
    std::uint32_t slices = 0;
    do {
        const bool sliced = plays.any_reports() && slices++ < events.max_slices();
        now_ = sliced ? std::min(now_ + events.longest_slice(), end) : end;
        plays.advance(now_, end);
        if (events.catch_up() && find_events && find_events(frame(false))) events.note_reported();
        plays.end_those_over();
    } while (now_ < end);
    if (scenery_) scenery_->instances().advance(end);
}

Frame Runtime::frame(bool with_scenery) {
    Frame frame{.now = now(),
                .reported_until = effects_.events().reported_until(),
                .wind = wind_,
                .heap = heap_,
                .geometry = geometry_,
                .atlas = atlas_,
                .pool = pool_,
                .emitters = effects_.plays().emitters(),
                .lights = lights_,
                .scenery = {}};
    if (!with_scenery || !scenery_) return frame;
    if (Instances& instances = scenery_->instances(); instances.size() > 0 || lights_.environment().sky.backdrop) {
        frame.scenery.emplace(SceneryFrame{
            .records = instances.records(), .plan = instances.batches().plan(), .bounds = instances.bounds()});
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

void Runtime::clear_scenery() {
    scenery_->instances().clear();
    lights_.clear();
}

void Runtime::shrink() {
    atlas_.shrink();
    geometry_.shrink();
    heap_.shrink();
}

void Runtime::restore() {
    heap_.restore();
    geometry_.restore();
    atlas_.restore();
    pool_.restore();
    if (scenery_) scenery_->instances().records().restore();
}

}  // namespace brazier
