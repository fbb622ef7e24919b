#include "gpu/connection.h"

#include <wgpu.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <utility>

#include "core/text.h"
#include "gpu/backend.h"
#include "gpu/native/convert.h"

namespace brazier::gpu {
namespace {

/// What a request hands to its callback, which wgpu-native calls before the request returns.
template <class Handle>
struct Answer {
    Handle handle = nullptr;
    std::string message;

    template <class Status>
    static void receive(Status /*status*/, Handle handle, WGPUStringView message, void* answer, void* /*unused*/) {
        *static_cast<Answer*>(answer) = {.handle = handle, .message = std::string(view_of(message))};
    }
};

WGPUInstance create_instance() {
    WGPUInstanceExtras extras{};
    extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
    extras.backends = WGPUInstanceBackend_Primary;
    // Naming any flag drops the default one that checks each indirect call in a compute pass of its own.
    extras.flags = WGPUInstanceFlag_DiscardHalLabels;
    WGPUInstanceDescriptor desc{};
    desc.nextInChain = &extras.chain;
    return wgpuCreateInstance(&desc);
}

WGPUSurface create_surface(WGPUInstance instance, const NativeWindow& window) {
    const auto create = [instance](const auto& source) {
        const WGPUSurfaceDescriptor desc{.nextInChain = &source.chain, .label = {}};
        return wgpuInstanceCreateSurface(instance, &desc);
    };
    const auto chain = [](WGPUSType type) { return WGPUChainedStruct{.next = nullptr, .sType = type}; };
    void* pointer = reinterpret_cast<void*>(window.window);  // NOLINT(performance-no-int-to-ptr)
    switch (window.system) {
        case NativeWindow::System::X11:
            return create(WGPUSurfaceSourceXlibWindow{
                .chain = chain(WGPUSType_SurfaceSourceXlibWindow), .display = window.display, .window = window.window});
        case NativeWindow::System::Wayland:
            return create(WGPUSurfaceSourceWaylandSurface{
                .chain = chain(WGPUSType_SurfaceSourceWaylandSurface), .display = window.display, .surface = pointer});
        case NativeWindow::System::Win32:
            return create(WGPUSurfaceSourceWindowsHWND{
                .chain = chain(WGPUSType_SurfaceSourceWindowsHWND), .hinstance = window.display, .hwnd = pointer});
        case NativeWindow::System::Metal:
            return create(
                WGPUSurfaceSourceMetalLayer{.chain = chain(WGPUSType_SurfaceSourceMetalLayer), .layer = pointer});
        case NativeWindow::System::NoWindow: break;
    }
    return nullptr;
}

WGPUAdapter request_adapter(WGPUInstance instance, WGPUSurface surface) {
    WGPURequestAdapterOptions options{};
    options.featureLevel = WGPUFeatureLevel_Core;
    options.powerPreference = WGPUPowerPreference_HighPerformance;
    options.compatibleSurface = surface;
    Answer<WGPUAdapter> answer;
    wgpuInstanceRequestAdapter(instance, &options,
                               {.nextInChain = nullptr,
                                .mode = WGPUCallbackMode_AllowSpontaneous,
                                .callback = Answer<WGPUAdapter>::receive,
                                .userdata1 = &answer,
                                .userdata2 = nullptr});
    if (answer.handle == nullptr) {
        fail(ErrorCode::NoGpu,
             "no GPU was found; install a Vulkan, Metal or Direct3D 12 driver, or Mesa's lavapipe to draw on the CPU");
    }
    return answer.handle;
}

AdapterInfo describe(WGPUAdapter adapter) {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(adapter, &info);
    AdapterInfo result{.name = std::string(view_of(info.device)), .software = info.adapterType == WGPUAdapterType_CPU};
    wgpuAdapterInfoFreeMembers(info);
    return result;
}

WGPULimits required_limits(WGPUAdapter adapter, bool portable) {
    WGPULimits best{};
    wgpuAdapterGetLimits(adapter, &best);
    WGPULimits limits{};
    std::memset(&limits, 0xff, sizeof limits);  // All ones is "undefined" for every limit.
    limits.nextInChain = nullptr;
    // Left undefined, wgpu-native would grant the adapter's own texture size.
    limits.maxTextureDimension2D = portable ? 8192 : best.maxTextureDimension2D;
    limits.maxStorageBufferBindingSize = portable ? 128U << 20U : best.maxStorageBufferBindingSize;
    limits.maxBufferSize = portable ? 256U << 20U : best.maxBufferSize;
    return limits;
}

ColorFormat pick_window_format(WGPUSurface surface, WGPUAdapter adapter) {
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(surface, adapter, &capabilities);
    const std::vector<WGPUTextureFormat> offered(capabilities.formats, capabilities.formats + capabilities.formatCount);
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    for (const ColorFormat format : {ColorFormat::Bgra8Unorm, ColorFormat::Rgba8Unorm, ColorFormat::Rgb10A2Unorm}) {
        if (std::ranges::find(offered, native(to_format(format))) != offered.end()) return format;
    }
    fail(ErrorCode::NoGpu, "the GPU offers no 8-bit or 10-bit format for this window");
}

}  // namespace

struct Connection::State {
    std::mutex error_mutex;  ///< The threads that build pipelines may report one.
    std::optional<Complaint> error;
    AdapterInfo info;
    std::optional<ColorFormat> window_format;
    std::array<std::uint32_t, 2> window_size{};

    Owned<WGPUInstance> instance{nullptr, wgpuInstanceRelease};
    Owned<WGPUAdapter> adapter{nullptr, wgpuAdapterRelease};
    Owned<WGPUDevice> device{nullptr, wgpuDeviceRelease};
    Owned<WGPUSurface> surface{nullptr, wgpuSurfaceRelease};
    Owned<WGPUTexture> image{nullptr, wgpuTextureRelease};
    Owned<WGPUTextureView> image_view{nullptr, wgpuTextureViewRelease};
};

Connection::Connection(const NativeWindow& window, bool portable, bool timestamps) : state_(std::make_unique<State>()) {
    State& state = *state_;
    if (window.system != NativeWindow::System::NoWindow && window.window == 0)
        fail(ErrorCode::BadArgument, "the window's handle is null");
    state.instance.reset(create_instance());
    // Without a driver, making a surface would abort; so look for an adapter first.
    state.adapter.reset(request_adapter(state.instance.get(), nullptr));
    state.surface.reset(create_surface(state.instance.get(), window));
    if (state.surface) {
        state.adapter.reset(request_adapter(state.instance.get(), state.surface.get()));
        state.window_format = pick_window_format(state.surface.get(), state.adapter.get());
    }
    state.info = describe(state.adapter.get());

    const WGPUFeatureName timestamp_query = WGPUFeatureName_TimestampQuery;
    const WGPULimits limits = required_limits(state.adapter.get(), portable);
    WGPUDeviceDescriptor desc{};
    desc.requiredFeatures = &timestamp_query;
    desc.requiredFeatureCount = timestamps && wgpuAdapterHasFeature(state.adapter.get(), timestamp_query) != 0 ? 1 : 0;
    desc.requiredLimits = &limits;
    desc.uncapturedErrorCallbackInfo.userdata1 = &state;
    desc.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message,
                                                   void* first, void*) {
        State& owner = *static_cast<State*>(first);
        const std::scoped_lock lock(owner.error_mutex);
        if (!owner.error) owner.error.emplace(type, message);
    };
    // The back end finds a loss for itself. With no callback, wgpu-native would abort.
    desc.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void*, void*) {};
    Answer<WGPUDevice> answer;
    wgpuAdapterRequestDevice(state.adapter.get(), &desc,
                             {.nextInChain = nullptr,
                              .mode = WGPUCallbackMode_AllowSpontaneous,
                              .callback = Answer<WGPUDevice>::receive,
                              .userdata1 = &answer,
                              .userdata2 = nullptr});
    if (answer.handle == nullptr) fail(ErrorCode::NoGpu, state.info.name, " cannot be used: ", answer.message);
    state.device.reset(answer.handle);
}

Connection::~Connection() { wgpuDevicePoll(device(), 1, nullptr); }

WGPUDevice Connection::device() const { return state_->device.get(); }

const AdapterInfo& Connection::adapter() const { return state_->info; }

bool Connection::compiles_slowly() const {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(state_->adapter.get(), &info);
    wgpuAdapterInfoFreeMembers(info);
    return info.backendType == WGPUBackendType_D3D12;
}

void Connection::check() {
    const std::scoped_lock lock(state_->error_mutex);
    if (const auto error = std::exchange(state_->error, std::nullopt))
        fail(error->code, "WebGPU reported: ", error->message);
}

std::optional<ColorFormat> Connection::window_format() const { return state_->window_format; }

Ref Connection::acquire(std::uint32_t width, std::uint32_t height) {
    State& state = *state_;
    if (!state.window_format) return nullptr;
    if (const std::array size = {width, height}; std::exchange(state.window_size, size) != size) {
        WGPUSurfaceConfiguration configuration{};
        configuration.device = device();
        configuration.format = native(to_format(*state.window_format));
        configuration.usage = WGPUTextureUsage_RenderAttachment;
        configuration.width = width;
        configuration.height = height;
        configuration.presentMode = WGPUPresentMode_Fifo;
        wgpuSurfaceConfigure(state.surface.get(), &configuration);
    }
    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(state.surface.get(), &next);
    state.image.reset(next.texture);
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
        next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        state.image.reset();
        state.window_size = {};  // Configure it anew next time.
        return nullptr;
    }
    state.image_view.reset(wgpuTextureCreateView(next.texture, nullptr));
    return to_ref(state.image_view.get());
}

void Connection::present() {
    wgpuSurfacePresent(state_->surface.get());
    state_->image_view.reset();
    state_->image.reset();
}

}  // namespace brazier::gpu
