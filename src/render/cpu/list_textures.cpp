#include "render/cpu/list_textures.h"

#include <algorithm>

#include "core/integers.h"
#include "render/cpu/list_uniform.h"

namespace brazier::cpu {
namespace {

void add_patches(std::vector<TexturePatch>& patches, std::span<const Image> levels, const Shelves::Rect& rect) {
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
        patches.push_back({.x = rect.x >> level,
                           .y = rect.y >> level,
                           .width = levels[level].width,
                           .height = levels[level].height,
                           .layer = rect.layer,
                           .level = level,
                           .bytes = levels[level].rgba});
    }
}

}  // namespace

void ListTextures::prepare(const Atlas& atlas) {
    // A world with a new renderer begins above all the revisions of its old one.
    if (revision_ == 0) atlas_resized_ = revision_ = (std::uint64_t{atlas.restorations()} << 32U) + 1;
    if (!followed_atlas_) drop_unused(atlas);  // No list points to them, and none may ever be made.
    atlas.for_each([this](const Atlas::Entry& entry) {
        if (pictures_.contains(entry.serial)) return;
        pictures_.emplace(entry.serial, Picture{.mipmaps = make_mipmaps(*entry.image, entry.use, entry.layout),
                                                .main = entry.main,
                                                .tail = entry.tail.value_or(Shelves::Rect{}),
                                                .revision = ++revision_});
    });
}

void ListTextures::describe(DrawList& list, std::optional<std::uint64_t> since, const Atlas& atlas,
                            const LookTable& looks) {
    if (followed_atlas_ != atlas.revision()) follow(atlas);
    if (followed_looks_ != looks.revision()) follow(looks);

    std::uint64_t known = since ? *since : std::exchange(default_since_, revision_);
    if (known > revision_) known = 0;  // It is no revision of this world's.
    list.atlas = atlas_since(known);
    list.looks = looks_since(known);
    list.revision = revision_;
}

void ListTextures::drop_unused(const Atlas& atlas) {
    for (auto& [serial, picture] : pictures_) picture.is_kept = false;
    atlas.for_each([this](const Atlas::Entry& entry) {
        if (const auto found = pictures_.find(entry.serial); found != pictures_.end()) found->second.is_kept = true;
    });
    std::erase_if(pictures_, [](const auto& each) { return !each.second.is_kept; });
}

void ListTextures::follow(const Atlas& atlas) {
    prepare(atlas);
    drop_unused(atlas);
    if (std::exchange(atlas_size_, atlas.size()) != atlas.size()) atlas_resized_ = ++revision_;
    followed_atlas_ = atlas.revision();
}

void ListTextures::follow(const LookTable& looks) {
    const std::span<const Cell> cells = looks.cells();
    const std::size_t rows = ceil_div(cells.size(), kLookTableWidth);
    ++revision_;
    if (rows != rows_.size()) {
        table_.resize(rows * kLookTableWidth);
        rows_.resize(rows);
        table_resized_ = revision_;
    }
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t first = row * kLookTableWidth;
        const auto fresh = cells.subspan(first, std::min<std::size_t>(kLookTableWidth, cells.size() - first));
        const auto kept = std::span(table_).subspan(first, fresh.size());
        if (std::ranges::equal(fresh, kept)) continue;
        std::ranges::copy(fresh, kept.begin());
        rows_[row] = revision_;
    }
    followed_looks_ = looks.revision();
}

TextureChanges ListTextures::atlas_since(std::uint64_t since) {
    const bool is_new = since < atlas_resized_;
    atlas_patches_.clear();
    for (auto each = pictures_.begin(); since < revision_ && each != pictures_.end(); ++each) {
        const Picture& picture = each->second;
        if (!is_new && picture.revision <= since) continue;
        add_patches(atlas_patches_, picture.mipmaps.main, picture.main);
        add_patches(atlas_patches_, picture.mipmaps.tail, picture.tail);
    }
    return {.is_new = is_new,
            .width = atlas_size_.width,
            .height = atlas_size_.height,
            .layers = atlas_size_.layers,
            .levels = atlas_size_.levels(),
            .patches = atlas_patches_};
}

TextureChanges ListTextures::looks_since(std::uint64_t since) {
    const bool is_new = since < table_resized_;
    const auto rows = static_cast<std::uint32_t>(rows_.size());
    constexpr std::size_t kRowBytes = kLookTableWidth * sizeof(Cell);
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(table_.data()), rows * kRowBytes);
    look_patches_.clear();
    look_patches_.reserve(rows);
    for (std::uint32_t row = 0; since < revision_ && row < rows; ++row) {
        if (!is_new && rows_[row] <= since) continue;
        if (look_patches_.empty() || look_patches_.back().y + look_patches_.back().height != row)
            look_patches_.push_back({.y = row, .width = kLookTableWidth});
        TexturePatch& patch = look_patches_.back();
        ++patch.height;
        patch.bytes = bytes.subspan(patch.y * kRowBytes, patch.height * kRowBytes);
    }
    return {
        .is_new = is_new, .width = kLookTableWidth, .height = rows, .layers = 1, .levels = 1, .patches = look_patches_};
}

}  // namespace brazier::cpu
