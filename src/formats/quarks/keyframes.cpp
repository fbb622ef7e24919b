#include "formats/quarks/keyframes.h"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>
#include <limits>
#include <utility>

namespace brazier::quarks {
namespace {

std::vector<vec2> read_handles(const Node& numbers, std::size_t count, double fps) {
    const std::vector<Node> items = numbers.list(2 * count);
    std::vector<vec2> handles;
    handles.reserve(count);
    for (std::size_t at = 0; at < count; ++at)
        handles.emplace_back(items[2 * at].number() / fps, items[(2 * at) + 1].number());
    return handles;
}

/// A track has lists of times and of values, or else a list of keys with both.
std::pair<std::vector<Node>, std::vector<Node>> times_and_values(const Node& track) {
    if (track["times"]) return {track["times"].list(1), track["values"].list()};
    std::vector<Node> times;
    std::vector<Node> values;
    for (const Node& key : track["keys"].list(1)) {
        const Node value = key["value"];
        if (!value) continue;
        times.push_back(key["time"]);
        for (const Node& part : value.is_list() ? value.list() : std::vector{value}) values.push_back(part);
    }
    if (times.empty()) track["keys"].refuse("none of these has a value");
    return {times, values};
}

}  // namespace

std::optional<Binding> binding_of(std::string_view name) {
    constexpr auto kProperties =
        std::to_array<std::string_view>({"position", "quaternion", "scale", "rotation", "visible"});
    Binding binding;
    if (name.size() > 3 && name.ends_with(']') && name[name.size() - 3] == '[') {
        const std::size_t part = std::string_view("xyzw").find(name[name.size() - 2]);
        if (part == std::string_view::npos) return std::nullopt;
        binding.part = static_cast<int>(part);
        name.remove_suffix(3);
    }
    const std::size_t dot = name.rfind('.');
    const auto property = std::ranges::find(kProperties, name.substr(dot + 1));
    if (dot == std::string_view::npos || property == kProperties.end()) return std::nullopt;
    binding.property = static_cast<Property>(property - kProperties.begin());
    binding.object = name.substr(0, dot);
    binding.object.remove_prefix(binding.object.find_last_of("/:") + 1);  // What comes before is a folder.
    return binding;
}

Keyframes::Keyframes(const Node& track, const Binding& binding, double fps) {
    if (!binding.part && binding.property != Property::Visible)
        parts_ = binding.property == Property::Quaternion ? 4 : 3;
    is_quaternion_ = parts_ == 4 && track["type"].text_or("quaternion") == "quaternion";
    read_keys(track, fps);

    const double asked = track["interpolation"].number_or(0);
    const auto is = [asked](Interpolation kind) { return asked == static_cast<double>(kind); };
    const Node settings = track["settings"];
    if (is(Interpolation::Discrete) || binding.property == Property::Visible) {
        interpolation_ = Interpolation::Discrete;
    } else if (is(Interpolation::Smooth) && !is_quaternion_) {
        interpolation_ = Interpolation::Smooth;
    } else if (is(Interpolation::Bezier) && settings["inTangents"] && settings["outTangents"]) {
        interpolation_ = Interpolation::Bezier;
        handles_in_ = read_handles(settings["inTangents"], times_.size() * parts_, fps);
        handles_out_ = read_handles(settings["outTangents"], times_.size() * parts_, fps);
    }
}

void Keyframes::read_keys(const Node& track, double fps) {
    const auto [times, values] = times_and_values(track);
    const std::size_t stride = values.size() / times.size();
    if (std::cmp_less(stride, parts_)) track.refuse("this must have ", parts_, " values for each of its times");
    for (std::size_t key = 0; key < times.size(); ++key) {
        const double time = times[key].number() / fps;
        times_.push_back(key == 0 ? time : std::max(time, times_.back()));
        vec4& value = values_.emplace_back(0);
        for (int part = 0; part < parts_; ++part)
            value[part] = static_cast<float>(values[(key * stride) + part].number());
    }
}

double Keyframes::end_of(const Node& track) { return times_and_values(track).first.back().number(); }

vec4 Keyframes::at(double time, bool loops) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
    if (next == 0) return values_.front();
    const vec4 from = values_[next - 1];
    if (next == times_.size() || interpolation_ == Interpolation::Discrete) return from;

    const vec4 to = values_[next];
    const double span = times_[next] - times_[next - 1];
    const auto t = static_cast<float>((time - times_[next - 1]) / span);
    if (interpolation_ == Interpolation::Bezier) {
        vec4 value(0);
        for (int part = 0; part < parts_; ++part) value[part] = bezier_after(next - 1, part, time);
        return value;
    }
    if (interpolation_ == Interpolation::Smooth) {
        const vec4 slopes = (slope_at(next - 1, loops) * (1 - t)) - (slope_at(next, loops) * t);
        return glm::mix(from, to, t * t * (3 - (2 * t))) + (slopes * static_cast<float>(span) * t * (1 - t));
    }
    if (!is_quaternion_) return glm::mix(from, to, t);
    const quat turn = glm::slerp(quat(from.w, vec3(from)), quat(to.w, vec3(to)), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

double Keyframes::next_key(double time) const {
    const auto next = std::ranges::upper_bound(times_, time);
    return next == times_.end() ? std::numeric_limits<double>::infinity() : *next;
}

vec4 Keyframes::slope_at(std::size_t key, bool loops) const {
    const auto slope_after = [this](std::size_t first) {
        const auto span = static_cast<float>(times_[first + 1] - times_[first]);
        return span > 0 ? (values_[first + 1] - values_[first]) / span : vec4(0);
    };
    const std::size_t last = times_.size() - 1;
    if (key > 0 && key < last) return (slope_after(key - 1) + slope_after(key)) / 2.0F;
    if (loops) return (slope_after(last - 1) + slope_after(0)) / 2.0F;
    // three.js sets off from rest, but arrives at half speed.
    return key == 0 ? vec4(0) : slope_after(last - 1) / 2.0F;
}

float Keyframes::bezier_after(std::size_t key, int part, double time) const {
    const vec2 start(times_[key], values_[key][part]);
    const vec2 end(times_[key + 1], values_[key + 1][part]);
    const vec2 leaving = handles_out_[(key * parts_) + part];
    const vec2 arriving = handles_in_[((key + 1) * parts_) + part];
    // Bisection finds the parameter at which the curve reaches the time.
    vec2 point = start;
    float t = 0.5F;
    for (int halving = 2; halving < 24; ++halving) {
        const vec2 middle = glm::mix(leaving, arriving, t);
        point = glm::mix(glm::mix(glm::mix(start, leaving, t), middle, t),
                         glm::mix(middle, glm::mix(arriving, end, t), t), t);
        t += std::ldexp(point.x < time ? 1.0F : -1.0F, -halving);
    }
    return point.y;
}

}  // namespace brazier::quarks
