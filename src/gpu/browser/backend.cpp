// The back end over a browser's own WebGPU. That reports errors late, so the page watches for them.
#include "core/text.h"
#include "gpu/browser/imports.h"

namespace brazier::gpu {
namespace {

double number(std::uint64_t bytes) { return static_cast<double>(bytes); }

template <class T>
int or_absent(const std::optional<T>& value) {
    return value ? static_cast<int>(*value) : -1;
}

void time_next_pass(const Timestamps& timestamps) {
    if (timestamps.queries != nullptr) page::time_next_pass(timestamps.queries, timestamps.first);
}

[[noreturn]] void refuse_to_wait() { fail(ErrorCode::BadArgument, "a browser cannot wait for the GPU"); }

class BrowserContext final : public Context {
public:
    BrowserContext() { page::begin_device(); }

    bool probe() override {
        lost_ = lost_ || page::is_lost();
        return !lost_;
    }
    [[nodiscard]] Limits limits() const override {
        return {.storage_bytes = static_cast<std::uint64_t>(page::storage_bytes()) / 256 * 256,
                .texture_size = page::texture_size(),
                .timestamps = page::has_timestamps()};
    }
};

class BrowserResources final : public Resources {
public:
    Ref create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) override {
        return page::create_buffer(label.data(), label.size(), number(bytes), usage);
    }
    Ref create_texture(const TextureDesc& desc) override {
        return page::create_texture(desc.label.data(), desc.label.size(), desc.format, desc.width, desc.height,
                                    desc.layers, desc.levels, desc.samples, desc.target, desc.srgb_view, desc.storage);
    }
    Ref create_view(Ref texture, Format format, bool layered) override {
        return page::create_view(texture, format, layered);
    }
    Ref create_sampler() override { return page::create_sampler(); }
    Ref create_timestamps(std::uint32_t count) override { return page::create_timestamps(count); }
    Ref create_encoder() override { return page::create_encoder(); }
    Ref share_view(Ref view) override {
        page::retain(view);
        return view;
    }
};

class BrowserPipelines final : public Pipelines {
public:
    Ref create_layout(std::span<const Binding> bindings, bool compute) override {
        return page::create_layout(bindings.data(), bindings.size(), compute);
    }
    Ref create_bind_group(Ref layout, std::span<const Binding> bindings, std::span<const Ref> resources) override {
        return page::create_bind_group(layout, bindings.data(), resources.data(), bindings.size(), kUniformSlotBytes);
    }
    Ref create_pipeline(const ComputeDesc& desc) override {
        return page::create_kernel(desc.source.data(), desc.source.size(), desc.entry.data(), desc.entry.size(),
                                   desc.layout, desc.need);
    }
    Ref create_pipeline(const RenderDesc& desc) override {
        const TargetFormat& target = desc.target;
        return page::create_pipeline(
            desc.source.data(), desc.source.size(), desc.vertex.data(), desc.vertex.size(), desc.fragment.data(),
            desc.fragment.size(), desc.layout, desc.color ? static_cast<int>(desc.color_format()) : -1,
            or_absent(to_format(target.depth)), target.samples, desc.blend, target.reversed_depth, desc.depth_test,
            desc.depth_write, desc.cull_back, desc.lines, desc.write_mask, desc.need == Need::Later);
    }
    void build_pipelines(Need need) override {
        if (need == Need::Later) page::want_every_pipeline();
    }
    void build_the_rest() override {}  // The page does, once it has the first.
    [[nodiscard]] bool is_built(Ref pipeline) const override { return page::is_built(pipeline); }
};

class BrowserCommands final : public Commands {
public:
    BrowserCommands() = default;
    BrowserCommands(const BrowserCommands&) = delete;
    BrowserCommands& operator=(const BrowserCommands&) = delete;
    BrowserCommands(BrowserCommands&&) = delete;
    BrowserCommands& operator=(BrowserCommands&&) = delete;
    ~BrowserCommands() override { page::run_timed(nullptr); }

    void write_buffer(Ref buffer, std::uint64_t offset, std::span<const std::byte> bytes) override {
        page::write_buffer(buffer, number(offset), bytes.data(), bytes.size());
    }
    void write_texture(const TextureRegion& region, std::span<const std::byte> bytes) override {
        page::write_texture(&region, bytes.data(), bytes.size());
    }
    void submit(Ref encoder) override { page::submit(encoder); }

    void clear_buffer(Ref encoder, Ref buffer, std::uint64_t bytes) override {
        page::clear_buffer(encoder, buffer, number(bytes));
    }
    void copy_buffer(Ref encoder, Ref from, Ref to, std::uint64_t to_offset, std::uint64_t bytes) override {
        page::copy_buffer(encoder, from, to, number(to_offset), number(bytes));
    }
    void copy_texture(Ref encoder, const TextureRegion& from, Ref to) override {
        page::copy_texture(encoder, &from, to);
    }
    void copy_texture_to_buffer(Ref /*encoder*/, const TextureRegion& /*from*/, Ref /*to*/,
                                std::uint32_t /*row_bytes*/) override {
        refuse_to_wait();  // Only a capture does this.
    }
    void resolve_timestamps(Ref encoder, Ref queries, std::uint32_t count, Ref to) override {
        page::resolve_timestamps(encoder, queries, count, to);
    }

    void begin_compute(Ref encoder, std::string_view /*label*/, const Timestamps& timestamps) override {
        time_next_pass(timestamps);
        page::begin_compute(encoder);
    }
    void begin_render(Ref encoder, const RenderPassDesc& desc, const Timestamps& timestamps) override {
        time_next_pass(timestamps);
        page::begin_render(encoder, desc.color, desc.resolve, desc.depth, desc.clear_color,
                           desc.clear_depth.value_or(-1), desc.writes_depth);
        if (desc.viewport) set_viewport(*desc.viewport);
    }
    void use(const Program& program) override {
        page::use(program.pipeline, program.bind_group, (program.slot ? 1 : 0) + (program.second_slot ? 1 : 0),
                  program.slot.value_or(0) * kUniformSlotBytes, program.second_slot.value_or(0) * kUniformSlotBytes);
    }
    void dispatch(std::uint32_t x, std::uint32_t y) override { page::dispatch(x, y); }
    void dispatch_indirect(Ref arguments) override { page::dispatch_indirect(arguments); }
    void set_viewport(const Viewport& viewport) override {
        page::set_viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    }
    void set_indices(Ref indices, IndexSize size) override { page::set_indices(indices, size == IndexSize::Short); }
    void draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) override {
        page::draw(vertices, instances, first_instance);
    }
    void draw_indirect(Ref arguments, std::uint64_t offset, bool indexed) override {
        page::draw_indirect(arguments, number(offset), indexed);
    }
    void end_pass() override { page::end_pass(); }

    void map(Ref buffer, std::uint64_t bytes, MapRequest& request) override {
        page::map(buffer, number(bytes), &request);
    }
    bool read_and_unmap(Ref buffer, std::span<std::byte> bytes) override {
        return page::read_and_unmap(buffer, bytes.data(), bytes.size());
    }
    void poll() override {}  // Answers come from the page's event loop.
    void wait() override { refuse_to_wait(); }
    void run(TimedWork& work) override { page::run_timed(&work); }
    [[nodiscard]] double nanoseconds_per_timestamp() const override { return 1; }
};

}  // namespace

void check_device(WGPUDevice /*device*/) {}

Backend make_backend(WGPUDevice /*device*/) {
    return {.context = std::make_unique<BrowserContext>(),
            .resources = std::make_unique<BrowserResources>(),
            .pipelines = std::make_unique<BrowserPipelines>(),
            .commands = std::make_unique<BrowserCommands>()};
}

void release(Kind /*kind*/, Ref object) { page::release(object); }

extern "C" __attribute__((export_name("brazier_answer_map"))) void brazier_answer_map(MapRequest* request,
                                                                                      bool mapped) {
    request->answer(mapped);
}

/// Work that fails ends, and the frames that follow report the cause.
BRAZIER_TO_PAGE("brazier_submit_next") bool brazier_submit_next(TimedWork* work, double seconds) {
    try {
        return work->submit_next(seconds);
    } catch (const std::exception&) {
        return false;
    }
}

}  // namespace brazier::gpu
