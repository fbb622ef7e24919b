#pragma once

#include <map>

#include "runtime/scenery/loaded_mesh.h"

namespace brazier {

/// Which instances are drawn together: for each mesh, a list of the opaque ones and one of the blended.
/// Instances are named by the numbers of their records.
class Batches {
public:
    struct Draw {
        std::uint32_t level = 0;
        bool special = false;   ///< As InstanceFlag::Special, for any of its instances.
        bool extended = false;  ///< Likewise for InstanceFlag::Extended.
    };

    /// The table of BatchRecords, opaque before blended, and what a view's passes are sized by.
    struct Plan {
        Address table = 0;
        std::uint32_t opaque_batches = 0, blended_batches = 0;
        std::uint32_t members = 0, spans = 0;  ///< Of the opaque batches.
        std::uint32_t blended_triangles = 0;
        std::uint64_t speck_triangles = 0;  ///< If every instance that can be a speck were one.
        std::uint64_t dense_triangles = 0;  ///< At full detail, of opaque instances with more than a speck may have.
        std::vector<Draw> draws;
        bool extended = false;  ///< Any instance of any batch is.
    };

    explicit Batches(Heap& heap) : heap_(heap) {}

    /// The instance is in no list until it is given traits.
    void set_mesh(std::uint32_t instance, const std::shared_ptr<const LoadedMesh>& mesh);
    void set_traits(std::uint32_t instance, const MaterialTraits& traits, bool extended);
    void remove(std::uint32_t instance);
    /// Gives an instance a number that no other has.
    void renumber(std::uint32_t from, std::uint32_t to);
    /// Shortens the lists that are mostly empty. No instance has a number from `end` on.
    void shrink(std::uint32_t end);
    /// Adds its blocks to a list of those that the heap is about to move.
    void offer_blocks(std::vector<Block*>& blocks);

    [[nodiscard]] const LoadedMesh& mesh(std::uint32_t instance) const { return *seats_[instance].batch->mesh; }
    /// Null if no instance has it.
    [[nodiscard]] const LoadedMesh* find(Mesh mesh) const {
        const auto found = batches_.find(mesh.id);
        return found != batches_.end() ? found->second.mesh.get() : nullptr;
    }
    /// Throws OverLimit if there are too many triangles to sort.
    void check_blended() const;
    const Plan& plan();

private:
    static constexpr std::uint32_t kAbsent = ~0U;
    static constexpr std::size_t kOpaque = 0, kBlended = 1;

    struct List {
        Block block;
        std::uint32_t count = 0;
    };

    struct Batch {
        std::shared_ptr<const LoadedMesh> mesh;
        std::array<List, 2> lists;
        std::uint32_t users = 0, special = 0, extended = 0;
    };

    struct Seat {
        Batch* batch = nullptr;
        std::array<std::uint32_t, 2> places{kAbsent, kAbsent};
        bool special = false, extended = false;
    };

    void set_listed(std::uint32_t instance, std::size_t kind, bool listed);
    void plan_opaque(const Batch& batch, BatchRecord& record);

    Heap& heap_;
    std::map<std::uint64_t, Batch> batches_;  ///< By mesh, so that the order of draws repeats.
    std::vector<Seat> seats_;
    std::uint64_t blended_triangles_ = 0;
    Block table_;
    Plan plan_;
    bool planned_ = true;
};

}  // namespace brazier
