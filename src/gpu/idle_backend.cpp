#include "gpu/backend.h"

// NOLINTBEGIN(readability-named-parameter): it uses none.

namespace brazier::gpu {
namespace {

class IdleBackend final : public Backend {
public:
    [[nodiscard]] Limits limits() const override { return {}; }
    bool probe() override { return false; }

    Ref create_buffer(std::string_view, std::uint64_t, Usage) override { return nullptr; }
    Ref create_texture(const TextureDesc&) override { return nullptr; }
    Ref create_view(Ref, Format) override { return nullptr; }
    Ref create_sampler(bool) override { return nullptr; }
    Ref create_layout(std::span<const Binding>, bool) override { return nullptr; }
    Ref create_bind_group(Ref, std::span<const Binding>, std::span<const Ref>) override { return nullptr; }
    Ref create_timestamps(std::uint32_t) override { return nullptr; }
    Ref create_encoder() override { return nullptr; }
    Ref share_view(Ref) override { return nullptr; }
    Ref create_pipeline(const ComputeDesc&) override { return nullptr; }
    Ref create_pipeline(const RenderDesc&) override { return nullptr; }
    void build_pipelines(Need) override {}

    void write_buffer(Ref, std::uint64_t, std::span<const std::byte>) override {}
    void write_texture(const TextureRegion&, std::span<const std::byte>) override {}
    void submit(Ref) override {}
    void clear_buffer(Ref, Ref, std::uint64_t) override {}
    void copy_buffer(Ref, Ref, Ref, std::uint64_t, std::uint64_t) override {}
    void copy_texture(Ref, const TextureRegion&, Ref) override {}
    void copy_texture_to_buffer(Ref, const TextureRegion&, Ref, std::uint32_t) override {}
    void resolve_timestamps(Ref, Ref, std::uint32_t, Ref) override {}

    void begin_compute(Ref, std::string_view, const Timestamps&) override {}
    void begin_render(Ref, const RenderPassDesc&, const Timestamps&) override {}
    void use(const Program&) override {}
    void dispatch(std::uint32_t, std::uint32_t) override {}
    void dispatch_indirect(Ref) override {}
    void set_viewport(const Viewport&) override {}
    void set_indices(Ref, IndexSize) override {}
    void draw(std::uint32_t) override {}
    void draw_indirect(Ref, std::uint64_t, bool) override {}
    void end_pass() override {}

    void map(Ref, std::uint64_t, MapRequest& request) override { request.answer(false); }
    bool read_and_unmap(Ref, std::span<std::byte>) override { return false; }
    void poll() override {}
    void wait() override {}
    [[nodiscard]] double nanoseconds_per_timestamp() const override { return 0; }
};

}  // namespace

std::unique_ptr<Backend> make_idle_backend() { return std::make_unique<IdleBackend>(); }

}  // namespace brazier::gpu
// NOLINTEND(readability-named-parameter)
