#include "runtime/memory/atlas.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/faults.h"
#include "core/text.h"

namespace brazier {
namespace {

/// The smallest that is large enough, or the end.
auto best_fit(const std::vector<Atlas::Rect>& rects, std::uint32_t width, std::uint32_t height) {
    const auto waste = [&](const Atlas::Rect& rect) {
        return rect.width >= width && rect.height >= height ? std::uint64_t{rect.width} * rect.height : UINT64_MAX;
    };
    const auto best = std::ranges::min_element(rects, {}, waste);
    return best != rects.end() && waste(*best) != UINT64_MAX ? best : rects.end();
}

std::uint64_t fingerprint(const Image& image) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size()});
}

}  // namespace

Atlas::Atlas(Backing& backing) : backing_(backing) {
    resize(kMinSide, kMinSide);
    free_.push_back(whole_);
}

std::shared_ptr<const Atlas::Rect> Atlas::add(const std::shared_ptr<const Image>& image, bool display_mips) {
    if (image->rgba.size() != std::uint64_t{4} * image->width * image->height)
        fail(ErrorCode::BadArgument, "an image of ", image->width, "x", image->height, " lacks its pixels");
    const std::uint64_t content = fingerprint(*image);
    for (auto [known, end] = by_content_.equal_range(content); known != end; ++known) {
        const Entry& entry = known->second;
        if (entry.display_mips == display_mips && entry.image->width == image->width &&
            entry.image->rgba == image->rgba)
            return entry.shared.lock();
    }
    const Rect rect = allocate(std::bit_ceil(image->width), std::bit_ceil(image->height));
    const auto place =
        by_content_.emplace(content, Entry{.image = image, .display_mips = display_mips, .rect = rect, .shared = {}});
    const std::shared_ptr<const Rect> shared(&place->second.rect, [this, place](const Rect* kept) {
        release(*kept);
        std::erase(changes_, &place->second);
        by_content_.erase(place);
        may_shrink_ = true;
    });
    place->second.shared = shared;
    changes_.push_back(&place->second);
    return shared;
}

void Atlas::restore() {
    resize(whole_.width, whole_.height);
    changes_.clear();
    for (const auto& [content, entry] : by_content_) changes_.push_back(&entry);
}

void Atlas::shrink() {
    if (!std::exchange(may_shrink_, false)) return;
    std::uint32_t width = kMinSide;
    std::uint32_t height = kMinSide;
    for (const auto& [content, entry] : by_content_) {
        width = std::max(width, std::bit_ceil(entry.rect.x + entry.rect.width));
        height = std::max(height, std::bit_ceil(entry.rect.y + entry.rect.height));
    }
    if (width == whole_.width && height == whole_.height) return;
    may_shrink_ = !if_there_is_room([&] { resize(width, height); });
    if (may_shrink_) return;
    for (const Rect& rect : std::exchange(free_, {})) {
        if (rect.x < width && rect.y < height)
            release({.x = rect.x,
                     .y = rect.y,
                     .width = std::min(rect.width, width),
                     .height = std::min(rect.height, height)});
    }
}

void Atlas::grow_for(std::uint32_t width, std::uint32_t height) {
    const std::uint32_t max_side = backing_.capacity().atlas_side;
    const std::vector<Rect> was_free = free_;
    Rect whole = whole_;
    try {
        while (best_fit(free_, width, height) == free_.end()) {
            const bool widen = whole.width < width || (whole.height >= height && whole.width <= whole.height);
            if (std::max(width, height) > max_side || (widen ? whole.width : whole.height) * 2 > max_side) {
                fail(ErrorCode::OverLimit, "there is no room for an image that rounds up to ", width, "x", height,
                     " in the atlas of ", max_side, "x", max_side, "; unload something or use smaller images");
            }
            release({.x = widen ? whole.width : 0,
                     .y = widen ? 0 : whole.height,
                     .width = whole.width,
                     .height = whole.height});
            (widen ? whole.width : whole.height) *= 2;
        }
        resize(whole.width, whole.height);
    } catch (const Error&) {
        free_ = was_free;
        has_run_short_ = true;
        throw;
    }
}

Atlas::Rect Atlas::allocate(std::uint32_t width, std::uint32_t height) {
    if (best_fit(free_, width, height) == free_.end()) grow_for(width, height);
    const auto best = best_fit(free_, width, height);
    Rect rect = *best;
    free_.erase(best);
    while (rect.width > width || rect.height > height) {
        const bool split_width = rect.width > width && (rect.width > rect.height || rect.height == height);
        (split_width ? rect.width : rect.height) /= 2;
        free_.push_back({.x = rect.x + (split_width ? rect.width : 0),
                         .y = rect.y + (split_width ? 0 : rect.height),
                         .width = rect.width,
                         .height = rect.height});
    }
    return rect;
}

void Atlas::release(Rect rect) {
    const auto join = [&](bool sideways) {
        Rect buddy = rect;
        (sideways ? buddy.x : buddy.y) ^= sideways ? rect.width : rect.height;
        if (std::erase(free_, buddy) == 0) return false;
        rect = {.x = std::min(rect.x, buddy.x),
                .y = std::min(rect.y, buddy.y),
                .width = rect.width * (sideways ? 2 : 1),
                .height = rect.height * (sideways ? 1 : 2)};
        return true;
    };
    // Joining in the reverse of the order of splitting lets an emptied atlas become one block again.
    while (join(rect.width >= rect.height) || join(rect.width < rect.height)) {}
    free_.push_back(rect);
}

void Atlas::resize(std::uint32_t width, std::uint32_t height) {
    backing_.resize_atlas(width, height);
    whole_ = {.width = width, .height = height};
}

}  // namespace brazier
