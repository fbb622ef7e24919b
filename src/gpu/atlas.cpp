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

std::array<std::uint64_t, 2> fingerprint(const Image& image, bool display_mips) {
    std::uint64_t hash = 0xcbf29ce484222325U;  // FNV-1a.
    for (const std::uint8_t byte : image.rgba) hash = (hash ^ byte) * 0x100000001b3U;
    return {hash, (std::uint64_t{image.width} << 32U) | (image.height << 1U) | (display_mips ? 1U : 0U)};
}

}  // namespace

Atlas::Atlas(Device& device) : device_(device) {
    resize(kFirstSide, kFirstSide);
    free_.push_back({.width = kFirstSide, .height = kFirstSide});
}

std::shared_ptr<const Atlas::Rect> Atlas::add(const Image& image, bool display_mips) {
    const auto content = fingerprint(image, display_mips);
    if (const auto known = by_content_.find(content); known != by_content_.end()) return known->second.lock();

    const Rect rect = allocate(std::bit_ceil(image.width), std::bit_ceil(image.height));
    Image level = pad(image, rect.width, rect.height);
    for (std::uint32_t number = 0; number < levels_of(rect.width, rect.height); ++number) {
        if (number > 0) level = halve(level, display_mips);
        device_.write({.texture = texture_.texture.ref(),
                       .level = number,
                       .x = rect.x >> number,
                       .y = rect.y >> number,
                       .width = level.width,
                       .height = level.height},
                      level.rgba);
    }
    const std::shared_ptr<const Rect> entry(new Rect(rect), [this, content](const Rect* owned) {
        release(*std::unique_ptr<const Rect>(owned));
        by_content_.erase(content);
    });
    by_content_[content] = entry;
    return entry;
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

void Atlas::resize(std::uint32_t width, std::uint32_t height) {
    Texture larger = device_.texture(
        {.label = "atlas", .width = width, .height = height, .levels = levels_of(width, height), .srgb_view = true});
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
    linear_view_ = device_.view(larger, Format::Rgba8UnormSrgb);
    texture_ = std::move(larger);
    ++generation_;
}

}  // namespace brazier::gpu
