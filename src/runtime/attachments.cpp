#include "runtime/attachments.h"

#include "core/text.h"

namespace brazier {

void Attachments::attach(Follower follower, std::uint64_t host, std::optional<std::uint32_t> node, const mat4& offset) {
    for (Follower above{.id = host};;) {
        if (above == follower)
            fail(ErrorCode::BadArgument, "an instance cannot be attached to itself, or to one that follows it");
        const auto found = links_.find(above);
        if (found == links_.end() || !holds(above, found->second)) break;
        above.id = found->second.host;
    }
    detach(follower);
    const Link& link =
        links_[follower] = {.host = host, .mesh = instances_.mesh(host).handle, .node = node, .offset = offset};
    followers_[host].push_back(follower);
    place(follower, link, true);
    if (!follower.is_play) follow(follower.id);
}

void Attachments::detach(Follower follower) {
    const auto found = links_.find(follower);
    if (found == links_.end()) return;
    const auto family = followers_.find(found->second.host);
    std::erase(family->second, follower);
    if (family->second.empty()) followers_.erase(family);
    links_.erase(found);
}

bool Attachments::holds(Follower follower, const Link& link) const {
    return (follower.is_play ? plays_.running(follower.id) : instances_.contains(follower.id)) &&
           instances_.contains(link.host) && (!link.node || instances_.mesh(link.host).handle == link.mesh);
}

void Attachments::place(Follower follower, const Link& link, bool at_once) {
    auto [position, rotation, scale] = decompose_matrix(instances_.joint_matrix(link.host, link.node) * link.offset);
    if (!finite(position) || !finite(rotation) || !finite(scale)) return;
    if (!follower.is_play) {
        instances_.begin_edit();
        instances_.set(follower.id, {.channels = {vec4(position, 0), rotation, vec4(scale, 0)}});
        return;
    }
    // Rounding must not make a play count as stretched, which is slower. Nor may its scale be zero.
    const float size = median(glm::abs(scale));
    for (int axis = 0; axis < 3; ++axis) {
        const float own = std::abs(scale[axis]);
        scale[axis] =
            std::copysign(std::clamp(std::abs(own - size) < size * 1e-4F ? size : own, 1e-9F, 1e9F), scale[axis]);
    }
    const Pose pose{.position = glm::clamp(position, -1e12F, 1e12F), .scale = scale, .rotation = rotation};
    at_once ? plays_.teleport(follower.id, pose) : plays_.move(follower.id, pose);
}

void Attachments::follow(std::uint64_t host) {
    waiting_.assign(1, host);
    while (!waiting_.empty()) {
        const auto family = followers_.find(waiting_.back());
        waiting_.pop_back();
        if (family == followers_.end()) continue;
        for (const Follower follower : family->second) {
            const Link& link = links_.find(follower)->second;
            if (!holds(follower, link)) continue;
            place(follower, link, false);
            if (!follower.is_play) waiting_.push_back(follower.id);
        }
    }
}

void Attachments::update() {
    for (auto next = links_.begin(); next != links_.end();) {
        const auto& [follower, link] = *next++;
        if (!holds(follower, link)) detach(follower);
    }
    for (const auto& [host, family] : followers_) {
        if (!links_.contains({.id = host})) follow(host);
    }
}

}  // namespace brazier
