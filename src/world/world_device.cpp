// How a world outlives its device. The CPU mirrors all that the GPU cannot work out again, so the rest is only remade.
#include "core/text.h"
#include "world/scenery_impl.h"

namespace brazier {

Destination World::Impl::destination() const {
    return {host, device.limits().texture_size, Instances::max_on(device.limits())};
}

void World::Impl::make_passes() {
    reports = std::make_unique<Reports>(device);
    renderer = std::make_unique<ParticleRenderer>(device,
                                                  ParticleRenderer::Stores{.heap = heap,
                                                                           .atlas = atlas,
                                                                           .lighting = lighting,
                                                                           .functions = functions,
                                                                           .pool = pool,
                                                                           .reports = *reports},
                                                  target, strengths, clock.now());
    if (measures) meter = std::make_unique<Meter>(device);
}

void World::Impl::rebuild() {
    scatterer.rebuild();
    heap.rebuild();
    geometry.rebuild();
    atlas.rebuild();
    lighting.rebuild();
    pool.rebuild();
    make_passes();
    if (scenery) scenery->impl_->rebuild();
    if (rebuild_stage) rebuild_stage();
    device.backend().build_pipelines(pipelines_needed);
}

void World::Impl::shrink() {
    atlas.shrink();
    geometry.shrink();
    heap.shrink();
}

void World::Impl::give_back_memory() {
    if (device.has_run_short()) shrink();
}

void World::Impl::drop_device() {
    device.detach(device.limits());
    shrink();
    rebuild();
}

void World::Impl::use_device(WGPUDevice host_device, std::string_view adapter) {
    const gpu::Limits earlier = device.limits();
    device.attach(host_device);
    strengths = gpu::strengths_of(adapter);
    try {
        rebuild();
    } catch (...) {
        device.detach(earlier);  // The new one's may be what refused the world.
        drop_device();
        throw;
    }
}

bool World::device_lost() const { return !impl_->device.probe(); }

void World::replace_device(WGPUDevice device, std::string_view adapter) {
    gpu::check_device(device);
    // In a browser the device is always the page's, and is passed as null.
    if (impl_->rebuild_stage && device != nullptr) fail(ErrorCode::BadArgument, "a stage replaces its own device");
    impl_->drop_device();
    impl_->use_device(device, adapter);
}

}  // namespace brazier
