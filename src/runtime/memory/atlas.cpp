#include "runtime/memory/atlas.h"

#include <algorithm>
#include <utility>

#include "core/faults.h"
#include "core/text.h"

namespace brazier {
namespace {

std::uint64_t fingerprint(const Image& image) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size()});
}

}  // namespace

TailRecord Atlas::Entry::tail_record() const {
    if (!tail || !layout.tail) return {};
    return {.corner = tail->x | (tail->y << 16U),
            .layer = tail->layer,
            .size = layout.tail->frame_width | (layout.tail->frame_height << 16U),
            .first_level = layout.tail_level};
}

Atlas::Atlas(Backing& backing) : backing_(backing) { resize({}); }

std::shared_ptr<const Atlas::Entry> Atlas::add(const std::shared_ptr<const Image>& image, const ImageUse& use) {
    if (image->rgba.size() != std::uint64_t{4} * image->width * image->height)
        fail(ErrorCode::BadArgument, "an image of ", image->width, "x", image->height, " lacks its pixels");
    const std::uint64_t content = fingerprint(*image);
    for (auto [known, end] = by_content_.equal_range(content); known != end; ++known) {
        const Entry& entry = known->second.entry;
        if (entry.use == use && entry.image->width == image->width && entry.image->rgba == image->rgba)
            return known->second.users.lock();
    }
    Entry entry{.image = image,
                .use = use,
                .layout = lay_out(image->width, image->height, use, backing_.capacity().atlas_side),
                .main = {},
                .tail = {}};
    place(entry);
    entry.serial = ++revision_;
    const auto added = by_content_.emplace(content, Shared{.entry = std::move(entry), .users = {}});
    const std::shared_ptr<const Entry> shared(&added->second.entry, [this, added](const Entry* kept) {
        release(*kept);
        std::erase(changes_, kept);
        by_content_.erase(added);
        may_shrink_ = true;
        ++revision_;
    });
    added->second.users = shared;
    changes_.push_back(shared.get());
    return shared;
}

void Atlas::place(Entry& entry) {
    const Capacity capacity = backing_.capacity();
    const AtlasSize limit{.width = capacity.atlas_side, .height = capacity.atlas_side, .layers = capacity.atlas_layers};
    const auto find_room = [&](const Sheet& sheet) {
        const auto rect =
            shelves_.add({.width = sheet.width(), .height = sheet.height(), .alignment = sheet.alignment()}, limit);
        if (!rect) {
            fail(ErrorCode::OverLimit, "there is no room for an image of ", entry.image->width, "x",
                 entry.image->height, " in an atlas of ", limit.layers, " layers of ", limit.width, "x", limit.height,
                 "; unload something or use smaller images");
        }
        return *rect;
    };
    try {
        entry.main = find_room(entry.layout.main);
        if (entry.layout.tail) entry.tail = find_room(*entry.layout.tail);
        const AtlasSize needed = shelves_.size();
        const bool fits = needed.width <= size_.width && needed.height <= size_.height && needed.layers <= size_.layers;
        if (!fits || (size_.width | size_.height) % entry.main.alignment != 0) resize(needed);
    } catch (const Error&) {
        release(entry);
        has_run_short_ = true;
        throw;
    }
}

void Atlas::release(const Entry& entry) {
    if (entry.main.width > 0) shelves_.remove(entry.main);
    if (entry.tail) shelves_.remove(*entry.tail);
}

void Atlas::restore() {
    ++restorations_;
    resize(size_);
    changes_.clear();
    for (const auto& [content, shared] : by_content_) changes_.push_back(&shared.entry);
}

void Atlas::shrink() {
    if (!std::exchange(may_shrink_, false)) return;
    if (const AtlasSize needed = shelves_.size(); needed != size_)
        may_shrink_ = !if_there_is_room([&] { resize(needed); });
}

void Atlas::resize(const AtlasSize& size) {
    backing_.resize_atlas(size);
    size_ = size;
    ++revision_;
}

}  // namespace brazier
