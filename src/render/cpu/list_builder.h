#pragma once

#include "render/cpu/list_textures.h"
#include "render/cpu/particle_system.h"
#include "render/cpu/scenery_lister.h"
#include "render/cpu/view_uniforms.h"

namespace brazier::cpu {

/// Gathers the parts of a draw list.
class ListBuilder {
public:
    /// `options` must outlive it.
    explicit ListBuilder(const RendererOptions& options) : particles_(options) {}

    /// Valid until the next call.
    DrawList build(const ListView& given, const Frame& frame);
    /// Filters new images now, so that the next list need not.
    void prepare(const Atlas& atlas) { textures_.prepare(atlas); }

    [[nodiscard]] ParticleSystem& particles() { return particles_; }
    [[nodiscard]] const ParticleSystem& particles() const { return particles_; }
    [[nodiscard]] const SceneryLister& scenery() const { return scenery_; }

private:
    ParticleSystem particles_;
    SceneryLister scenery_;
    std::vector<ListLight> lights_;
    std::vector<ListSpotLight> spot_lights_;
    ListTextures textures_;
    ViewUniforms uniforms_;
};

}  // namespace brazier::cpu
