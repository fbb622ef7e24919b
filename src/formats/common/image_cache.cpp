#include "formats/common/image_cache.h"

#include <algorithm>

#include "io/files/data_url.h"
#include "io/image/image_codecs.h"

namespace brazier {
namespace {

void flip(Image& image) {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * image.width;
    for (std::uint32_t y = 0; y < image.height / 2; ++y) {
        const auto top = image.rgba.begin() + (y * row);
        std::swap_ranges(top, top + row, image.rgba.end() - ((y + 1) * row));
    }
}

}  // namespace

bool ImageCache::is_given(std::string_view name) const {
    return std::ranges::find(given_, name, &NamedImage::name) != given_.end();
}

SharedImage ImageCache::take(const NamedImage& given) {
    const auto& [name, bytes, width, height] = given;
    if (width == 0 && height == 0)
        return std::make_shared<const Image>(
            context_.decode({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    check_pixels(width, height, bytes.size());
    Image image{.width = width, .height = height, .rgba = {}};
    context_.count_image(image);
    image.rgba.assign(bytes.begin(), bytes.end());
    return std::make_shared<const Image>(std::move(image));
}

SharedImage ImageCache::get(std::string_view url) {
    if (const auto known = images_.find(url); known != images_.end()) return known->second;
    SharedImage image;
    if (const auto given = std::ranges::find(given_, url, &NamedImage::name); given != given_.end()) {
        image = take(*given);
    } else if (url.starts_with("data:")) {
        context_.budget().spend(LoadBudget::Of::Steps, static_cast<double>(url.size()) / 16);
        image = std::make_shared<const Image>(context_.decode(decode_data_url(url)));
    } else {
        files_.push_back(context_.resolve(document_, url));
        image = context_.image_at(files_.back());
    }
    return images_[std::string(url)] = std::move(image);
}

void ImageCache::put(std::string url, Image image) {
    context_.count_image(image);
    images_[std::move(url)] = std::make_shared<const Image>(std::move(image));
}

SharedImage ImageCache::upside_down(const SharedImage& image) {
    SharedImage& flipped = flipped_[image];
    if (!flipped) flipped = context_.edited(*image, flip);
    return flipped;
}

}  // namespace brazier
