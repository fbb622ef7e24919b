#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/aabb.h"
#include "core/prefetch.h"

namespace brazier {

/// Boxes by number, for rays and views to find. It is a binary radix tree over the interleaved bits of their centres
/// (Karras, "Maximizing Parallelism in the Construction of BVHs", 2012), kept up one leaf at a time. Its shape
/// does not depend on the order of changes, so it never needs balancing or rebuilding.
class Bvh {
public:
    /// Centres are told apart down to `resolution`, within 2^31 of those from the origin.
    explicit Bvh(float resolution) : resolution_(resolution) {}

    /// Adds or moves. An item that moves a little keeps its leaf, which grows, so one that goes to and fro
    /// soon costs nothing. A ray finds it only if their masks share a bit.
    void place(std::uint32_t item, const Aabb& box, std::uint32_t mask);
    /// It need not be there.
    void remove(std::uint32_t item);

    /// The box that a placed item's leaf has grown to.
    [[nodiscard]] Aabb room(std::uint32_t item) const {
        return nodes_[leaves_[item].above / 2].links[leaves_[item].above % 2].box;
    }
    [[nodiscard]] Aabb bounds() const { return nodes_[0].links[0].box; }

    /// Calls `test(item)` for boxes that the ray enters before `reach`, roughly from the nearest.
    /// `test` lowers `reach` when it finds a hit. Distances are in lengths of `direction`.
    template <class Test>
    void cast(vec3 origin, vec3 direction, std::uint32_t mask, const float& reach, Test test) const {
        const Slabs ray(origin, direction, mask);
        std::array<Visit, kRanks + 2> stack;
        std::size_t size = 0;
        stack[size++] = ray.visit(nodes_[0].links[0]);
        while (size > 0) {
            const Visit next = stack[--size];
            if (!(next.entry <= reach)) continue;
            if ((next.child & kLeaf) != 0) {
                test(next.child & ~kLeaf);
                continue;
            }
            const Visit first = ray.visit(nodes_[next.child].links[0]);
            const Visit second = ray.visit(nodes_[next.child].links[1]);
            const bool in_order = first.entry <= second.entry;
            stack[size++] = in_order ? second : first;
            stack[size++] = in_order ? first : second;
        }
    }

    enum class Overlap : std::uint8_t { Apart, Partly, Wholly };

    /// Calls `take(item, wholly)` for each item whose box `overlap(box)` does not find apart from some volume. `queue`
    /// is room to work in: going level by level lets many nodes be fetched at once.
    template <class Test, class Take>
    void search(std::uint32_t mask, std::vector<std::uint32_t>& queue, Test overlap, Take take) const {
        constexpr std::size_t kAhead = 8;
        const auto visit = [&](const Link& next, bool wholly) {
            if ((next.mask & mask) == 0) return;
            const Overlap found = wholly ? Overlap::Wholly : overlap(next.box);
            if (found == Overlap::Apart) return;
            if ((next.child & kLeaf) != 0) {
                take(next.child & ~kLeaf, found == Overlap::Wholly);
            } else {
                queue.push_back((2 * next.child) + (found == Overlap::Wholly ? 1 : 0));
            }
        };
        queue.clear();
        visit(nodes_[0].links[0], false);
        for (std::size_t at = 0; at < queue.size(); ++at) {
            if (at + kAhead < queue.size()) {
                for (const Link& later : nodes_[queue[at + kAhead] / 2].links) prefetch(later.child);
            }
            const std::uint32_t entry = queue[at];
            for (const Link& next : nodes_[entry / 2].links) visit(next, entry % 2 == 1);
        }
    }

private:
    static constexpr std::uint32_t kLeaf = 1U << 31U, kAbsent = ~0U;
    /// Bits of a key: 32 of the item's number, below 96 of its centre.
    static constexpr std::uint32_t kRanks = 128;

    using Key = std::array<std::uint32_t, 4>;

    /// A node holds its children's boxes, so that a ray tests both with one fetch.
    struct Link {
        Aabb box;
        std::uint32_t mask = 0;
        std::uint32_t child = kAbsent;
    };

    /// A link is named by 2 * its node + its side. Node 0 holds only the root.
    struct Node {
        std::array<Link, 2> links;
        std::uint32_t above = 0;
        std::uint32_t rank = kRanks;  ///< Of the bit that tells its children apart.
    };

    struct Leaf {
        Key key{};
        std::uint32_t above = kAbsent;
    };

    struct Visit {
        float entry;  ///< NaN for a miss.
        std::uint32_t child;
    };

    struct Slabs {
        Slabs(vec3 from, vec3 direction, std::uint32_t layers);
        [[nodiscard]] Visit visit(const Link& link) const;

        vec3 origin, inverse;
        std::uint32_t mask;
    };

    Link& link(std::uint32_t name) { return nodes_[name / 2].links[name % 2]; }
    void attach(std::uint32_t name, const Link& value);
    /// Makes the boxes above a link fit.
    void refit(std::uint32_t name);
    void insert(std::uint32_t item, const Aabb& box, std::uint32_t mask);

    float resolution_;
    std::vector<Node> nodes_{1};
    std::vector<Leaf> leaves_;
    std::uint32_t first_free_ = 0;  ///< Free nodes are linked through `above`.
};

}  // namespace brazier
