#include "runtime/effects/particle_events.h"

#include <algorithm>

namespace brazier {
namespace {

/// One update steps so many particles through one slice each, or fewer through more. That is about 2^28 steps.
constexpr std::uint64_t kMaxSlicedParticles = 1U << 22U;
constexpr std::uint64_t kMinSlices = 4, kMaxSlices = 256;

}  // namespace

Ticks ParticleEvents::longest_slice() const {
    return static_cast<Ticks>(static_cast<double>(kReportGrace - kStepMargin) / plays_.fastest_reporter());
}

std::uint32_t ParticleEvents::max_slices() const {
    const std::uint64_t particles = std::max<std::uint64_t>(plays_.emitters().workload()[Work::Reporting], 1);
    return static_cast<std::uint32_t>(std::clamp(kMaxSlicedParticles / particles, kMinSlices, kMaxSlices));
}

bool ParticleEvents::catch_up() {
    const Ticks now = plays_.now();
    if (!plays_.emitters().workload().has(Work::Reporting)) {
        reported_until_ = now;
    } else if (now - reported_until_ > longest_slice()) {
        inbox_.count_dropped(std::llround(std::clamp(plays_.estimate_events(reported_until_), 0.0, 0x1p32)));
        reported_until_ = counted_until_ = now;
    }
    return reported_until_ < now;
}

void ParticleEvents::note_reported() {
    pending_since_ = pending_since_.value_or(reported_until_);
    reported_until_ = plays_.now();
}

void ParticleEvents::note_lost() {
    reported_until_ = std::max(pending_since_.value_or(reported_until_), counted_until_);
    pending_since_.reset();
}

}  // namespace brazier
