#include "render/mipmaps.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/color.h"
#include "render/cut_outs.h"
#include "render/texels.h"

namespace brazier {
namespace {

/// A texel with less than this share of a neighbour's alpha is as good as clear, and its colour may be anything.
constexpr int kClearRatio = 32;

/// Stored bytes as the values that are averaged, and back.
class Transfer {
public:
    explicit Transfer(bool as_stored) {
        for (std::size_t byte = 0; byte < values_.size(); ++byte) {
            const float stored = static_cast<float>(byte) / 255;
            values_[byte] = as_stored ? stored : to_linear(stored);
        }
    }

    [[nodiscard]] float decode(std::uint8_t byte) const { return values_[byte]; }

    [[nodiscard]] std::uint8_t encode(float value) const {
        std::size_t byte = 0;
        for (std::size_t step = 128; step > 0; step /= 2)
            byte += values_[byte + step - 1] + values_[byte + step] <= 2 * value ? step : 0;
        return static_cast<std::uint8_t>(byte);
    }

private:
    std::array<float, 256> values_{};
};

/// Of some texels. If `by_alpha`, each colour counts as much as it is seen.
class Mean {
public:
    Mean(const Transfer& transfer, bool by_alpha) : transfer_(transfer), by_alpha_(by_alpha) {}

    void add(const std::uint8_t* texel, float area = 1) {
        const auto alpha = static_cast<float>(texel[3]);
        const float weight = by_alpha_ ? area * std::max(alpha, 1e-4F) : area;
        for (std::size_t channel = 0; channel < 3; ++channel)
            color_[channel] += transfer_.decode(texel[channel]) * weight;
        weight_ += weight;
        alpha_ += alpha * area;
        area_ += area;
    }

    void write_color(std::uint8_t* texel) const {
        for (std::size_t channel = 0; channel < 3; ++channel)
            texel[channel] = transfer_.encode(color_[channel] / weight_);
    }

    void write(std::uint8_t* texel) const {
        write_color(texel);
        texel[3] = static_cast<std::uint8_t>(std::lround(alpha_ / area_));
    }

private:
    const Transfer& transfer_;
    bool by_alpha_;
    std::array<float, 3> color_{};
    float weight_ = 0, alpha_ = 0, area_ = 0;
};

/// Where each column or row of a frame comes from. A frame's edge may fall within a texel, which then belongs to
/// neither side. Those, and the padding, repeat the nearest texel that is wholly the frame's.
std::vector<std::uint32_t> frame_sources(std::uint32_t side, std::uint32_t frames, std::uint32_t frame,
                                         std::uint32_t frame_side, std::uint32_t padded) {
    const std::uint64_t start = std::uint64_t{side} * frame;  // In parts of a texel, as many as there are frames.
    const std::uint64_t middle = (start + (side / 2)) / frames;
    const std::uint64_t first = std::min((start + frames - 1) / frames, middle);
    const std::uint64_t end = std::max((start + side) / frames, middle + 1);
    const std::uint64_t origin =
        end - first >= frame_side ? first : ((2 * start) + frames) / (std::uint64_t{2} * frames);
    std::vector<std::uint32_t> sources(padded);
    for (std::uint32_t place = 0; place < padded; ++place)
        sources[place] =
            static_cast<std::uint32_t>(std::clamp(origin + std::min(place, frame_side - 1), first, end - 1));
    return sources;
}

class MipmapMaker {
public:
    MipmapMaker(const Image& image, const ImageUse& use, const ImageLayout& layout)
        : image_(image), use_(use), layout_(layout), transfer_(use.as_stored) {}

    [[nodiscard]] Mipmaps of_frame(std::uint32_t column, std::uint32_t row) const {
        Mipmaps frame;
        frame.main.push_back(cut(column, row));
        add_halvings(frame.main, layout_.main);
        if (layout_.tail) {
            frame.tail.push_back(first_of_tail(frame.main, *layout_.tail));
            add_halvings(frame.tail, *layout_.tail);
        }
        if (use_.alpha == Alpha::Ignored) return frame;

        color_clear_texels(frame.main);
        color_clear_texels(frame.tail);
        if (use_.cutoff == 0) return frame;
        const double shown = share_shown(frame.main.front(), use_);
        for (std::size_t level = 1; level < frame.main.size(); ++level)
            keep_share_shown(frame.main[level], use_, shown);
        for (Image& level : frame.tail) keep_share_shown(level, use_, shown);
        return frame;
    }

private:
    [[nodiscard]] Mean mean() const { return {transfer_, use_.alpha != Alpha::Ignored}; }

    [[nodiscard]] Image cut(std::uint32_t column, std::uint32_t row) const {
        const Sheet& sheet = layout_.main;
        Image frame = clear_image(sheet.padded(sheet.frame_width), sheet.padded(sheet.frame_height));
        const auto across = frame_sources(image_.width, sheet.columns, column, sheet.frame_width, frame.width);
        const auto down = frame_sources(image_.height, sheet.rows, row, sheet.frame_height, frame.height);
        std::uint8_t* out = frame.rgba.data();
        for (const std::uint32_t y : down) {
            for (const std::uint32_t x : across) out = std::copy_n(texel_at(image_, x, y), 4, out);
        }
        return frame;
    }

    void add_halvings(std::vector<Image>& levels, const Sheet& sheet) const {
        while (levels.size() <= sheet.last_level) {
            const Image& whole = levels.back();
            Image half = clear_image(whole.width / 2, whole.height / 2);
            for_each_texel(half, [&](std::uint32_t x, std::uint32_t y) {
                Mean four = mean();
                for (std::uint32_t part = 0; part < 4; ++part)
                    four.add(texel_at(whole, (2 * x) + (part % 2), (2 * y) + (part / 2)));
                four.write(texel_at(half, x, y));
            });
            levels.push_back(std::move(half));
        }
    }

    /// Each texel is the mean of what it covers in a level that is at least as fine.
    [[nodiscard]] Image first_of_tail(const std::vector<Image>& main, const Sheet& tail) const {
        const std::uint32_t level = std::max(layout_.main.last_level, 1U) - 1;
        const Image& source = main[level];
        const double across = static_cast<double>(layout_.main.frame_width) / (tail.frame_width << level);
        const double down = static_cast<double>(layout_.main.frame_height) / (tail.frame_height << level);
        const auto overlap = [](std::uint32_t from, std::uint32_t to, double span) {
            return static_cast<float>(std::min(from + 1.0, (to + 1) * span) - std::max<double>(from, to * span));
        };
        Image first = clear_image(tail.frame_width, tail.frame_height);
        for_each_texel(first, [&](std::uint32_t x, std::uint32_t y) {
            Mean covered = mean();
            for (auto row = static_cast<std::uint32_t>(y * down); row < (y + 1) * down; ++row) {
                for (auto column = static_cast<std::uint32_t>(x * across); column < (x + 1) * across; ++column)
                    covered.add(texel_at(source, column, row), overlap(column, x, across) * overlap(row, y, down));
            }
            covered.write(texel_at(first, x, y));
        });
        return first;
    }

    /// Filtering mixes a texel's colour with those of its neighbours, and of the next level, whatever their alphas.
    void color_clear_texels(std::vector<Image>& levels) const {
        for (std::size_t number = levels.size(); number-- > 0;) {
            Image& level = levels[number];
            const Image* coarser = number + 1 < levels.size() ? &levels[number + 1] : nullptr;
            for_each_texel(level, [&](std::uint32_t x, std::uint32_t y) {
                std::uint8_t* texel = texel_at(level, x, y);
                if (texel[3] * kClearRatio >= 255 || color_by_neighbours(level, x, y)) return;
                if (texel[3] == 0 && coarser != nullptr) std::copy_n(texel_at(*coarser, x / 2, y / 2), 3, texel);
            });
        }
    }

    /// Returns whether it was clear beside any of them.
    bool color_by_neighbours(Image& level, std::uint32_t x, std::uint32_t y) const {
        std::uint8_t* texel = texel_at(level, x, y);
        Mean near = mean();
        bool found = false;
        for (std::uint32_t row = std::max(y, 1U) - 1; row < std::min(y + 2, level.height); ++row) {
            for (std::uint32_t column = std::max(x, 1U) - 1; column < std::min(x + 2, level.width); ++column) {
                const std::uint8_t* other = texel_at(level, column, row);
                if (other[3] <= texel[3] * kClearRatio) continue;
                near.add(other);
                found = true;
            }
        }
        if (found) near.write_color(texel);
        return found;
    }

    const Image& image_;
    const ImageUse& use_;
    const ImageLayout& layout_;
    Transfer transfer_;
};

/// Puts one frame's levels into those of its sheet.
void paste(const std::vector<Image>& frame, std::uint32_t column, std::uint32_t row, const ImageUse& use,
           std::vector<Image>& sheet) {
    for (std::size_t level = 0; level < frame.size(); ++level) {
        const Image& part = frame[level];
        if (level == sheet.size()) sheet.push_back(clear_image(use.columns * part.width, use.rows * part.height));
        for (std::uint32_t y = 0; y < part.height; ++y) {
            std::copy_n(texel_at(part, 0, y), 4 * part.width,
                        texel_at(sheet[level], column * part.width, (row * part.height) + y));
        }
    }
}

}  // namespace

Mipmaps make_mipmaps(const Image& image, const ImageUse& use, const ImageLayout& layout) {
    const MipmapMaker maker(image, use, layout);
    if (use.columns * use.rows == 1) return maker.of_frame(0, 0);
    Mipmaps sheets;
    for (std::uint32_t row = 0; row < use.rows; ++row) {
        for (std::uint32_t column = 0; column < use.columns; ++column) {
            const Mipmaps frame = maker.of_frame(column, row);
            paste(frame.main, column, row, use, sheets.main);
            paste(frame.tail, column, row, use, sheets.tail);
        }
    }
    return sheets;
}

}  // namespace brazier
