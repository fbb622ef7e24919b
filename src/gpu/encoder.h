// Recording commands, into the host's encoder or one of our own.
#pragma once

#include "core/integers.h"
#include "gpu/device.h"

namespace brazier::gpu {

class Encoder {
public:
    /// Our own, to be submitted by `submit`.
    explicit Encoder(Device& device)
        : device_(device), owned_(device, Kind::Encoder, device.resources().create_encoder()), ref_(owned_.ref()) {}
    /// The host's.
    Encoder(Device& device, WGPUCommandEncoder encoder) : device_(device), ref_(to_ref(encoder)) {}

    void clear(const Object& buffer, std::uint64_t bytes) {
        device_.commands().clear_buffer(ref_, buffer.ref(), bytes);
    }
    void copy(const Object& from, const Object& to, std::uint64_t bytes, std::uint64_t to_offset = 0) {
        device_.commands().copy_buffer(ref_, from.ref(), to.ref(), to_offset, bytes);
    }
    void copy(const TextureRegion& from, const Texture& to) {
        device_.commands().copy_texture(ref_, from, to.texture.ref());
    }
    void copy(const TextureRegion& from, const Object& to, std::uint32_t row_bytes) {
        device_.commands().copy_texture_to_buffer(ref_, from, to.ref(), row_bytes);
    }
    void resolve(const Object& queries, std::uint32_t count, const Object& to) {
        device_.commands().resolve_timestamps(ref_, queries.ref(), count, to.ref());
    }
    /// A render pass that only clears or resolves.
    void empty_pass(const RenderPassDesc& desc) {
        device_.commands().begin_render(ref_, desc, device_.clock().time(desc.label));
        device_.commands().end_pass();
    }
    void submit() { device_.commands().submit(owned_.ref()); }

    [[nodiscard]] Device& device() { return device_; }
    [[nodiscard]] Ref ref() const { return ref_; }

private:
    Device& device_;
    Object owned_;
    Ref ref_;
};

/// Open until it goes out of scope.
class Pass {
public:
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    Pass(Pass&&) = delete;
    Pass& operator=(Pass&&) = delete;

protected:
    explicit Pass(Encoder& encoder) : commands_(encoder.device().commands()), counters_(encoder.device().counters()) {}
    ~Pass() { commands_.end_pass(); }

    Commands& commands_;
    Counters& counters_;
};

/// Workgroups in one row of a dispatch. Shaders number theirs with `workgroup_number`.
inline constexpr std::uint32_t kWorkgroupsPerRow = 1024;

class ComputePass : Pass {
public:
    ComputePass(Encoder& encoder, std::string_view label) : Pass(encoder), encoder_(encoder) { begin(label); }

    /// Names what follows. It is a pass of its own only while passes are timed, since each costs the CPU.
    void mark(std::string_view label) {
        if (!encoder_.device().clock().is_running()) return;
        commands_.end_pass();
        begin(label);
    }

    /// Runs whole rows, so a shader may see more workgroups than were asked for.
    void dispatch(const Program& program, std::uint32_t workgroups) {
        commands_.use(program);
        commands_.dispatch(workgroups < kWorkgroupsPerRow ? workgroups : kWorkgroupsPerRow,
                           ceil_div(workgroups, kWorkgroupsPerRow));
        ++counters_.dispatches;
    }

    void dispatch_indirect(const Program& program, const Object& arguments) {
        commands_.use(program);
        commands_.dispatch_indirect(arguments.ref());
        ++counters_.dispatches;
    }

private:
    void begin(std::string_view label) {
        commands_.begin_compute(encoder_.ref(), label, encoder_.device().clock().time(label));
    }

    Encoder& encoder_;
};

class RenderPass : Pass {
public:
    RenderPass(Encoder& encoder, const RenderPassDesc& desc) : Pass(encoder), counted_(desc.color != nullptr ? 1 : 0) {
        commands_.begin_render(encoder.ref(), desc, encoder.device().clock().time(desc.label));
    }

    void set_viewport(const Viewport& viewport) { commands_.set_viewport(viewport); }
    void set_indices(const Object& indices, IndexSize size) { commands_.set_indices(indices.ref(), size); }

    /// One triangle over the viewport. It is not counted as a draw.
    void draw_full_screen(const Program& program) {
        commands_.use(program);
        commands_.draw(3, 1, 0);
    }

    /// As much of the viewport as the GPU's own arguments ask for. Nor is this counted.
    void draw_full_screen(const Program& program, const Object& arguments, std::uint64_t offset) {
        commands_.use(program);
        commands_.draw_indirect(arguments.ref(), offset, false);
    }

    /// For a pass whose draws stand in for another's, which is then empty: only one of the two is counted.
    void stop_counting() { counted_ = 0; }

    void draw(const Program& program, std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) {
        commands_.use(program);
        commands_.draw(vertices, instances, first_instance);
        counters_.draws += counted_;
    }

    void draw_indirect(const Program& program, const Object& arguments, std::uint64_t offset) {
        commands_.use(program);
        commands_.draw_indirect(arguments.ref(), offset, false);
        counters_.draws += counted_;
    }

    void draw_indexed_indirect(const Program& program, const Object& arguments, std::uint64_t offset = 0) {
        commands_.use(program);
        commands_.draw_indirect(arguments.ref(), offset, true);
        counters_.draws += counted_;
    }

private:
    std::uint32_t counted_;  ///< A shadow pass, which has no colour, counts no draws.
};

}  // namespace brazier::gpu
