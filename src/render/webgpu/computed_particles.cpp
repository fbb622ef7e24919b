#include "render/webgpu/computed_particles.h"

#include "render/cpu/presence.h"

namespace brazier {

void ComputedParticles::begin_frame() {
    renderer_.begin_frame();
    if (lists_) lists_->particles().begin_frame();
}

DrawList ComputedParticles::list(const ListView& view, const Frame& frame) {
    cpu::require_presence();
    if (!lists_) lists_ = std::make_shared<cpu::ListBuilder>(options_);
    return lists_->build(view, frame);
}

void ComputedParticles::find_events(const Frame& frame) {
    context_.stores.heap.upload(frame.heap);
    gpu::Encoder encoder(context_.device);
    renderer_.step(encoder, frame, Stepping::PlaysThatReport);
    events_.submit(encoder);
}

void ComputedParticles::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                               const ParticleViewSettings& settings) {
    if (profiler_ != nullptr) {
        profiler_->watch(GpuProfiler::kParticles, renderer_.plan(), kLivingWord);
        profiler_->watch(GpuProfiler::kParticleLights, renderer_.plan(), kLightsWord);
    }
    renderer_.record(encoder, view, frame, settings);
}

void ComputedParticles::amend(Statistics& statistics) const {
    if (profiler_ == nullptr) return;
    statistics.particles = profiler_->reading().tallies[GpuProfiler::kParticles];
    statistics.particle_lights = profiler_->reading().tallies[GpuProfiler::kParticleLights];
}

std::vector<Particle> ComputedParticles::read_particles(const Frame& frame,
                                                        std::optional<std::uint32_t> first_emitter) {
    context_.stores.heap.upload(frame.heap);
    std::vector<Particle> particles;
    for (const DumpData& found : renderer_.dump(frame)) {
        const EmitterInstance& emitter = frame.emitters[found.emitter];
        if (first_emitter &&
            (*first_emitter == EmitterInstance::kNone || frame.emitters[*first_emitter].play != emitter.play))
            continue;
        particles.push_back({.play = {emitter.play},
                             .emitter = emitter.loaded->stream->emitter,
                             .id = found.key,
                             .position = to_public(found.position),
                             .size = to_public(found.size),
                             .size_in_pixels = has(emitter.loaded->stream->record, StreamFlag::PixelSize),
                             .color = to_color(found.color),
                             .rotation = found.rotation * 360,
                             .frame = found.frame,
                             .age = found.age,
                             .life = found.life});
    }
    return particles;
}

}  // namespace brazier
