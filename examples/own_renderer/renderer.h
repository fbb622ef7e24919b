// Stands for a game's renderer. It knows nothing of Brazier.
#pragma once

#include <webgpu.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

class Renderer {
public:
    static constexpr std::uint32_t kSide = 256;
    using Matrix = std::array<float, 16>;

    Renderer();

    [[nodiscard]] WGPUDevice device() const { return device_; }
    [[nodiscard]] WGPUTextureView color() const { return color_view_; }
    [[nodiscard]] WGPUTextureView depth() const { return depth_view_; }

    void set_camera(const Matrix& view, const Matrix& projection) const;
    [[nodiscard]] WGPUCommandEncoder begin_frame() const;
    /// Clears the targets first.
    void draw_opaque(WGPUCommandEncoder encoder) const { draw(encoder, wall_, WGPULoadOp_Clear); }
    void draw_transparent(WGPUCommandEncoder encoder) const { draw(encoder, glass_, WGPULoadOp_Load); }
    /// Releases the encoder.
    void submit(WGPUCommandEncoder encoder) const;
    [[nodiscard]] std::vector<std::uint8_t> read_pixels();

private:
    /// Releases it when the renderer goes.
    template <class Object>
    Object* keep(Object* object, void (*release)(Object*)) {
        kept_.emplace_back(object, release);
        return object;
    }

    WGPUDevice connect();
    WGPUTexture make_target(WGPUTextureFormat format, WGPUTextureUsage usage);
    WGPUBuffer make_buffer(std::uint64_t bytes, WGPUBufferUsage usage);
    void make_pipelines();
    void draw(WGPUCommandEncoder encoder, WGPURenderPipeline pipeline, WGPULoadOp load) const;

    std::vector<std::shared_ptr<void>> kept_;
    WGPUDevice device_;
    WGPUQueue queue_;
    WGPUTexture color_;
    WGPUTextureView color_view_, depth_view_;
    WGPUBuffer camera_;
    WGPUBindGroup bindings_ = nullptr;
    WGPURenderPipeline wall_ = nullptr, glass_ = nullptr;
};
