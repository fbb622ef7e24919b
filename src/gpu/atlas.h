#pragma once

#include <map>
#include <memory>
#include <vector>

#include "brazier/image.hpp"
#include "core/linear_algebra.h"
#include "gpu/device.h"

namespace brazier::gpu {

/// All images in one texture, so that one draw serves them all. Each lies in a block
/// whose sides are powers of two and divide its position, so no mip level mixes two images.
class Atlas {
public:
    struct Rect {
        std::uint32_t x = 0, y = 0, width = 0, height = 0;

        bool operator==(const Rect&) const = default;
    };

    explicit Atlas(Device& device);

    /// The block is free again when the last copy of the result is dropped. An image that is already
    /// here is shared. Mips are averaged in linear light unless `display_mips`. Throws OverLimit or OutOfMemory.
    std::shared_ptr<const Rect> add(const std::shared_ptr<const Image>& image, bool display_mips);
    /// Cuts off the halves that are empty, if there is memory for the move.
    void shrink();
    /// Makes the texture anew, on the device as it now is.
    void rebuild();

    /// Texels as light, or as they are stored.
    [[nodiscard]] Ref view(ColorSpace space) const {
        return space == ColorSpace::Linear ? linear_view_.ref() : texture_.view.ref();
    }
    /// Changes when the texture is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

private:
    struct Entry {
        std::shared_ptr<const Image> image;  ///< Kept, for a new device.
        bool display_mips = false;
        Rect rect;
        std::weak_ptr<const Rect> shared;
    };

    void upload(const Entry& entry);
    Rect allocate(std::uint32_t width, std::uint32_t height);
    void release(Rect rect);
    /// Doubles its sides until a block of this size fits. If it throws, nothing has changed.
    void grow_for(std::uint32_t width, std::uint32_t height);
    [[nodiscard]] Texture make_texture(std::uint32_t width, std::uint32_t height);
    void use(Texture texture);
    void resize(std::uint32_t width, std::uint32_t height);

    Device& device_;
    Texture texture_;
    Object linear_view_;
    std::vector<Rect> free_;
    std::multimap<std::uint64_t, Entry> by_content_;
    std::uint32_t generation_ = 0;
    bool may_shrink_ = false;
};

}  // namespace brazier::gpu
