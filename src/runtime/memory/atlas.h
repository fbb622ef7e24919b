#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "brazier/image.hpp"
#include "runtime/memory/backing.h"

namespace brazier {

/// Finds each image a place in one texture, so that one draw serves them all. An image lies in a block whose sides
/// are powers of two and divide its position, so no mip level mixes two images.
class Atlas {
public:
    static constexpr std::uint32_t kMinSide = 64;

    struct Rect {
        std::uint32_t x = 0, y = 0, width = 0, height = 0;

        bool operator==(const Rect&) const = default;
    };

    struct Entry {
        std::shared_ptr<const Image> image;  ///< Kept, for a new renderer.
        bool display_mips = false;           ///< Its mips are averaged as stored, and not as light.
        Rect rect;
        std::weak_ptr<const Rect> shared;
    };

    explicit Atlas(Backing& backing);

    /// The block is free again when the last copy of the result is dropped. An image that is already here is shared.
    /// Throws OverLimit or OutOfMemory.
    std::shared_ptr<const Rect> add(const std::shared_ptr<const Image>& image, bool display_mips);
    /// Cuts off the halves that are empty, if there is memory for the move.
    void shrink();
    /// For a new renderer: has it make room, and lists every image as a change.
    void restore();

    /// The images that have been placed since a renderer last took them.
    [[nodiscard]] std::span<const Entry* const> changes() const { return changes_; }
    void clear_changes() { changes_.clear(); }
    /// Whether an image has ever found no room.
    [[nodiscard]] bool has_run_short() const { return has_run_short_; }

private:
    Rect allocate(std::uint32_t width, std::uint32_t height);
    void release(Rect rect);
    /// Doubles its sides until a block of this size fits. If it throws, nothing has changed.
    void grow_for(std::uint32_t width, std::uint32_t height);
    void resize(std::uint32_t width, std::uint32_t height);

    Backing& backing_;
    Rect whole_;
    std::vector<Rect> free_;
    std::multimap<std::uint64_t, Entry> by_content_;
    std::vector<const Entry*> changes_;
    bool may_shrink_ = false, has_run_short_ = false;
};

}  // namespace brazier
