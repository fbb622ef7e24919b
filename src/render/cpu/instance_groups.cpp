#include "render/cpu/instance_groups.h"

#include <algorithm>

#include "core/hash.h"

namespace brazier::cpu {

void InstanceGroups::clear() {
    groups_.clear();
    std::ranges::fill(table_, 0);
}

std::uint32_t& InstanceGroups::entry_for(const GroupKey& key) {
    const Address material = key.material != nullptr ? key.material->address() : 0;
    for (std::uint32_t place = derive((key.mesh->address() * kMaxLevels) + key.level, material);; ++place) {
        std::uint32_t& entry = table_[place & (table_.size() - 1)];
        if (entry == 0 || groups_[entry - 1].key == key) return entry;
    }
}

std::uint32_t InstanceGroups::add(const GroupKey& key) {
    if (2 * groups_.size() == table_.size()) {
        table_.assign(2 * table_.size(), 0);
        for (std::uint32_t number = 0; number < groups_.size(); ++number) entry_for(groups_[number].key) = number + 1;
    }
    std::uint32_t& entry = entry_for(key);
    if (entry == 0) {
        groups_.push_back({.key = key});
        entry = static_cast<std::uint32_t>(groups_.size());
    }
    ++groups_[entry - 1].count;
    return entry - 1;
}

}  // namespace brazier::cpu
