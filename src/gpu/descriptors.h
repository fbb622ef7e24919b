// The part of WebGPU that Brazier uses, in terms that name no API type.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "brazier/view.hpp"

namespace brazier::gpu {

/// A back end's object: a webgpu.h handle natively, a number in a browser.
using Ref = struct Opaque*;

enum class Kind : std::uint8_t {
    Buffer,
    Texture,
    TextureView,
    Sampler,
    Layout,
    BindGroup,
    ComputePipeline,
    RenderPipeline,
    Timestamps,
    Encoder
};

struct Limits {
    std::uint64_t storage_bytes = 0;  ///< In one binding.
    std::uint32_t texture_size = 0;
    bool timestamps = false;
};

/// Every buffer can also be written to, and all but readbacks copied from. Indirect and index buffers are
/// storage too, and indirect ones uniform.
enum class Usage : std::uint8_t { Uniform, Storage, Indirect, Index, Readback, Timestamps };

enum class Format : std::uint8_t {
    Rgba16Float,
    Rgba8Unorm,
    Rgba8UnormSrgb,
    Bgra8Unorm,
    Bgra8UnormSrgb,
    Rgb10A2Unorm,
    Depth16Unorm,
    Depth24Plus,
    Depth24PlusStencil8,
    Depth32Float,
    Rgba16Uint,
    R32Uint,
};

constexpr Format to_format(ColorFormat format) { return static_cast<Format>(format); }
static_assert(to_format(ColorFormat::Rgb10A2Unorm) == Format::Rgb10A2Unorm);

constexpr std::optional<Format> to_format(DepthFormat format) {
    if (format == DepthFormat::NoDepth) return std::nullopt;
    return static_cast<Format>(static_cast<int>(Format::Rgb10A2Unorm) + static_cast<int>(format));
}
static_assert(to_format(DepthFormat::Depth32Float) == Format::Depth32Float);

constexpr float far_depth(const TargetFormat& target) { return target.reversed_depth ? 0 : 1; }

constexpr std::uint32_t texel_bytes(Format format) {
    if (format == Format::Depth16Unorm) return 2;
    return format == Format::Rgba16Float || format == Format::Rgba16Uint ? 8 : 4;
}

struct TextureDesc {
    std::string_view label;
    Format format = Format::Rgba8Unorm;
    std::uint32_t width = 1, height = 1, levels = 1, samples = 1;
    bool target = false;     ///< Can be drawn into.
    bool srgb_view = false;  ///< An Rgba8Unorm texture that is also viewed as sRGB.
    std::uint32_t layers = 1;
    bool layered = false;  ///< It is viewed as an array, however few its layers.
    bool storage = false;  ///< Kernels can write it.
};

struct TextureRegion {
    Ref texture = nullptr;
    std::uint32_t level = 0, x = 0, y = 0, width = 0, height = 0, layer = 0;
};

/// What a shader expects at a binding of group 0. A binding's number is its place in the list.
enum class Binding : std::uint8_t {
    Uniform,
    UniformSlot,  ///< One slot of a buffer, chosen at each use. At most two in a layout.
    Read,
    Write,  ///< Vertex shaders do not see it.
    Texture,
    MultisampledTexture,
    Sampler,
    Depth,
    MultisampledDepth,
    UintTexture,
    LayeredTexture,
    LayeredWords,   ///< Of R32Uint, to read and write.
    LayeredColors,  ///< Of Rgba16Float, to write.
    MultisampledUintTexture,
};

/// The size and spacing of uniform slots: WebGPU's default offset alignment, doubled to hold a view.
inline constexpr std::uint32_t kUniformSlotBytes = 512;
/// Each view that is recorded before a submit needs a slot of its own.
inline constexpr std::uint32_t kViewSlots = 64;

/// Whether the first frame must wait for a pipeline.
enum class Need : std::uint8_t { AtOnce, Later };

struct ComputeDesc {
    std::string_view label, source, entry;
    Ref layout = nullptr;
    Need need = Need::AtOnce;
};

enum class Blend : std::uint8_t {
    Replace,
    Premultiplied,
    Multiply,  ///< Of colour. Alpha is as for Premultiplied.
    Least,     ///< Each channel keeps the lesser of the two.
};

/// As in WebGPU: a bit each for red, green, blue and alpha, from the lowest.
inline constexpr std::uint8_t kAllChannels = 15;

/// Lists of triangles or lines, with no vertex buffers.
struct RenderDesc {
    std::string_view label{}, source{};
    std::string_view vertex = "vertex", fragment = "fragment";  ///< With no colour, there need be no fragment.
    Ref layout = nullptr;
    TargetFormat target{};
    Blend blend = Blend::Replace;
    bool depth_test = false, depth_write = false;
    bool cull_back = false;
    bool lines = false;
    bool color = true;
    bool integers = false;  ///< Its colour is Rgba16Uint, whatever the target says.
    std::uint8_t write_mask = kAllChannels;
    Need need = Need::AtOnce;

    [[nodiscard]] Format color_format() const { return integers ? Format::Rgba16Uint : to_format(target.color); }
};

/// Unless there are no queries, a pass writes its start to query `first` and its end to the next.
struct Timestamps {
    Ref queries = nullptr;
    std::uint32_t first = 0;
};

struct RenderPassDesc {
    std::string_view label;
    Ref color = nullptr, resolve = nullptr, depth = nullptr;
    bool clear_color = false;  ///< To transparent black. Otherwise it is loaded.
    std::optional<float> clear_depth{};
    bool writes_depth = false;  ///< Implied by clearing it.
    std::optional<Viewport> viewport{};
};

/// A pipeline, and what it reads and writes.
struct Program {
    Ref pipeline = nullptr, bind_group = nullptr;
    std::optional<std::uint32_t> slot{}, second_slot{};  ///< One for each UniformSlot of the layout.

    /// The same, with the slots that its shader's `@binding(slot)` and `@binding(second_slot)` read.
    [[nodiscard]] Program at(std::uint32_t first, std::optional<std::uint32_t> second = {}) const {
        return {.pipeline = pipeline, .bind_group = bind_group, .slot = first, .second_slot = second};
    }
};

enum class IndexSize : std::uint8_t { Short, Long };

}  // namespace brazier::gpu
