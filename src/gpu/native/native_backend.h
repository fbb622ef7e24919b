// The back end over webgpu.h and wgpu-native.
#pragma once

#include <optional>
#include <string>

#include "core/text.h"
#include "gpu/backend.h"
#include "gpu/native/compiler.h"
#include "gpu/native/convert.h"

namespace brazier::gpu {

class NativeBackend final : public Backend {
public:
    explicit NativeBackend(WGPUDevice device);
    NativeBackend(const NativeBackend&) = delete;
    NativeBackend& operator=(const NativeBackend&) = delete;
    NativeBackend(NativeBackend&&) = delete;
    NativeBackend& operator=(NativeBackend&&) = delete;
    ~NativeBackend() override;

    // objects.cpp
    [[nodiscard]] Limits limits() const override;
    bool probe() override;
    Ref create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) override;
    Ref create_texture(const TextureDesc& desc) override;
    Ref create_view(Ref texture, Format format) override;
    Ref create_sampler(bool for_shadows) override;
    Ref create_timestamps(std::uint32_t count) override;
    Ref create_encoder() override;
    Ref share_view(Ref view) override;

    // pipelines.cpp
    Ref create_layout(std::span<const Binding> bindings, bool compute) override;
    Ref create_bind_group(Ref layout, std::span<const Binding> bindings, std::span<const Ref> resources) override;
    Ref create_pipeline(const ComputeDesc& desc) override;
    Ref create_pipeline(const RenderDesc& desc) override;
    void build_pipelines(Need need) override;

    // commands.cpp
    void write_buffer(Ref buffer, std::uint64_t offset, std::span<const std::byte> bytes) override;
    void write_texture(const TextureRegion& region, std::span<const std::byte> bytes) override;
    void submit(Ref encoder) override;
    void clear_buffer(Ref encoder, Ref buffer, std::uint64_t bytes) override;
    void copy_buffer(Ref encoder, Ref from, Ref to, std::uint64_t to_offset, std::uint64_t bytes) override;
    void copy_texture(Ref encoder, const TextureRegion& from, Ref to) override;
    void copy_texture_to_buffer(Ref encoder, const TextureRegion& from, Ref to, std::uint32_t row_bytes) override;
    void resolve_timestamps(Ref encoder, Ref queries, std::uint32_t count, Ref to) override;
    void begin_compute(Ref encoder, std::string_view label, const Timestamps& timestamps) override;
    void begin_render(Ref encoder, const RenderPassDesc& desc, const Timestamps& timestamps) override;
    void use(const Program& program) override;
    void dispatch(std::uint32_t x, std::uint32_t y) override;
    void dispatch_indirect(Ref arguments) override;
    void draw(std::uint32_t vertices) override;
    void set_viewport(const Viewport& viewport) override;
    void set_indices(Ref indices, IndexSize size) override;
    void draw_indirect(Ref arguments, std::uint64_t offset, bool indexed) override;
    void end_pass() override;
    void map(Ref buffer, std::uint64_t bytes, MapRequest& request) override;
    bool read_and_unmap(Ref buffer, std::span<std::byte> bytes) override;
    void poll() override;
    void wait() override;
    [[nodiscard]] double nanoseconds_per_timestamp() const override;

private:
    // Errors between these two are ours to throw, and do not reach the host's callback.
    void begin_catching();
    std::optional<Complaint> end_catching();
    /// Ends catching. Throws, with `doing` before the cause, for an error that is not the device's loss.
    template <class... Parts>
    void throw_any_caught(const Parts&... doing) {
        if (const auto error = end_catching(); error && probe()) fail(error->code, doing..., ": ", error->message);
    }
    /// Ends catching, and returns `object` or releases it and throws.
    Ref created(Kind kind, Ref object, std::string_view label);

    WGPUDevice device_;
    WGPUQueue queue_;
    std::optional<Compiler> compiler_{std::in_place};  ///< It must go before the device does.
    WGPUComputePassEncoder compute_pass_ = nullptr;
    WGPURenderPassEncoder render_pass_ = nullptr;
};

}  // namespace brazier::gpu
