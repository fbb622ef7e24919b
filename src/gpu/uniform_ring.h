#pragma once

#include "gpu/device.h"

namespace brazier::gpu {

/// A uniform buffer whose slots are used in turn. Writes take effect before any command of the same submit, so each
/// view that is recorded needs a slot of its own.
class UniformRing {
public:
    UniformRing(Device& device, std::string_view label, std::uint32_t slots)
        : device_(device),
          buffer_(device.buffer(label, std::uint64_t{slots} * kUniformSlotBytes, Usage::Uniform)),
          slots_(slots) {}

    /// One whose slots hold their own numbers, so that a dispatch or a draw can be told one with no upload.
    static UniformRing counting(Device& device, std::uint32_t slots) {
        UniformRing ring(device, "numbers", slots);
        for (std::uint32_t slot = 0; slot < slots; ++slot) ring.push(slot);
        return ring;
    }

    /// Writes the next slot, and returns its number. The first is zero.
    template <class Uniform>
    std::uint32_t push(const Uniform& uniform) {
        static_assert(sizeof(Uniform) <= kUniformSlotBytes);
        const std::uint32_t slot = std::exchange(next_, (next_ + 1) % slots_);
        device_.write(buffer_, std::uint64_t{slot} * kUniformSlotBytes, std::span(&uniform, 1));
        return slot;
    }

    [[nodiscard]] const Object& buffer() const { return buffer_; }

private:
    Device& device_;
    Object buffer_;
    std::uint32_t slots_, next_ = 0;
};

}  // namespace brazier::gpu
