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

void Atlas::grow_for(std::uint32_t width, std::uint32_t height) {
    const std::uint32_t most = device_.limits().texture_size;
    const std::uint32_t old_width = texture_.desc.width;
    const std::uint32_t old_height = texture_.desc.height;
    const bool widen = old_width < width || (old_height >= height && old_width <= old_height);
    if (std::max(width, height) > most || (widen ? old_width : old_height) * 2 > most) {
        fail(ErrorCode::OverLimit, "there is no room for an image of ", width, "x", height, " in the atlas of ", most,
             "x", most, "; unload something or use smaller images");
    }
    resize(widen ? 2 * old_width : old_width, widen ? old_height : 2 * old_height);
    release({.x = widen ? old_width : 0, .y = widen ? 0 : old_height, .width = old_width, .height = old_height});
}

Atlas::Rect Atlas::allocate(std::uint32_t width, std::uint32_t height) {
    const auto waste = [&](const Rect& rect) {
        return rect.width >= width && rect.height >= height ? std::uint64_t{rect.width} * rect.height
                                                            : ~std::uint64_t{0};
    };
    auto best = std::ranges::min_element(free_, {}, waste);
    while (best == free_.end() || waste(*best) == ~std::uint64_t{0}) {
        grow_for(width, height);
        best = std::ranges::min_element(free_, {}, waste);
    }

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
    Texture larger = make_texture(width, height);
    if (!by_content_.empty()) {
        const TextureDesc& old = texture_.desc;
        Encoder encoder(device_);
        for (std::uint32_t level = 0; level < old.levels; ++level) {
            encoder.copy({.texture = texture_.texture.ref(),
                          .level = level,
                          .width = old.width >> level,
                          .height = old.height >> level},
                         larger);
        }
        encoder.submit();
    }
    use(std::move(larger));
}

}  // namespace brazier::gpu
