#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "brazier/error.hpp"
#include "gpu/backend.h"

namespace brazier::gpu {

class Device;

/// Owns one object. Work that is already recorded keeps it alive, so it can be dropped at any time
/// before its device.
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
    void swap(Object& other) noexcept;

    Device* device_ = nullptr;
    Ref ref_ = nullptr;
    std::uint64_t bytes_ = 0;
    Kind kind_ = Kind::Buffer;
};

struct Texture {
    TextureDesc desc;
    Object texture, view;
};

struct Layout {
    std::vector<Binding> bindings;
    Object object;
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

class Device {
public:
    /// Past `max_bytes` of buffers and textures, unless that is zero, it throws OutOfMemory as a full GPU would.
    explicit Device(WGPUDevice device, std::uint64_t max_bytes = 0) : max_bytes_(max_bytes) { attach(device); }

    /// Objects of an earlier device must all be made anew.
    void attach(WGPUDevice device);
    /// As if it were lost, and had these limits.
    void detach(Limits limits);
    /// False if it is lost. Every call is then harmless, and objects are empty.
    bool probe() { return backend().probe(); }

    [[nodiscard]] Object buffer(std::string_view label, std::uint64_t bytes, Usage usage);
    /// Replaces `buffer`, losing its contents, if it is too small. Returns whether it did. If it throws, `buffer`
    /// stays.
    bool reserve(Object& buffer, std::string_view label, std::uint64_t bytes, Usage usage = Usage::Storage);
    [[nodiscard]] Texture texture(const TextureDesc& desc);
    [[nodiscard]] Object view(const Texture& texture, Format format);
    [[nodiscard]] Object share_view(Ref host_view);
    [[nodiscard]] Object sampler(bool for_shadows = false);
    [[nodiscard]] Object timestamps(std::uint32_t count);
    [[nodiscard]] Layout compute_layout(std::vector<Binding> bindings);
    [[nodiscard]] Layout render_layout(std::vector<Binding> bindings);
    [[nodiscard]] Object bind(const Layout& layout, std::initializer_list<Ref> resources);
    /// A compute pipeline from embedded files.
    [[nodiscard]] Object kernel(std::string_view entry, const Layout& layout,
                                std::initializer_list<std::string_view> files);
    [[nodiscard]] Object kernel(std::string_view entry, const Layout& layout, const std::string& source,
                                Need need = Need::AtOnce);
    [[nodiscard]] Object pipeline(const RenderDesc& desc);

    template <class T, std::size_t Count>
    void write(const Object& buffer, std::uint64_t offset, std::span<T, Count> values) {
        counters_.upload_bytes += values.size_bytes();
        backend().write_buffer(buffer.ref(), offset, std::as_bytes(values));
    }
    void write(const TextureRegion& region, std::span<const std::uint8_t> texels);

    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] std::uint64_t held_bytes() const { return held_bytes_; }
    /// Whether memory has ever run out.
    [[nodiscard]] bool has_run_short() const { return has_run_short_; }
    void note_shortage() { has_run_short_ = true; }
    [[nodiscard]] Counters& counters() { return counters_; }
    [[nodiscard]] PassClock& clock() { return clock_; }
    [[nodiscard]] Backend& backend() { return backend_ && !backend_->lost() ? *backend_ : *idle_; }

private:
    friend class Object;

    Object adopt(Kind kind, Ref ref, std::uint64_t bytes = 0);
    template <class Create>
    Object allocate(Kind kind, std::string_view label, std::uint64_t bytes, const Create& create);

    std::unique_ptr<Backend> backend_, idle_ = make_idle_backend();
    std::uint64_t max_bytes_;
    Limits limits_;
    Counters counters_;
    PassClock clock_;
    std::uint64_t held_bytes_ = 0;
    bool has_run_short_ = false;
};

/// Runs `grow`, and returns false if it lacked memory or room.
template <class Grow>
bool if_there_is_room(const Grow& grow) {
    try {
        grow();
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::OutOfMemory && error.code() != ErrorCode::OverLimit) throw;
        return false;
    }
}

}  // namespace brazier::gpu
