#pragma once

#include "gpu/shader.h"
#include "runtime/memory/cell_buffer.h"

namespace brazier {

/// The kernel that writes a packed list of cells to their places. All mirrors of a device share it.
struct ScatterKernel {
    explicit ScatterKernel(gpu::Device& device);

    gpu::Pipeline pipeline;
};

/// The GPU's copy of a CellBuffer. Only the cells that changed are sent, wherever they lie.
class MirrorBuffer {
public:
    MirrorBuffer(gpu::Device& device, const ScatterKernel& scatter, Store store, gpu::Usage usage);

    /// Keeps the cells that still fit. Throws OverLimit or OutOfMemory.
    void resize(std::uint32_t cells);
    /// Takes the changes, ahead of whatever is submitted next.
    void upload(CellBuffer& source);

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    /// Changes with each upload that sends something.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    /// False if there is no memory for a list of so many.
    bool reserve_changes(std::size_t count);
    void scatter(std::span<const Cell> cells, std::span<const Address> addresses);

    gpu::Device& device_;
    const ScatterKernel& scatter_;
    Store store_;
    gpu::Usage usage_;
    std::vector<std::uint32_t> packed_;
    gpu::Object buffer_, changes_;
    std::uint64_t revision_ = 0;
};

}  // namespace brazier
