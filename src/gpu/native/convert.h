// Our terms in those of webgpu.h.
#pragma once

#include <webgpu.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "brazier/error.hpp"
#include "gpu/descriptors.h"

namespace brazier::gpu {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

inline WGPUStringView native(std::string_view text) { return {.data = text.data(), .length = text.size()}; }

inline std::string_view view_of(WGPUStringView text) {
    if (text.data == nullptr) return {};
    return text.length == WGPU_STRLEN ? std::string_view(text.data) : std::string_view(text.data, text.length);
}

/// An error of WebGPU's.
struct Complaint {
    Complaint(WGPUErrorType type, WGPUStringView text) : message(view_of(text)) {
        // wgpu-native calls most errors a failed validation, whatever their cause.
        if (type == WGPUErrorType_OutOfMemory || message.find("Not enough memory") != std::string::npos)
            code = ErrorCode::OutOfMemory;
    }

    ErrorCode code = ErrorCode::GpuFailure;
    std::string message;
};

inline WGPUTextureFormat native(Format format) {
    constexpr std::array kFormats = {
        WGPUTextureFormat_RGBA16Float,  WGPUTextureFormat_RGBA8Unorm,     WGPUTextureFormat_RGBA8UnormSrgb,
        WGPUTextureFormat_BGRA8Unorm,   WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGB10A2Unorm,
        WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth24Plus,    WGPUTextureFormat_Depth24PlusStencil8,
        WGPUTextureFormat_Depth32Float, WGPUTextureFormat_RGBA16Uint,     WGPUTextureFormat_R32Uint,
    };
    return kFormats[static_cast<std::size_t>(format)];
}

}  // namespace brazier::gpu
