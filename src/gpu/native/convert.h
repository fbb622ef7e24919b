// Our terms in those of webgpu.h.
#pragma once

#include <webgpu.h>

#include <array>
#include <string>
#include <string_view>

#include "gpu/descriptors.h"

namespace brazier::gpu {

inline WGPUStringView native(std::string_view text) { return {.data = text.data(), .length = text.size()}; }

inline std::string to_string(WGPUStringView text) {
    if (text.data == nullptr) return {};
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

inline WGPUTextureFormat native(Format format) {
    constexpr std::array kFormats = {
        WGPUTextureFormat_RGBA16Float,  WGPUTextureFormat_RGBA8Unorm,     WGPUTextureFormat_RGBA8UnormSrgb,
        WGPUTextureFormat_BGRA8Unorm,   WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGB10A2Unorm,
        WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth24Plus,    WGPUTextureFormat_Depth24PlusStencil8,
        WGPUTextureFormat_Depth32Float, WGPUTextureFormat_RGBA32Uint,
    };
    return kFormats[static_cast<std::size_t>(format)];
}

}  // namespace brazier::gpu
