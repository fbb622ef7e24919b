#include "runtime/scenery/bvh.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace brazier {
namespace {

/// A leaf may grow to this many times its item's size before the item is placed anew.
constexpr float kLoosest = 3;

float girth(const Aabb& box) { return glm::dot(box.max - box.min, vec3(1)); }

std::uint32_t bit_at(const std::array<std::uint32_t, 4>& key, std::uint32_t rank) {
    return (rank < 32 ? key[3] >> rank : key[(rank - 32) % 3] >> ((rank - 32) / 3)) & 1U;
}

/// The keys must differ.
std::uint32_t highest_difference(const std::array<std::uint32_t, 4>& a, const std::array<std::uint32_t, 4>& b) {
    const auto top_bit = [&](std::size_t word) {
        return 31 - static_cast<std::uint32_t>(std::countl_zero(a[word] ^ b[word]));
    };
    std::uint32_t rank = top_bit(3);
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        if (a[axis] != b[axis]) rank = std::max(rank, 32 + (3 * top_bit(axis)) + axis);
    }
    return rank;
}

}  // namespace

Bvh::Slabs::Slabs(vec3 from, vec3 direction, std::uint32_t layers) : origin(from), inverse(), mask(layers) {
    for (int axis = 0; axis < 3; ++axis)
        inverse[axis] = std::abs(direction[axis]) > 1e-30F ? 1 / direction[axis] : 1e30F;
}

Bvh::Visit Bvh::Slabs::visit(const Link& link) const {
    const vec3 low = (link.box.min - origin) * inverse;
    const vec3 high = (link.box.max - origin) * inverse;
    const vec3 entries = glm::min(low, high);
    const vec3 exits = glm::max(low, high);
    const float entry = std::max({entries.x, entries.y, entries.z, 0.0F});
    const bool met = (link.mask & mask) != 0 && entry <= std::min({exits.x, exits.y, exits.z}) * 1.000001F;
    return {.entry = met ? entry : NAN, .child = link.child};
}

void Bvh::attach(std::uint32_t name, const Link& value) {
    link(name) = value;
    if (value.child == kAbsent) return;
    ((value.child & kLeaf) != 0 ? leaves_[value.child & ~kLeaf].above : nodes_[value.child].above) = name;
}

void Bvh::refit(std::uint32_t name) {
    while (name != 0) {
        const Node& node = nodes_[name / 2];
        const Aabb box = node.links[0].box.with(node.links[1].box);
        const std::uint32_t mask = node.links[0].mask | node.links[1].mask;
        name = node.above;
        if (link(name).box == box && link(name).mask == mask) return;
        link(name).box = box;
        link(name).mask = mask;
    }
}

void Bvh::place(std::uint32_t item, const Aabb& box, std::uint32_t mask) {
    if (item >= leaves_.size()) leaves_.resize(std::size_t{item} + 1);
    if (const std::uint32_t name = leaves_[item].above; name != kAbsent) {
        const Aabb grown = link(name).box.with(box);
        if (girth(grown) <= kLoosest * girth(box)) {
            if (grown == link(name).box && mask == link(name).mask) return;
            link(name).box = grown;
            link(name).mask = mask;
            refit(name);
            return;
        }
        remove(item);
    }
    insert(item, box, mask);
}

void Bvh::insert(std::uint32_t item, const Aabb& box, std::uint32_t mask) {
    Key& key = leaves_[item].key;
    for (int axis = 0; axis < 3; ++axis) {
        const double steps = std::clamp<double>(box.center()[axis] / resolution_, -0x1p31, 0x1p31 - 1);
        key[axis] = static_cast<std::uint32_t>(steps + 0x1p31);
    }
    key[3] = item;
    const Link leaf{.box = box, .mask = mask, .child = item | kLeaf};
    if (link(0).child == kAbsent) {
        attach(0, leaf);
        return;
    }

    std::uint32_t name = 0;
    while ((link(name).child & kLeaf) == 0) name = (2 * link(name).child) + bit_at(key, nodes_[link(name).child].rank);
    const std::uint32_t rank = highest_difference(key, leaves_[link(name).child & ~kLeaf].key);
    while (nodes_[name / 2].rank < rank) name = nodes_[name / 2].above;

    if (first_free_ == 0) {
        nodes_.emplace_back();
        first_free_ = static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t node = std::exchange(first_free_, nodes_[first_free_].above);
    const std::uint32_t own_link = (2 * node) + bit_at(key, rank);
    nodes_[node].rank = rank;
    attach(own_link, leaf);
    attach(own_link ^ 1U, link(name));
    link(name).child = node;
    nodes_[node].above = name;
    refit(own_link);
}

void Bvh::remove(std::uint32_t item) {
    if (item >= leaves_.size() || leaves_[item].above == kAbsent) return;
    const std::uint32_t name = std::exchange(leaves_[item].above, kAbsent);
    if (name == 0) {
        link(0) = {};
        return;
    }
    const std::uint32_t above = std::exchange(nodes_[name / 2].above, first_free_);
    first_free_ = name / 2;
    attach(above, link(name ^ 1U));
    refit(above);
}

}  // namespace brazier
