#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "brazier/image.hpp"
#include "core/atlas_records.h"
#include "runtime/memory/backing.h"
#include "runtime/memory/image_layout.h"
#include "runtime/memory/shelves.h"

namespace brazier {

/// Finds each image a place in the layers of one texture, so that one draw serves them all.
class Atlas {
public:
    struct Entry {
        std::shared_ptr<const Image> image;  ///< Kept, for a new renderer.
        ImageUse use;
        ImageLayout layout;
        Shelves::Rect main;
        std::optional<Shelves::Rect> tail;
        std::uint64_t serial = 0;  ///< No other entry of its atlas ever has it.

        // For the records of what draws it.
        [[nodiscard]] std::uint32_t corner() const { return main.x | (main.y << 16U); }
        [[nodiscard]] std::uint32_t layer() const { return main.layer | (layout.main.last_level << 16U); }
        [[nodiscard]] TailRecord tail_record() const;
    };

    explicit Atlas(Backing& backing);

    /// Its room is free again when the last copy of the result is dropped. An image that is already here for the same
    /// use is shared. Throws OverLimit or OutOfMemory, and nothing has then changed.
    std::shared_ptr<const Entry> add(const std::shared_ptr<const Image>& image, const ImageUse& use);
    /// Cuts off the layers and edges that are empty, if there is memory for the move.
    void shrink();
    /// For a new renderer: has it make room, and lists every image as a change.
    void restore();

    /// The images that have been placed since a renderer last took them.
    [[nodiscard]] std::span<const Entry* const> changes() const { return changes_; }
    void clear_changes() { changes_.clear(); }
    /// Calls `visit(entry)` for each image, new or not.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const auto& [content, shared] : by_content_) visit(shared.entry);
    }
    [[nodiscard]] const AtlasSize& size() const { return size_; }
    /// Rises when an image comes or goes, and with each resize. It is never zero.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// How many renderers it has had before the present one.
    [[nodiscard]] std::uint32_t restorations() const { return restorations_; }
    /// Whether an image has ever found no room.
    [[nodiscard]] bool has_run_short() const { return has_run_short_; }

private:
    struct Shared {
        Entry entry;
        std::weak_ptr<const Entry> users;
    };

    void place(Entry& entry);
    void release(const Entry& entry);
    void resize(const AtlasSize& size);

    Backing& backing_;
    AtlasSize size_;
    Shelves shelves_;
    std::multimap<std::uint64_t, Shared> by_content_;
    std::vector<const Entry*> changes_;
    std::uint64_t revision_ = 0;
    std::uint32_t restorations_ = 0;
    bool may_shrink_ = false, has_run_short_ = false;
};

}  // namespace brazier
