#pragma once

#include "runtime/scenery/loaded_mesh.h"

namespace brazier::cpu {

/// What instances must have in common to share a draw.
struct GroupKey {
    const LoadedMesh* mesh = nullptr;
    const LoadedMaterial* material = nullptr;  ///< Null for the mesh's own.
    std::uint32_t level = 0;
    bool mirrored = false;

    bool operator==(const GroupKey&) const = default;

    [[nodiscard]] const MaterialTraits& traits() const {
        return material != nullptr ? material->traits() : mesh->traits();
    }
};

/// Numbers the keys of one view from zero. It keeps its memory from view to view, as no standard map does.
class InstanceGroups {
public:
    struct Group {
        GroupKey key;
        std::uint32_t count = 0;
        std::uint32_t next = 0;  ///< For the caller: where its next instance goes.
    };

    void clear();
    /// Counts an instance into its group, and returns the number of that.
    std::uint32_t add(const GroupKey& key);

    [[nodiscard]] std::span<Group> all() { return groups_; }

private:
    /// Where in the table the key is, or would go.
    std::uint32_t& entry_for(const GroupKey& key);

    std::vector<Group> groups_;
    /// Open addressing, at most half full. An entry is a group's number plus one.
    std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(64);
};

}  // namespace brazier::cpu
