#include "render/cpu/particle_system.h"

namespace brazier::cpu {
struct ParticleSystem::Impl {
    LookTable looks;
};
ParticleSystem::ParticleSystem(const RendererOptions&) : impl_(std::make_unique<Impl>()) {}
ParticleSystem::~ParticleSystem() = default;
void ParticleSystem::begin_frame() {}
void ParticleSystem::find_events(const Frame&) {}
void ParticleSystem::deliver_events(ParticleEvents& events) { events.note_pending({}); }
std::vector<Particle> ParticleSystem::read_particles(const Frame&) { return {}; }
DrawList ParticleSystem::list(const ListView&, const Frame&) { return {}; }
void ParticleSystem::list_lights(const Frame&, std::vector<ListLight>&) {}
const LookTable& ParticleSystem::looks() const { return impl_->looks; }
ParticleSystem::Tally ParticleSystem::tally() const { return {}; }
}  // namespace brazier::cpu
