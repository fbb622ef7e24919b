#include "formats/quarks/animation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "effect/track.h"
#include "formats/quarks/numbers.h"

namespace brazier::quarks {
namespace {

/// A value just before or after a key is taken this many seconds from it.
constexpr double kInstant = 1e-7;
constexpr double kShortestKeyGap = 1e-3;
/// Of a place, in metres, and of an axis, as a share of the longest.
constexpr float kKeyTolerance = 1e-3F;
constexpr double kStepsPerLink = 4, kStepsPerChannel = 6, kStepsPerWrittenKey = 80;

void apply(const Channel& channel, double time, ObjectTransform& transform, bool& visible) {
    const vec4 given = channel.at(time);
    const auto changed = [&](vec4 value) {
        if (!channel.binding.part) return given;
        value[*channel.binding.part] = given.x;
        return value;
    };
    switch (channel.binding.property) {
        case Property::Position: transform.position = changed(vec4(transform.position, 0)); break;
        case Property::Quaternion: transform.set_rotation(changed(transform.rotation())); break;
        case Property::Scale: transform.scale = changed(vec4(transform.scale, 0)); break;
        case Property::Rotation: transform.set_angles(changed(vec4(transform.angles(), 0))); break;
        case Property::Visible: visible = given.x != 0; break;
    }
}

mat3 axes_in(const TrackKey& key) { return axes_of(key.rotation, key.scale, key.shear); }

bool is_near(const mat3& a, const mat3& b) {
    const auto longest = [](const mat3& m) {
        return largest({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
    };
    return longest(a - b) <= kKeyTolerance * std::max({longest(a), longest(b), kKeyTolerance});
}

bool is_near(const TrackKey& a, const TrackKey& b) {
    return glm::distance(a.position, b.position) <= kKeyTolerance * (1 + (glm::length(a.position) / 100)) &&
           is_near(axes_in(a), axes_in(b));
}

/// The shortest time that is whole rounds of each, or zero if there is none within 64 of the longest.
double common_round(const std::vector<double>& rounds) {
    for (int count = 1; count <= 64 && !rounds.empty(); ++count) {
        const double time = count * std::ranges::max(rounds);
        const auto divides = [time](double round) { return std::abs(std::remainder(time, round)) < 1e-5 * time; };
        if (std::ranges::all_of(rounds, divides)) return time;
    }
    return 0;
}

/// Leaves out the points that lie within `tolerance` of the line between those that are kept.
std::vector<vec2> thinned(const std::vector<vec2>& points, float tolerance) {
    constexpr float kAny = std::numeric_limits<float>::infinity();
    std::vector<vec2> kept = {points.front()};
    vec2 slopes(-kAny, kAny);  // Of the lines from the last one kept that pass near all since.
    for (std::size_t at = 1; at < points.size(); ++at) {
        const auto slope_to = [&](float rise) {
            return (points[at].y + rise - kept.back().y) / std::max(points[at].x - kept.back().x, 1e-12F);
        };
        if (slope_to(0) < slopes.x || slope_to(0) > slopes.y) {
            kept.push_back(points[at - 1]);
            slopes = {-kAny, kAny};
        }
        slopes = {std::max(slopes.x, slope_to(-tolerance)), std::min(slopes.y, slope_to(tolerance))};
    }
    kept.push_back(points.back());
    return kept;
}

}  // namespace

std::optional<Animation> Animation::bake(std::span<const Link> chain, const Node& payer) {
    if (std::ranges::all_of(chain, [](const Link& link) { return link.channels.empty(); })) return std::nullopt;
    Animation animation(chain, payer);
    const auto is_at_rest = [&rest = animation.samples_.front()](const Sample& sample) {
        return sample.visible == rest.visible && is_near(sample.parts, rest.parts);
    };
    if (std::ranges::all_of(animation.samples_, is_at_rest)) return std::nullopt;
    return animation;
}

void Animation::sample_all(std::span<const Link> chain) {
    std::vector<const Channel*> channels;
    for (const Link& link : chain) {
        for (const Channel& channel : link.channels) {
            channels.push_back(&channel);
            until_ = std::max(until_, channel.stop());
        }
    }
    // From `settled` on, only the clips that loop to the very end still move. One round of them all is enough.
    double settled = 0;
    std::vector<double> rounds;
    for (const Channel* channel : channels) {
        const bool goes_on = channel->round > 0 && channel->stop() > until_ - kShortestKeyGap;
        settled = std::max(settled, goes_on ? channel->start : channel->stop());
        if (goes_on) rounds.push_back(channel->round);
    }
    if (const double round = common_round(rounds); settled + round < until_ - kShortestKeyGap) repeat_ = round;
    const double end = repeat_ > 0 ? settled + repeat_ : until_;

    samples_.push_back(sample(chain, -kInstant));
    samples_.back().time = 0;
    for (double time = 0; samples_.size() < kMaxTrackKeys;) {
        Sample after = sample(chain, time + kInstant);
        after.time = time;
        if (after.visible != samples_.back().visible || !is_near(after.parts, samples_.back().parts))
            samples_.push_back(after);
        if (time >= end) return;

        double next = end;
        for (const Channel* channel : channels) next = std::min(next, channel->next_key(time + (2 * kInstant)));
        time = next > end - (2 * kInstant) ? end : next;
        Sample before = sample(chain, time - kInstant);
        before.time = time;
        follow(chain, before);
        if (time >= end && repeat_ > 0 && samples_.back().time == end) return;
    }
    cut_short_at_ = repeat_ = samples_.back().time;
}

Animation::Sample Animation::sample(std::span<const Link> chain, double time) const {
    glm::mat4 matrix(1);
    vec4 rotation = kUnmoved.rotation;
    bool visible = true;
    for (const Link& link : chain) {
        payer_.spend(LoadBudget::Of::Steps,
                     kStepsPerLink + (kStepsPerChannel * static_cast<double>(link.channels.size())));
        ObjectTransform transform = link.rest;
        visible = link.visible;
        // Of the clips that set one property, the last to start has its way.
        for (const Channel& channel : link.channels) {
            if (time >= channel.start) apply(channel, time, transform, visible);
        }
        matrix *= transform.matrix();
        rotation = compose(rotation, transform.rotation());
    }
    const TrackKey parts = split(matrix, rotation);
    if (!finite(parts.position) || !finite(parts.scale))
        payer_.refuse("a clip makes this object's transform too large");
    return {.time = time, .parts = parts, .visible = visible};
}

void Animation::follow(std::span<const Link> chain, const Sample& to) {
    const Sample from = samples_.back();
    const auto strays_at = [&](double share) {
        const TrackKey drawn = between(from.parts, to.parts, static_cast<float>(share));
        return !is_near(drawn, sample(chain, std::lerp(from.time, to.time, share)).parts);
    };
    if (samples_.size() == kMaxTrackKeys) return;
    // These shares are no simple fractions, so that whole turns cannot hide between them.
    if (to.time - from.time > kShortestKeyGap && (strays_at(0.382) || strays_at(0.707))) {
        follow(chain, sample(chain, (from.time + to.time) / 2));
        follow(chain, to);
    } else {
        samples_.push_back(to);
    }
}

Json Animation::track(bool rigid) const {
    payer_.spend(LoadBudget::Of::Steps, kStepsPerWrittenKey * static_cast<double>(samples_.size()));
    Json keys = Json::list();
    TrackKey before = kUnmoved;
    for (const Sample& sample : samples_) {
        TrackKey parts = sample.parts;
        if (rigid) parts = {.position = parts.position, .rotation = parts.rotation, .scale = vec3(1)};
        Json key = {{"time", as_float(sample.time)}};
        write_parts(parts, std::exchange(before, parts), key);
        keys.push_back(std::move(key));
    }
    Json track = {{"keys", std::move(keys)}};
    if (repeat_ == 0) return track;
    track["repeat"] = as_float(repeat_);
    track["until"] = until_ - 1e-5;  // Short of any new round.
    return track;
}

Json Animation::scale(int axis, std::string_view when, bool with_sign) const {
    std::vector<vec2> points;
    points.reserve(samples_.size());
    for (const Sample& sample : samples_) {
        const float scale = scale_of(axes_in(sample.parts))[axis];
        points.emplace_back(sample.time, with_sign ? scale : std::abs(scale));
    }
    return curve(points, when);
}

Json Animation::visibility() const {
    std::vector<vec2> points;
    points.reserve(samples_.size());
    for (const Sample& sample : samples_) points.emplace_back(sample.time, sample.visible ? 1 : 0);
    return curve(points, "time");
}

std::optional<mat3> Animation::steady_stretch() const {
    const auto stretch = [](const Sample& sample) {
        return axes_of(kUnmoved.rotation, sample.parts.scale, sample.parts.shear);
    };
    const mat3 first = stretch(samples_.front());
    const bool steady =
        std::ranges::all_of(samples_, [&](const Sample& sample) { return is_near(stretch(sample), first); });
    return steady ? std::optional(first) : std::nullopt;
}

bool Animation::grows_evenly() const {
    return std::ranges::all_of(samples_, [](const Sample& sample) {
        const vec3 scale = glm::abs(scale_of(axes_in(sample.parts)));
        return glm::distance(scale, vec3(scale.x)) <= kKeyTolerance * scale.x;
    });
}

Json Animation::curve(const std::vector<vec2>& points, std::string_view when) const {
    constexpr std::size_t kMaxCurveKeys = 1024;
    payer_.spend(LoadBudget::Of::Steps, kStepsPerLink * static_cast<double>(points.size()));
    float highest = 0;
    for (const vec2 point : points) highest = std::max(highest, std::abs(point.y));
    float tolerance = std::max(kKeyTolerance * highest / 4, 1e-30F);
    const auto is_level = [&](vec2 point) { return std::abs(point.y - points.front().y) <= tolerance; };
    if (std::ranges::all_of(points, is_level)) return as_float(points.front().y);

    std::vector<vec2> kept = thinned(points, tolerance);
    while (kept.size() > kMaxCurveKeys) kept = thinned(points, tolerance *= 2);
    Json keys = Json::list();
    for (const vec2 point : kept) keys.push_back(Json::list({as_float(point.x), as_float(point.y)}));
    if (repeat_ == 0) return {{"curve", keys}, {"over", when}};
    const std::string held = concat("min(", when, ", ", Json(until_ - 1e-4).compact(), ")");
    const std::string start = Json(as_float(samples_.back().time - repeat_)).compact();
    return {{"curve", keys},
            {"over", concat("min(", held, ", ", start, ") + mod(max(", held, " - ", start, ", 0), ",
                            Json(as_float(repeat_)).compact(), ")")}};
}

}  // namespace brazier::quarks
