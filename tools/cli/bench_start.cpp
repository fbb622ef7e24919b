// How long the first picture takes, and what loading and playing each built-in straight after does to a frame.
#include <webgpu.h>

#include <algorithm>
#include <iostream>
#include <thread>

#include "bench_cases.h"
#include "report.h"

namespace cli {
namespace {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

/// A game's own device. A stage would hide where making one ends and Brazier's start begins.
struct Host {
    Owned<WGPUInstance> instance{wgpuCreateInstance(nullptr), wgpuInstanceRelease};
    Owned<WGPUAdapter> adapter{nullptr, wgpuAdapterRelease};
    Owned<WGPUDevice> device{nullptr, wgpuDeviceRelease};
    brazier::AdapterInfo info;

    Host() {
        // wgpu-native calls back before a request returns.
        const auto receive = []<class Handle>(auto, Handle handle, WGPUStringView, void* into, void*) {
            static_cast<Owned<Handle>*>(into)->reset(handle);
        };
        WGPURequestAdapterOptions options{};
        options.powerPreference = WGPUPowerPreference_HighPerformance;
        wgpuInstanceRequestAdapter(instance.get(), &options,
                                   {nullptr, WGPUCallbackMode_AllowSpontaneous, receive, &adapter, nullptr});
        if (adapter)
            wgpuAdapterRequestDevice(adapter.get(), nullptr,
                                     {nullptr, WGPUCallbackMode_AllowSpontaneous, receive, &device, nullptr});
        if (!device) throw brazier::Error(brazier::ErrorCode::NoGpu, "no GPU was found");
        WGPUAdapterInfo about{};
        wgpuAdapterGetInfo(adapter.get(), &about);
        info = {.name = {about.device.data, about.device.length}, .software = about.adapterType == WGPUAdapterType_CPU};
        wgpuAdapterInfoFreeMembers(about);
    }

    [[nodiscard]] Owned<WGPUTextureView> target(Size size) const {
        WGPUTextureDescriptor desc{};
        desc.usage = WGPUTextureUsage_RenderAttachment;
        desc.size = {.width = size[0], .height = size[1], .depthOrArrayLayers = 1};
        desc.format = WGPUTextureFormat_RGBA16Float;
        desc.mipLevelCount = desc.sampleCount = 1;
        const Owned<WGPUTexture> texture(wgpuDeviceCreateTexture(device.get(), &desc), wgpuTextureRelease);
        return {wgpuTextureCreateView(texture.get(), nullptr), wgpuTextureViewRelease};
    }

    void draw(brazier::World& world, const brazier::View& view) const {
        const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(device.get(), nullptr),
                                                wgpuCommandEncoderRelease);
        world.draw(encoder.get(), view);
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder.get(), nullptr);
        wgpuQueueSubmit(Owned<WGPUQueue>(wgpuDeviceGetQueue(device.get()), wgpuQueueRelease).get(), 1, &commands);
        wgpuCommandBufferRelease(commands);
    }
};

/// Absent if the CPU back end is to be timed.
std::optional<Host> host_for(brazier::Backend backend) {
    try {
        if (backend != brazier::Backend::Cpu) return Host();
    } catch (const brazier::Error&) {
        if (backend != brazier::Backend::Auto) throw;
    }
    return std::nullopt;
}

}  // namespace

void bench_start(const BenchArgs& args) {
    const std::optional<Host> host = host_for(args.engine.backend);
    const brazier::AdapterInfo adapter = host ? host->info : brazier::AdapterInfo{.name = "the CPU"};
    const Stopwatch whole;
    const auto target = host ? host->target(args.size) : Owned<WGPUTextureView>(nullptr, wgpuTextureViewRelease);
    brazier::World world = host ? brazier::World(host->device.get(), {.adapter = adapter.name})
                                : brazier::World({.cpu = {.threads = args.engine.threads}});
    const brazier::Viewpoint viewpoint{.position = {.x = 0, .y = 3, .z = 12}, .target = {.x = 0, .y = 1, .z = 0}};
    const brazier::View view{
        .camera = viewpoint.camera(static_cast<float>(args.size[0]) / static_cast<float>(args.size[1]), false),
        .viewport = {.width = args.size[0], .height = args.size[1]},
        .color = target.get(),
        .options = {.raster = args.raster}};
    const auto frame = [&](const auto& first) {
        const Stopwatch watch;
        first();
        world.update(kFrameSeconds);
        if (host) {
            host->draw(world, view);
        } else {
            static_cast<void>(world.draw_list({.camera = view.camera, .viewport = view.viewport}));
        }
        world.wait();
        return watch.milliseconds();
    };
    frame([&] { world.play(world.load("fire")); });
    const double first_frame_ms = whole.milliseconds();

    // Each built-in is loaded and played at once, and they all go on until every pipeline is built and in use.
    double slowest_load = 0;
    double slowest_frame = 0;
    std::uint32_t pipelines = 0;
    const auto note_frame = [&](double& slowest, const auto& first) {
        slowest = std::max(slowest, frame(first));
        pipelines += world.statistics().pipelines_created;
    };
    for (const std::string& name : brazier::builtin_effects()) {
        brazier::Effect effect;
        note_frame(slowest_load, [&] { effect = world.load(name); });
        note_frame(slowest_frame, [&] { world.play(effect, {.keep = true}); });
    }
    while (world.statistics().is_compiling) {
        note_frame(slowest_frame, [] {});
        std::this_thread::sleep_for(std::chrono::duration<double>(kFrameSeconds));
    }
    const double all_built_ms = whole.milliseconds();
    for (const std::string& name : brazier::builtin_effects())
        note_frame(slowest_frame, [&] { world.play(world.load(name)); });

    announce(adapter);
    if (!args.json) {
        std::cout << "start on " << adapter.name << ": " << first_frame_ms << " ms to the first frame, " << all_built_ms
                  << " ms until every pipeline is built; at most " << slowest_load
                  << " ms for a frame with a load, and " << slowest_frame << " ms for any other\n";
        return;
    }
    JsonLine line;
    line.add("case", "start")
        .add("adapter", adapter.name)
        .add("backend", name_of(world.backend()))
        .add("frame_ms", first_frame_ms);
    line.add("all_built_ms", all_built_ms).add("load_frame_ms", slowest_load).add("play_frame_ms", slowest_frame);
    line.add("pipelines_created", pipelines).add("gpu_bytes", world.statistics().gpu_bytes);
    std::cout << line.text() << std::flush;
}

}  // namespace cli
