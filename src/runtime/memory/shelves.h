#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runtime/memory/backing.h"

namespace brazier {

/// Packs rectangles into the layers of a texture, side by side on shelves, and keeps that texture as small as it can.
class Shelves {
public:
    struct Rect {
        std::uint32_t x = 0, y = 0, layer = 0, width = 0, height = 0;
        std::uint32_t alignment = 1;  ///< A power of two that divides its place and its size, and the texture's.
    };

    /// Finds `rect` a place, unless there is none within `limit`.
    std::optional<Rect> add(Rect rect, const AtlasSize& limit);
    void remove(const Rect& rect);

    /// Of a texture that holds them all, with a little to spare so that it need not grow for each one.
    [[nodiscard]] AtlasSize size() const;

private:
    struct Shelf {
        std::uint32_t height = 0;
        std::map<std::uint32_t, Rect> rects;  ///< By x.
    };
    using Layer = std::map<std::uint32_t, Shelf>;  ///< By y.

    template <class Visit>
    void for_each_rect(const Visit& visit) const;

    std::vector<Layer> layers_;
};

}  // namespace brazier
