#include "render/cpu/cpu_renderer.h"

#include "core/text.h"

namespace brazier::cpu {

void CpuRenderer::begin_frame() {
    commands_ = instances_ = 0;
    lists_.particles().begin_frame();
}

void CpuRenderer::draw(WGPUCommandEncoder /*encoder*/, const View& /*view*/, const Frame& /*frame*/) {
    fail(ErrorCode::BadArgument, "this world has no device to draw with; draw its `draw_list` instead");
}

DrawList CpuRenderer::list(const ListView& view, const Frame& frame) {
    const DrawList list = lists_.build(view, frame);
    commands_ += static_cast<std::uint32_t>(list.commands.size() + list.batches.size());
    instances_ += lists_.scenery().seen();
    return list;
}

Statistics CpuRenderer::statistics() const {
    const ParticleSystem::Tally tally = lists_.particles().tally();
    Statistics statistics;
    statistics.draw_calls = commands_;
    statistics.dropped = tally.overload.dropped + tally.overload.skipped_births;
    if (options_.measure) {
        statistics.particles = tally.living;
        statistics.particle_lights = tally.lights;
        statistics.instances_drawn = instances_;
    }
    return statistics;
}

}  // namespace brazier::cpu
