#pragma once

#include <memory>

#include "brazier/stage.hpp"
#include "gpu/descriptors.h"

namespace brazier::gpu {

/// A device of our own, and perhaps a window, for when there is no host to lend them.
class Connection {
public:
    /// Throws NoGpu. With `portable`, asks for WebGPU's default limits; otherwise for larger buffers too.
    Connection(const NativeWindow& window, bool portable, bool timestamps);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    Connection(Connection&&) = delete;
    Connection& operator=(Connection&&) = delete;
    ~Connection();

    /// Null in a browser, where the page replaces a device that is lost.
    [[nodiscard]] WGPUDevice device() const;
    [[nodiscard]] const AdapterInfo& adapter() const;
    /// Direct3D 12's own shader compiler takes minutes over the kernels that evaluate particles.
    [[nodiscard]] bool compiles_slowly() const;
    /// Throws the first error that WebGPU has reported since the last check.
    void check();

    /// Absent without a window.
    [[nodiscard]] std::optional<ColorFormat> window_format() const;
    /// A view of the window's next image, valid until `present`. Null if it has none just now.
    [[nodiscard]] Ref acquire(std::uint32_t width, std::uint32_t height);
    void present();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace brazier::gpu
