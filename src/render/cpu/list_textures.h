#pragma once

#include <map>

#include "brazier/draw_list.hpp"
#include "render/cpu/particles/look_table.h"
#include "render/mipmaps.h"
#include "runtime/memory/atlas.h"

namespace brazier::cpu {

/// The two textures of a draw list. It notes the revision at which each part changed, and nothing of who has taken it,
/// so it can bring any number of presenters up to date from any earlier list.
class ListTextures {
public:
    /// Filters the images that are new. Earlier lists stay valid.
    void prepare(const Atlas& atlas);
    /// Fills in the list's textures and revision. `since` is as in a ListView.
    void describe(DrawList& list, std::optional<std::uint64_t> since, const Atlas& atlas, const LookTable& looks);

private:
    struct Picture {
        Mipmaps mipmaps;
        Shelves::Rect main, tail;
        std::uint64_t revision = 0;
        bool is_kept = true;
    };

    void drop_unused(const Atlas& atlas);
    void follow(const Atlas& atlas);
    void follow(const LookTable& looks);
    [[nodiscard]] TextureChanges atlas_since(std::uint64_t since);
    [[nodiscard]] TextureChanges looks_since(std::uint64_t since);

    std::uint64_t revision_ = 0;  ///< Zero until the atlas is first seen.
    std::uint64_t default_since_ = 0;

    std::optional<std::uint64_t> followed_atlas_, followed_looks_;  ///< Their own revisions.
    std::map<std::uint64_t, Picture> pictures_;                     ///< By the serials of their entries.
    AtlasSize atlas_size_;
    std::vector<Cell> table_;          ///< In whole rows.
    std::vector<std::uint64_t> rows_;  ///< The revision of each.
    std::uint64_t atlas_resized_ = 0, table_resized_ = 0;
    std::vector<TexturePatch> atlas_patches_, look_patches_;
};

}  // namespace brazier::cpu
