#include "render/webgpu/early_particles.h"

namespace brazier {
namespace {

/// With more, a few frames on the CPU would take as long as waiting for the pipelines.
constexpr std::uint64_t kMostOnTheCpu = 1U << 22U;

}  // namespace

void EarlyParticles::upload(const Atlas& atlas) {
    if (listed_) listed_->upload(atlas);
}

void EarlyParticles::prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) {
    if (stands_in_) listed_->prepare_effect(streams, heap);
}

void EarlyParticles::begin_frame() {
    if (stands_in_ && computed_->is_built()) {
        stands_in_ = false;
        latest_ = computed_.get();
        // A host that has taken a list counts on the revisions of its textures going on.
        if (!has_listed_) listed_.reset();
    }
    computed_->begin_frame();
    if (listed_) listed_->begin_frame();
}

void EarlyParticles::deliver_events(ParticleEvents& events) {
    if (stands_in_) listed_->deliver_events(events);
    computed_->deliver_events(events);
}

DrawList EarlyParticles::list(const ListView& view, const Frame& frame) {
    has_listed_ = true;
    return (listed_ ? listed_ : computed_)->list(view, frame);
}

ParticlePath& EarlyParticles::path_for(const Frame& frame) {
    const Workload& workload = frame.emitters.workload();
    const bool needs_more = workload.has(Work::GeneralKernel) || workload.has(Work::Multiplied);
    latest_ = (stands_in_ && needs_more && workload.total() <= kMostOnTheCpu ? listed_ : computed_).get();
    return *latest_;
}

}  // namespace brazier
