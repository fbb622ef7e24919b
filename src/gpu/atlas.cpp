#include "gpu/atlas.h"

#include <algorithm>
#include <bit>

#include "core/text.h"
#include "gpu/encoder.h"
#include "gpu/mipmaps.h"

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kFirstSide = 64;

std::uint32_t levels_of(std::uint32_t width, std::uint32_t height) {
    return static_cast<std::uint32_t>(std::bit_width(std::min(width, height)));
}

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

Atlas::Atlas(Device& device) : device_(device) {
    resize(kFirstSide, kFirstSide);
    free_.push_back({.width = kFirstSide, .height = kFirstSide});
}

std::shared_ptr<const Atlas::Rect> Atlas::add(const std::shared_ptr<const Image>& image, bool display_mips) {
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
        by_content_.erase(place);
        may_shrink_ = true;
    });
    place->second.shared = shared;
    upload(place->second);
    return shared;
}

void Atlas::rebuild() {
    use(make_texture(texture_.desc.width, texture_.desc.height));
    for (const auto& [content, entry] : by_content_) upload(entry);
}

void Atlas::upload(const Entry& entry) {
    if (texture_.texture.ref() == nullptr) return;
    const Rect& rect = entry.rect;
    Image level = pad(*entry.image, rect.width, rect.height);
    for (std::uint32_t number = 0; number < levels_of(rect.width, rect.height); ++number) {
        if (number > 0) level = halve(level, entry.display_mips);
        device_.write({.texture = texture_.texture.ref(),
                       .level = number,
                       .x = rect.x >> number,
                       .y = rect.y >> number,
                       .width = level.width,
                       .height = level.height},
                      level.rgba);
    }
}

void Atlas::shrink() {
    if (!std::exchange(may_shrink_, false)) return;
    std::uint32_t width = kFirstSide;
    std::uint32_t height = kFirstSide;
    for (const auto& [content, entry] : by_content_) {
        width = std::max(width, std::bit_ceil(entry.rect.x + entry.rect.width));
        height = std::max(height, std::bit_ceil(entry.rect.y + entry.rect.height));
    }
    if (width == texture_.desc.width && height == texture_.desc.height) return;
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
    const std::uint32_t most = device_.limits().texture_size;
    const std::vector<Rect> was_free = free_;
    Rect whole{.width = texture_.desc.width, .height = texture_.desc.height};
    try {
        while (best_fit(free_, width, height) == free_.end()) {
            const bool widen = whole.width < width || (whole.height >= height && whole.width <= whole.height);
            if (std::max(width, height) > most || (widen ? whole.width : whole.height) * 2 > most) {
                fail(ErrorCode::OverLimit, "there is no room for an image that rounds up to ", width, "x", height,
                     " in the atlas of ", most, "x", most, "; unload something or use smaller images");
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
        device_.note_shortage();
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

Texture Atlas::make_texture(std::uint32_t width, std::uint32_t height) {
    return device_.texture({.label = "the atlas of images",
                            .width = width,
                            .height = height,
                            .levels = levels_of(width, height),
                            .srgb_view = true});
}

void Atlas::use(Texture texture) {
    linear_view_ = device_.view(texture, Format::Rgba8UnormSrgb);
    texture_ = std::move(texture);
    ++generation_;
}

void Atlas::resize(std::uint32_t width, std::uint32_t height) {
    Texture other = make_texture(width, height);
    if (!by_content_.empty()) {
        const std::uint32_t kept_width = std::min(width, texture_.desc.width);
        const std::uint32_t kept_height = std::min(height, texture_.desc.height);
        Encoder encoder(device_);
        for (std::uint32_t level = 0; level < levels_of(kept_width, kept_height); ++level) {
            encoder.copy({.texture = texture_.texture.ref(),
                          .level = level,
                          .width = kept_width >> level,
                          .height = kept_height >> level},
                         other);
        }
        encoder.submit();
    }
    use(std::move(other));
}

}  // namespace brazier::gpu
