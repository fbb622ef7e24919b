#include "mesh/clip_sampler.h"

#include <algorithm>

namespace brazier {
namespace {

/// Up to four numbers of a channel's value, from number `first` on.
vec4 sample_channel(const Rig::Channel& channel, float time, std::size_t first = 0) {
    const std::vector<float>& times = channel.times;
    const bool is_cubic = channel.interpolation == Rig::Interpolation::CubicSpline;
    const bool is_turn = channel.property == Rig::Property::Rotation;
    const std::size_t width = channel.values.size() / times.size() / (is_cubic ? 3 : 1);
    const auto row = [&](std::size_t number) {
        vec4 numbers(0);
        std::copy_n(&channel.values[(number * width) + first], std::min<std::size_t>(width - first, 4), &numbers.x);
        return numbers;
    };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    const vec4 from = row(is_cubic ? (3 * key) + 1 : key);
    if (next == 0 || next == times.size() || channel.interpolation == Rig::Interpolation::Step) return from;

    const float span = times[next] - times[key];
    const float share = (time - times[key]) / span;
    if (is_cubic) {
        const float rest = 1 - share;
        return glm::mix(from, row((3 * next) + 1), share * share * (3 - (2 * share))) +
               (span * share * rest * ((rest * row((3 * key) + 2)) - (share * row(3 * next))));
    }
    const vec4 to = row(next);
    if (!is_turn) return glm::mix(from, to, share);
    return turn_toward(unit_rotation(from), unit_rotation(to), share);
}

float duration_of(const Rig::Clip& clip) {
    float duration = 0;
    for (const Rig::Channel& channel : clip.channels) duration = std::max(duration, channel.times.back());
    return duration;
}

}  // namespace

std::vector<ClipInfo> describe_clips(const Rig& rig) {
    std::vector<ClipInfo> clips(rig.clips.size());
    for (std::size_t number = 0; number < clips.size(); ++number)
        clips[number] = {.name = rig.clips[number].name, .duration = duration_of(rig.clips[number])};
    return clips;
}

ClipSampler::ClipSampler(const Rig& rig, const Rig::Clip& clip)
    : rig_(rig), channels_(rig.nodes.size()), duration_(duration_of(clip)) {
    for (const Rig::Channel& channel : clip.channels)
        channels_[channel.node][static_cast<std::size_t>(channel.property)] = &channel;
}

mat4 ClipSampler::local(std::uint32_t node, float time) const {
    const Rig::Node& own = rig_.nodes[node];
    std::array values = {vec4(to_glm(own.position), 0), to_glm(own.rotation), vec4(to_glm(own.scale), 0)};
    for (std::size_t property = 0; property < values.size(); ++property) {
        if (const Rig::Channel* channel = channels_[node][property]) values[property] = sample_channel(*channel, time);
    }
    return compose_matrix(values[0], values[1], values[2]);
}

mat4 ClipSampler::global(std::uint32_t node, float time) const {
    mat4 matrix = local(node, time);
    for (int above = rig_.nodes[node].parent; above >= 0; above = rig_.nodes[static_cast<std::size_t>(above)].parent)
        matrix = local(static_cast<std::uint32_t>(above), time) * matrix;
    return matrix;
}

float ClipSampler::added_weight(std::uint32_t node, std::size_t target, float time) const {
    const Rig::Channel* channel = channels_[node][static_cast<std::size_t>(Rig::Property::Weights)];
    return channel != nullptr ? sample_channel(*channel, time, target).x - rig_.nodes[node].weights[target] : 0;
}

}  // namespace brazier
