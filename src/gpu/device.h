#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/faults.h"
#include "gpu/backend.h"

namespace brazier::gpu {

class Device;
class Layout;

/// Owns one object. Work that is already recorded keeps it alive, so it can be dropped at any time
/// before its device. Dropping it also drops the bind groups that name it.
class Object {
public:
    Object() = default;
    Object(Device& device, Kind kind, Ref ref, std::uint64_t bytes = 0)
        : device_(&device), ref_(ref), bytes_(bytes), kind_(kind) {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    Object(Object&& other) noexcept { swap(other); }
    Object& operator=(Object&& other) noexcept {
        Object(std::move(other)).swap(*this);
        return *this;
    }
    ~Object();

    [[nodiscard]] Ref ref() const { return ref_; }
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

private:
    friend class Device;

    /// What `Device::reserve` has been asked for since the frame in which this buffer was last well filled.
    struct Slack {
        std::uint64_t since = 0, most_bytes = 0;
    };

    void swap(Object& other) noexcept;

    Device* device_ = nullptr;
    Ref ref_ = nullptr;
    std::uint64_t bytes_ = 0;
    Kind kind_ = Kind::Buffer;
    Slack slack_;
};

struct Texture {
    TextureDesc desc;
    Object texture, view;
};

/// Calls counted as they pass.
struct Counters {
    std::uint32_t draws = 0, dispatches = 0, pipelines = 0, resources = 0;
    std::uint64_t upload_bytes = 0;
};

/// Hands each pass a pair of timestamp queries, while there are any.
struct PassClock {
    static constexpr std::uint32_t kMaxPasses = 2048;

    Ref queries = nullptr;
    std::vector<std::string_view> labels;  ///< Of the passes so far. They must be literals.

    [[nodiscard]] bool is_running() const { return queries != nullptr && labels.size() < kMaxPasses; }
    Timestamps time(std::string_view label) {
        if (!is_running()) return {};
        labels.push_back(label);
        return {.queries = queries, .first = static_cast<std::uint32_t>(2 * (labels.size() - 1))};
    }
};

/// Throws OverLimit if a side is longer than `max_side`.
void check_texture_size(const TextureDesc& desc, std::uint32_t max_side);

/// Owns and counts what Brazier makes on the host's device. Once that is known to be lost, every use throws DeviceLost.
class Device {
public:
    /// Past `max_bytes` of buffers and textures, unless that is zero, it throws OutOfMemory as a full GPU would.
    explicit Device(WGPUDevice device, std::uint64_t max_bytes = 0)
        : backend_(make_backend(device)), max_bytes_(max_bytes), limits_(backend_.context->limits()) {}

    /// Asks whether it still works.
    [[nodiscard]] bool probe() const { return !backend_.context->lost() && backend_.context->probe(); }

    /// Begins the counters anew.
    void begin_frame() {
        counters_ = {};
        ++frame_;
    }

    [[nodiscard]] Object buffer(std::string_view label, std::uint64_t bytes, Usage usage);
    /// Replaces `buffer`, losing its contents, if it is too small or has for long been far too large. If it throws,
    /// `buffer` stays.
    void reserve(Object& buffer, std::string_view label, std::uint64_t bytes, Usage usage = Usage::Storage);
    [[nodiscard]] Texture texture(const TextureDesc& desc);
    /// As for a buffer. The texture may be larger than `desc`, and have more layers. With a width of zero, it only lets
    /// go of one that has long been unused.
    void reserve(Texture& texture, const TextureDesc& desc);
    [[nodiscard]] Object view(const Texture& texture, Format format);
    [[nodiscard]] Object share_view(Ref host_view);
    [[nodiscard]] Object sampler();
    [[nodiscard]] Object timestamps(std::uint32_t count);
    // Passes make their pipelines through a Shader.
    [[nodiscard]] Object pipeline(const ComputeDesc& desc);
    [[nodiscard]] Object pipeline(const RenderDesc& desc);
    /// Waits for the pipelines that are needed as soon as this, and throws if one is refused.
    void build_pipelines(Need need) { pipelines().build_pipelines(need); }
    void build_the_rest() { pipelines().build_the_rest(); }
    [[nodiscard]] bool prefers_first_use() const { return pipelines().prefers_first_use(); }
    /// Whether it can be used with no wait.
    [[nodiscard]] bool is_built(const Object& pipeline) const { return pipelines().is_built(pipeline.ref()); }

    template <class T, std::size_t Count>
    void write(const Object& buffer, std::uint64_t offset, std::span<T, Count> values) {
        counters_.upload_bytes += values.size_bytes();
        commands().write_buffer(buffer.ref(), offset, std::as_bytes(values));
    }
    void write(const TextureRegion& region, std::span<const std::uint8_t> texels);

    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] std::uint64_t held_bytes() const { return held_bytes_; }
    [[nodiscard]] std::uint64_t spare_bytes() const {
        return max_bytes_ != 0 ? max_bytes_ - held_bytes_ : ~std::uint64_t{0};
    }
    /// Whether memory has ever run out.
    [[nodiscard]] bool has_run_short() const { return has_run_short_; }
    [[nodiscard]] Counters& counters() { return counters_; }
    [[nodiscard]] const Counters& counters() const { return counters_; }
    [[nodiscard]] PassClock& clock() { return clock_; }
    [[nodiscard]] Resources& resources() const { return *working().resources; }
    [[nodiscard]] Commands& commands() const { return *working().commands; }

private:
    friend class Layout;
    friend class Object;

    [[nodiscard]] const Backend& working() const {
        if (backend_.context->lost()) throw DeviceLost();
        return backend_;
    }
    [[nodiscard]] Pipelines& pipelines() const { return *working().pipelines; }
    Object adopt(Kind kind, Ref ref, std::uint64_t bytes = 0);
    template <class Create>
    Object allocate(Kind kind, std::string_view label, std::uint64_t bytes, const Create& create);

    Backend backend_;
    std::uint64_t max_bytes_;
    Limits limits_;
    Counters counters_;
    PassClock clock_;
    std::vector<Layout*> layouts_;  ///< All that are alive. Each adds and removes itself.
    std::uint64_t held_bytes_ = 0, frame_ = 0;
    bool has_run_short_ = false;
};

}  // namespace brazier::gpu
