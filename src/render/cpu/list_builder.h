#pragma once

#include "render/cpu/particle_system.h"
#include "render/cpu/scenery_lister.h"

namespace brazier::cpu {

/// Gathers the parts of a draw list.
class ListBuilder {
public:
    /// `options` must outlive it.
    explicit ListBuilder(const RendererOptions& options) : particles_(options) {}

    /// Valid until the next call.
    DrawList build(const ListView& view, const Frame& frame);

    [[nodiscard]] ParticleSystem& particles() { return particles_; }
    [[nodiscard]] const ParticleSystem& particles() const { return particles_; }
    [[nodiscard]] const SceneryLister& scenery() const { return scenery_; }

private:
    ParticleSystem particles_;
    SceneryLister scenery_;
    std::vector<ListLight> lights_;
};

}  // namespace brazier::cpu
