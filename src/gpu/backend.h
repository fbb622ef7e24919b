#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include "core/interface.h"
#include "gpu/descriptors.h"

namespace brazier::gpu {

enum class MapState : std::uint8_t { Idle, Pending, Ready, Failed };

/// The answer to a map. It may come on any thread that polls the device, and after its reader is gone.
struct MapRequest {
    std::atomic<MapState> state = MapState::Idle;
    std::shared_ptr<MapRequest> keep_alive;  ///< Itself, while pending.

    void answer(bool mapped) {
        const std::shared_ptr<MapRequest> self = std::move(keep_alive);
        state = mapped ? MapState::Ready : MapState::Failed;
    }
};

/// A device's limits, and whether it still works.
class Context : public Interface {
public:
    [[nodiscard]] virtual Limits limits() const = 0;
    /// Asks whether the device still works, for about a microsecond.
    virtual bool probe() = 0;
    /// Whether a probe, or a call that failed, has shown that it does not.
    [[nodiscard]] bool lost() const { return lost_; }

protected:
    bool lost_ = false;
};

/// Makes objects. Each call throws if the API refuses, or DeviceLost.
class Resources : public Interface {
public:
    virtual Ref create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) = 0;
    virtual Ref create_texture(const TextureDesc& desc) = 0;
    virtual Ref create_view(Ref texture, Format format, bool layered) = 0;
    /// Trilinear, clamped to the edge.
    virtual Ref create_sampler() = 0;
    virtual Ref create_timestamps(std::uint32_t count) = 0;
    virtual Ref create_encoder() = 0;
    /// A reference of our own to a view of the host's.
    virtual Ref share_view(Ref view) = 0;
};

/// Makes pipelines and what they are bound by. Each call throws as those of Resources do.
class Pipelines : public Interface {
public:
    virtual Ref create_layout(std::span<const Binding> bindings, bool compute) = 0;
    virtual Ref create_bind_group(Ref layout, std::span<const Binding> bindings, std::span<const Ref> resources) = 0;

    /// These only ask for one. To use it before it is built is to wait for it.
    virtual Ref create_pipeline(const ComputeDesc& desc) = 0;
    virtual Ref create_pipeline(const RenderDesc& desc) = 0;
    /// Waits for those that are needed as soon as this, and throws if one is refused. In a browser, the page does so.
    virtual void build_pipelines(Need need) = 0;
    /// Leaves the others being built in the background.
    virtual void build_the_rest() = 0;
    [[nodiscard]] virtual bool is_built(Ref pipeline) const = 0;
    /// Whether a world that waits for its pipelines should leave each until it is used.
    [[nodiscard]] virtual bool prefers_first_use() const { return false; }
};

/// Submits that are timed by the clock, one after another.
class TimedWork : public Interface {
public:
    /// Submits the next, and returns false if there is none. `seconds` is how long the GPU took to finish the last.
    virtual bool submit_next(double seconds) = 0;
};

/// Records and submits work, and reads results. Only `wait` and `run` block, and no frame calls them.
class Commands : public Interface {
public:
    virtual void write_buffer(Ref buffer, std::uint64_t offset, std::span<const std::byte> bytes) = 0;
    virtual void write_texture(const TextureRegion& region, std::span<const std::byte> bytes) = 0;
    virtual void submit(Ref encoder) = 0;

    virtual void clear_buffer(Ref encoder, Ref buffer, std::uint64_t bytes) = 0;
    virtual void copy_buffer(Ref encoder, Ref from, Ref to, std::uint64_t to_offset, std::uint64_t bytes) = 0;
    /// To the same place, layer and level of `to`.
    virtual void copy_texture(Ref encoder, const TextureRegion& from, Ref to) = 0;
    virtual void copy_texture_to_buffer(Ref encoder, const TextureRegion& from, Ref to, std::uint32_t row_bytes) = 0;
    virtual void resolve_timestamps(Ref encoder, Ref queries, std::uint32_t count, Ref to) = 0;

    // One pass is open at a time, and these calls go to it.
    virtual void begin_compute(Ref encoder, std::string_view label, const Timestamps& timestamps) = 0;
    virtual void begin_render(Ref encoder, const RenderPassDesc& desc, const Timestamps& timestamps) = 0;
    virtual void use(const Program& program) = 0;
    virtual void dispatch(std::uint32_t x, std::uint32_t y) = 0;
    virtual void dispatch_indirect(Ref arguments) = 0;
    virtual void set_viewport(const Viewport& viewport) = 0;
    virtual void set_indices(Ref indices, IndexSize size) = 0;
    virtual void draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) = 0;
    virtual void draw_indirect(Ref arguments, std::uint64_t offset, bool indexed) = 0;
    virtual void end_pass() = 0;

    /// Answers `request` during a later poll.
    virtual void map(Ref buffer, std::uint64_t bytes, MapRequest& request) = 0;
    /// False if the device was lost since it was mapped.
    virtual bool read_and_unmap(Ref buffer, std::span<std::byte> bytes) = 0;
    virtual void poll() = 0;
    virtual void wait() = 0;
    /// Runs all of it, once the pipelines that are needed at once have been built. In a browser, the page does so after
    /// this has returned. The work must last as long as these commands.
    virtual void run(TimedWork& work) = 0;
    [[nodiscard]] virtual double nanoseconds_per_timestamp() const = 0;
};

/// All that a platform must provide for one device. The rest of Brazier goes through `Device` and `Encoder`, which own
/// objects and count calls.
struct Backend {
    std::unique_ptr<Context> context;  ///< The others refer to it, so it is destroyed last.
    std::unique_ptr<Resources> resources;
    std::unique_ptr<Pipelines> pipelines;
    std::unique_ptr<Commands> commands;
};

// Defined by the back end that is compiled in. An object may be released after its back end has gone.
void check_device(WGPUDevice device);
Backend make_backend(WGPUDevice device);
void release(Kind kind, Ref object);

/// The host's handles are the back end's own.
template <class HostHandle>
Ref to_ref(HostHandle* handle) {
    return reinterpret_cast<Ref>(handle);
}

template <class HostHandle>
HostHandle from_ref(Ref ref) {
    return reinterpret_cast<HostHandle>(ref);
}

}  // namespace brazier::gpu
