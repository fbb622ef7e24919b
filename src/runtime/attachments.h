#pragma once

#include <map>

#include "runtime/effects/plays.h"
#include "runtime/scenery/instances.h"

namespace brazier {

/// The instances and plays that follow the joints of other instances, their hosts. Ids are live when they are given. A
/// link ends when either side goes, or its host takes another mesh.
class Attachments {
public:
    /// A play or an instance.
    struct Follower {
        bool is_play = false;
        std::uint64_t id = 0;

        auto operator<=>(const Follower&) const = default;
    };

    Attachments(Instances& instances, Plays& plays) : instances_(instances), plays_(plays) {}

    /// Puts it there at once. With no node, it follows the host's origin. Throws BadArgument if the host follows it.
    void attach(Follower follower, std::uint64_t host, std::optional<std::uint32_t> node, const mat4& offset);
    /// It need not be attached.
    void detach(Follower follower);
    /// Brings up to date all that follows one instance, however indirectly.
    void follow(std::uint64_t host);
    /// The same for every host.
    void update();

private:
    struct Link {
        std::uint64_t host = 0;
        Mesh mesh;
        std::optional<std::uint32_t> node;
        mat4 offset{1};
    };

    [[nodiscard]] bool holds(Follower follower, const Link& link) const;
    void place(Follower follower, const Link& link, bool at_once);

    Instances& instances_;
    Plays& plays_;
    std::map<Follower, Link> links_;
    std::map<std::uint64_t, std::vector<Follower>> followers_;  ///< By host. None is empty.
    std::vector<std::uint64_t> waiting_;                        ///< Hosts, within `follow`.
};

}  // namespace brazier
