#include "formats/quarks/timeline.h"

#include <glm/gtc/quaternion.hpp>

namespace brazier::quarks {
namespace {

constexpr int kDiscrete = 2300;  // three.js's own number.

/// From the world's axes to those in which the emitter takes an offset.
mat3 into_emitter(const SystemImport& to) {
    const Json& turn = to.emitter["rotation"];
    const auto part = [&turn](std::size_t index) { return static_cast<float>(turn[index].number()); };
    mat3 axes = glm::mat3_cast(quat(part(3), part(0), part(1), part(2)));
    const vec3 scale = to.world_space ? vec3(1) : vec3(to.scale.x, to.scale.z, to.scale.y);
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= scale[axis] == 0 ? 0 : 1 / scale[axis];
    return glm::transpose(axes);
}

/// The clip's own seconds. A world-space particle keeps to those of its birth.
std::string clip_time(const SystemImport& to, const Node& entry, double length) {
    const std::string since =
        concat("clamp(", to.world_space ? "bornAt" : "time", " - ", entry["startTime"].number_or(0), ", 0, ",
               entry["duration"].number_or(length), ")");
    return entry["loop"].boolean_or(false) && length > 0 ? concat("mod(", since, ", ", length, ")") : since;
}

void follow_position(SystemImport& to, const Clip& clip, const Node& track, double length) {
    const auto times = track["times"].list(1, 1024);
    const auto values = track["values"].list(3 * times.size(), 3 * times.size());
    const bool jumps = track["interpolation"].number_or(0) == kDiscrete;
    const mat3 turn = into_emitter(to) * clip.to_world;
    std::array<Json, 3> keys;
    for (std::size_t key = 0; key < times.size(); ++key) {
        const vec3 place(values[3 * key].number(), values[(3 * key) + 1].number(), values[(3 * key) + 2].number());
        const vec3 offset = turn * (place - clip.rest);
        for (int axis = 0; axis < 3; ++axis) {
            if (jumps && key > 0)
                keys[axis].push_back(Json::list({as_float(times[key].number()), keys[axis].items().back()[1]}));
            keys[axis].push_back(Json::list({as_float(times[key].number()), as_float(offset[axis])}));
        }
    }
    Json& offset = to.emitter["motion"]["offset"];
    for (int axis = 0; axis < 3; ++axis)
        offset[axis] = plus(offset[axis], {{"curve", keys[axis]}, {"over", clip_time(to, clip.entry, length)}});
    to.pay_for(offset);
    if (to.emitter["emit"].contains("perMetre")) to.warn("the way that a clip moves it does not count as distance");
}

}  // namespace

void schedule(SystemImport& to, const Node& entry) {
    if (to.only_triggered) return;
    to.emitter["emit"]["delay"] = as_float(entry["startTime"].number_or(0));
    if (const Node duration = entry["duration"]) to.emitter["emit"]["until"] = as_float(duration.number());
}

void follow(SystemImport& to, const Clip& clip) {
    const auto animation = to.assets.find("animations", clip.entry["clipUUID"]);
    if (!animation || to.only_triggered) return;
    for (const Node& track : (*animation)["tracks"].list_or_none(kMaxTracks)) {
        if (const std::string_view name = track["name"].text(); name == ".position") {
            follow_position(to, clip, track, (*animation)["duration"].number_or(0));
        } else {
            to.warn("the keyframe track ", in_quotes(name), " is left out; only \".position\" moves an emitter");
        }
    }
}

}  // namespace brazier::quarks
