#include "effect/noise_image.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/hash.h"
#include "core/linear_algebra.h"

namespace brazier {
namespace {

/// Random points from 0 to 1, one in each cell of a square that repeats.
class Lattice {
public:
    Lattice(int side, std::uint32_t seed) : side_(side), points_(static_cast<std::size_t>(side) * side) {
        std::uint32_t number = 0;
        for (vec2& point : points_) {
            point = {unit_random(seed, number), unit_random(seed, number + 1)};
            number += 2;
        }
    }

    /// Perlin's gradient noise, within about ±0.5. `place` is from 0 to 1.
    [[nodiscard]] float slopes(vec2 place) const {
        const glm::ivec2 cell(place * static_cast<float>(side_));
        const vec2 within = (place * static_cast<float>(side_)) - vec2(cell);
        const auto rise = [&](int x, int y) {
            return glm::dot(at(cell.x + x, cell.y + y) - 0.5F, within - vec2(x, y));
        };
        const vec2 share = within * within * within * ((within * ((within * 6.0F) - 15.0F)) + 10.0F);
        return 2 *
               glm::mix(glm::mix(rise(0, 0), rise(1, 0), share.x), glm::mix(rise(0, 1), rise(1, 1), share.x), share.y);
    }

    /// Worley's noise: the squares of the distances to the two nearest points, in cells.
    [[nodiscard]] vec2 nearest(vec2 place) const {
        const glm::ivec2 cell(glm::floor(place * static_cast<float>(side_)));
        const vec2 within = (place * static_cast<float>(side_)) - vec2(cell);
        vec2 least(9);
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            const glm::ivec2 step((neighbour % 3) - 1, (neighbour / 3) - 1);
            const vec2 way = vec2(step) + 0.1F + (0.8F * at(cell.x + step.x, cell.y + step.y)) - within;
            const float square = glm::dot(way, way);
            least = {std::min(least.x, square), std::min(least.y, std::max(least.x, square))};
        }
        return least;
    }

private:
    [[nodiscard]] vec2 at(int x, int y) const {
        return points_[((y + (2 * side_)) % side_ * side_) + ((x + (2 * side_)) % side_)];
    }

    int side_;
    std::vector<vec2> points_;
};

/// Lattices that are each twice as fine as the one before.
class Octaves {
public:
    Octaves(int side, int count, std::uint32_t seed) {
        for (int octave = 0; octave < count; ++octave) lattices_.emplace_back(side << octave, derive(seed, octave));
    }

    /// Each counts `gain` times as much as the one before.
    template <class Noise>
    [[nodiscard]] float sum(float gain, const Noise& noise) const {
        float total = 0;
        float weight = 1;
        for (const Lattice& lattice : lattices_) total += noise(lattice) * std::exchange(weight, weight * gain);
        return total;
    }

    [[nodiscard]] float slopes(vec2 place, float gain = 0.5F) const {
        return sum(gain, [place](const Lattice& lattice) { return lattice.slopes(place); });
    }

private:
    std::vector<Lattice> lattices_;
};

/// The atlas does not filter across an image's edge, so the last row and column are the first again.
template <class Noise>
std::shared_ptr<const Image> image_of(std::uint32_t side, const Noise& noise) {
    std::vector<vec2> values;
    vec2 low(1e9F);
    vec2 high(-1e9F);
    for (std::uint32_t texel = 0; texel < side * side; ++texel) {
        const vec2 place = vec2(texel % side % (side - 1), texel / side % (side - 1)) / static_cast<float>(side - 1);
        values.emplace_back(noise(place));
        low = glm::min(low, values.back());
        high = glm::max(high, values.back());
    }
    Image image{.width = side, .height = side, .rgba = {}};
    image.rgba.reserve(4 * values.size());
    for (const vec2 value : values) {
        const glm::u8vec2 levels((255.0F * (value - low) / (high - low)) + 0.5F);
        image.rgba.insert(image.rgba.end(), {levels.x, levels.y, levels.y, 255});
    }
    return std::make_shared<const Image>(std::move(image));
}

std::shared_ptr<const Image> make_noise(NoiseKind kind) {
    constexpr std::uint32_t kSide = 256;
    const auto seed = static_cast<std::uint32_t>(kind);
    const Octaves across(3, 3, derive(seed, 100));
    const Octaves down(3, 3, derive(seed, 200));
    const auto swirl = [&](vec2 place) { return vec2(across.slopes(place), down.slopes(place)); };
    switch (kind) {
        case NoiseKind::Clouds:
            return image_of(kSide, [octaves = Octaves(4, 5, seed)](vec2 place) { return octaves.slopes(place); });
        case NoiseKind::Billows:
            return image_of(kSide, [octaves = Octaves(4, 3, seed)](vec2 place) {
                return -octaves.sum(0.4F, [place](const Lattice& lattice) { return lattice.nearest(place).x; });
            });
        case NoiseKind::Cells:
            return image_of(kSide, [&swirl, lattice = Lattice(6, seed)](vec2 place) {
                const vec2 distances = glm::sqrt(lattice.nearest(place + (0.03F * swirl(place))));
                return 1 / (0.15F + distances.y - distances.x);
            });
        case NoiseKind::Veins:
            return image_of(kSide, [octaves = Octaves(3, 4, seed)](vec2 place) {
                return 1 / (0.12F + std::abs(octaves.slopes(place)));
            });
        default: return image_of(kSide / 2, swirl);
    }
}

template <NoiseKind Kind>
const std::shared_ptr<const Image>& made_once() {
    static const std::shared_ptr<const Image> image = make_noise(Kind);
    return image;
}

}  // namespace

const std::shared_ptr<const Image>& noise_image(NoiseKind kind) {
    constexpr std::array kMakers = {made_once<NoiseKind::Clouds>, made_once<NoiseKind::Billows>,
                                    made_once<NoiseKind::Cells>, made_once<NoiseKind::Veins>,
                                    made_once<NoiseKind::Swirl>};
    return kMakers[static_cast<std::size_t>(kind)]();
}

}  // namespace brazier
