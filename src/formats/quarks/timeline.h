// The timelines of a document's QuarksPrefabs: when their emitters run, and the keyframe clips that move their objects.
#pragma once

#include <map>
#include <memory>

#include "formats/quarks/assets.h"
#include "formats/quarks/keyframes.h"

namespace brazier::quarks {

/// One track of a clip, as an entry of a timeline plays it. Its times are the play's.
struct Channel {
    Binding binding;
    std::shared_ptr<const Keyframes> keys;
    double start = 0, duration = 0;
    double round = 0;   ///< The seconds after which it begins again, or zero if it never does.
    double length = 0;  ///< Of the clip.

    /// From then on it holds its value.
    [[nodiscard]] double stop() const { return start + (round > 0 ? duration : std::min(duration, length)); }
    /// From its start on.
    [[nodiscard]] vec4 at(double time) const;
    /// The first time after `time` at which it starts, stops or passes a key, or infinity.
    [[nodiscard]] double next_key(double time) const;
};

class Timeline {
public:
    explicit Timeline(const Assets& assets) : assets_(assets) {}

    /// Call it for every object, and for each before its children. It returns the channels that move that object, in
    /// the order of their starts.
    std::vector<Channel> visit(const Node& object);

    /// The "ps" entries for an emitter that has been visited.
    const std::vector<Node>& starts_of(const std::string& uuid) { return starts_[uuid]; }
    /// Once all have been visited.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    void play_clip(const Node& entry, const Node& target);

    const Assets& assets_;
    std::map<std::string, std::vector<Node>> starts_, clips_;  ///< Entries, by their target's uuid.
    std::map<std::string, std::vector<Channel>> channels_;     ///< By the path in the document of what they move.
    std::vector<std::string> warnings_;
};

}  // namespace brazier::quarks
