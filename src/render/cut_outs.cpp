#include "render/cut_outs.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/hash.h"
#include "render/texels.h"

namespace brazier {
namespace {

/// Of the share shown, or of the holes if they are less. A level that is this near is left alone.
constexpr double kShareTolerance = 0.04;
/// Scaled alphas stop at 1, which the histogram cannot foresee. So it is measured again, up to this many times.
constexpr int kScalings = 4;
/// Each scaling is by a power of the first, up to the second either way.
constexpr double kGainStep = 1.01;
constexpr int kMostGainSteps = 560;

/// The share of an image that has each alpha.
using AlphaHistogram = std::array<double, 256>;

AlphaHistogram sampled_alphas(const Image& level) {
    const std::size_t texels = level.rgba.size() / 4;
    const int parts = texels <= 4096 ? 4 : 2;  // Samples across a texel.
    const double share = 1.0 / static_cast<double>(texels) / (parts * parts);
    AlphaHistogram histogram{};
    for_each_texel(level, [&](std::uint32_t x, std::uint32_t y) {
        const auto alpha = [&](std::uint32_t right, std::uint32_t down) -> int {
            return texel_at(level, (x + right) % level.width, (y + down) % level.height)[3];
        };
        const std::array corners = {alpha(0, 0), alpha(1, 0), alpha(0, 1), alpha(1, 1)};
        const int whole = 2 * parts;
        for (int v = 1; v < whole; v += 2) {
            const int left = (corners[0] * (whole - v)) + (corners[2] * v);
            const int right = (corners[1] * (whole - v)) + (corners[3] * v);
            for (int u = 1; u < whole; u += 2)
                histogram[((left * (whole - u)) + (right * u)) / (whole * whole)] += share;
        }
    });
    return histogram;
}

double shown_with_gain(const AlphaHistogram& histogram, const ImageUse& use, double gain) {
    double shown = 0;
    for (std::size_t alpha = 0; alpha < histogram.size(); ++alpha) {
        const double scaled = std::min(static_cast<double>(alpha) * gain, 255.0);
        if (scaled >= use.cutoff) shown += histogram[alpha] * (use.alpha == Alpha::Cuts ? 1 : scaled / 255);
    }
    return shown;
}

/// The gain nearest to 1 that shows `share` within `tolerance`, or else the one that just passes it.
double gain_for(const AlphaHistogram& histogram, const ImageUse& use, double share, double tolerance) {
    const double way = shown_with_gain(histogram, use, 1) < share ? 1 : -1;
    int low = 0;
    int high = kMostGainSteps;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        const double missing = way * (share - shown_with_gain(histogram, use, std::pow(kGainStep, way * middle)));
        (missing > tolerance ? low : high) = middle;
    }
    return std::pow(kGainStep, way * high);
}

template <class Gain>
void scale_alphas(Image& level, const Gain& gain_at) {
    for (std::size_t texel = 0; texel < level.rgba.size() / 4; ++texel) {
        std::uint8_t& alpha = level.rgba[(4 * texel) + 3];
        alpha = static_cast<std::uint8_t>(std::min(std::round(alpha * gain_at(texel)), 255.0));
    }
}

}  // namespace

double share_shown(const Image& image, const ImageUse& use) {
    AlphaHistogram histogram{};
    const double share = 4.0 / static_cast<double>(image.rgba.size());
    for (std::size_t at = 3; at < image.rgba.size(); at += 4) histogram[image.rgba[at]] += share;
    return shown_with_gain(histogram, use, 1);
}

void keep_share_shown(Image& level, const ImageUse& use, double share) {
    const double tolerance = (kShareTolerance * std::min(share, 1 - share)) + 1e-6;
    bool is_roughened = false;
    for (int scalings = 0; scalings < kScalings;) {
        const AlphaHistogram histogram = sampled_alphas(level);
        const auto misses = [&](double gain) {
            return std::abs(shown_with_gain(histogram, use, gain) - share) > tolerance;
        };
        if (!misses(1)) return;
        const double gain = gain_for(histogram, use, share, tolerance / 2);
        if (!misses(gain) || is_roughened) {
            scale_alphas(level, [gain](std::size_t /*texel*/) { return gain; });
            ++scalings;
            continue;
        }
        // A fine pattern averages to one alpha, which would show all or nothing. Noise gives it something to cut.
        scale_alphas(level, [gain](std::size_t texel) {
            return gain * (0.5 + unit_random(0, static_cast<std::uint32_t>(texel)));
        });
        is_roughened = true;
    }
}

}  // namespace brazier
