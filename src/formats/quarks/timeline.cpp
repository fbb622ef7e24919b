#include "formats/quarks/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "effect/model.h"
#include "formats/quarks/javascript/coercion.h"

namespace brazier::quarks {
namespace {

constexpr double kShortestRound = 1e-3;

/// The paths of an object and all below it, by their names and uuids. Of two with one name, the first counts.
void list_objects(const Node& object, std::map<std::string, std::string, std::less<>>& paths) {
    for (const char* key : {"name", "uuid"}) paths.emplace(uuid_of(object[key]), object.path());
    for (const Node& child : object["children"].list_or_none()) list_objects(child, paths);
}

double length_of(const Node& clip, double fps) {
    double length = clip["duration"].number_or(-1);
    if (length >= 0) return length;
    for (const Node& track : clip["tracks"].list_or_none()) length = std::max(length, Keyframes::end_of(track) / fps);
    return std::max(length, 0.0);
}

}  // namespace

vec4 Channel::at(double time) const {
    if (round == 0) return keys->at(std::min(time, stop()) - start, false);
    // If it stops as a round ends, it holds that round's end, and not the next one's beginning.
    return keys->at(std::fmod(std::min(time - start, duration - 1e-6), round), true);
}

double Channel::next_key(double time) const {
    if (time < start) return start;
    if (time >= stop()) return std::numeric_limits<double>::infinity();
    if (round == 0) return std::min(start + keys->next_key(time - start), stop());
    const double into = std::fmod(time - start, round);
    return std::min(time - into + std::min(keys->next_key(into), round), stop());
}

std::vector<Channel> Timeline::visit(const Node& object) {
    for (const Node& entry : object["animationData"].list_or_none())
        (entry["type"].text_or("") == "ps" ? starts_ : clips_)[uuid_of(entry["targetUUID"])].push_back(entry);
    if (const auto entries = clips_.extract(uuid_of(object["uuid"]))) {
        for (const Node& entry : entries.mapped()) play_clip(entry, object);
    }
    const auto own = channels_.extract(object.path());
    if (!own) return {};
    std::multimap<double, const Channel*> by_start;
    for (const Channel& channel : own.mapped()) by_start.emplace(channel.start, &channel);
    std::vector<Channel> channels;
    channels.reserve(by_start.size());
    for (const auto& [start, channel] : by_start) channels.push_back(*channel);
    return channels;
}

std::vector<std::string> Timeline::warnings() const {
    std::vector<std::string> warnings = warnings_;
    for (const auto& [uuid, entries] : clips_)
        warnings.push_back(
            concat("a clip is left out: the object ", in_quotes(uuid), " that it plays on is not in its prefab"));
    return warnings;
}

void Timeline::play_clip(const Node& entry, const Node& target) {
    const auto clip = assets_.find(Table::Animations, entry["clipUUID"]);
    if (!clip) {
        warnings_.push_back(
            concat("the clip ", in_quotes(uuid_of(entry["clipUUID"])), " is not in the file, so it moves nothing"));
        return;
    }
    const double given_fps = (*clip)["fps"].number_or(0);
    const double fps = given_fps > 1e-6 ? given_fps : 1;
    Channel channel;
    channel.length = length_of(*clip, fps);
    channel.start = std::clamp(entry["startTime"].number_or(0), -kLongestSeconds, kLongestSeconds);
    channel.duration = std::clamp(entry["duration"].number_or(channel.length), 0.0, kLongestSeconds - channel.start);
    if (is_truthy(entry["loop"]) && channel.duration > channel.length && channel.length >= kShortestRound)
        channel.round = channel.length;

    std::map<std::string, std::string, std::less<>> paths = {{"", target.path()}};
    list_objects(target, paths);
    for (const Node& track : (*clip)["tracks"].list_or_none()) {
        const auto binding = binding_of(track["name"].text());
        const auto path = binding ? paths.find(binding->object) : paths.end();
        if (!binding || path == paths.end()) continue;
        channel.binding = *binding;
        channel.keys = std::make_shared<const Keyframes>(track, *binding, fps);
        channels_[path->second].push_back(channel);
    }
}

}  // namespace brazier::quarks
