#include "render/cpu/scenery_lister.h"

#include <algorithm>
#include <bit>

#include "core/color.h"
#include "core/integers.h"

namespace brazier::cpu {
namespace {

/// Each may cost a draw of particles and one of scenery. With more transparent instances, neighbours share a split.
constexpr std::uint32_t kMostScenerySplits = 256;

/// The columns are the mesh's axes in the world.
mat3 axes_of(vec4 q, vec3 scale) {
    const vec3 twice = 2.0F * vec3(q);
    const vec3 squares = twice * vec3(q);
    const vec3 turns = twice * q.w;
    const float xy = twice.x * q.y;
    const float xz = twice.x * q.z;
    const float yz = twice.y * q.z;
    return {scale.x * vec3(1 - squares.y - squares.z, xy + turns.z, xz - turns.y),
            scale.y * vec3(xy - turns.z, 1 - squares.x - squares.z, yz + turns.x),
            scale.z * vec3(xz + turns.y, yz - turns.x, 1 - squares.x - squares.y)};
}

ListSurface surface_of(const MaterialRecord& material) {
    const auto is = [&material](MaterialFlag flag) { return (material.flags & flag_if(true, flag)) != 0; };
    return {.color = to_color(material.color),
            .emissive = to_public(material.emissive),
            .roughness = material.roughness,
            .metalness = material.metalness,
            .cutoff = material.cutoff,
            .two_sided = is(MaterialFlag::TwoSided),
            .unlit = is(MaterialFlag::Unlit),
            .casts_shadow = is(MaterialFlag::CastsShadow)};
}

std::ptrdiff_t transparent_parts(const GroupKey& key) {
    if (key.material != nullptr) return 1;
    return std::ranges::count_if(key.mesh->materials(), [](const auto& part) { return part->traits().blended; });
}

}  // namespace

void SceneryLister::gather(const ListView& view, const ViewVolume& volume, const Frame& frame) {
    groups_.clear();
    seen_.clear();
    group_of_.clear();
    blended_.clear();
    if (frame.scenery) {
        const Instances& instances = frame.scenery->instances;
        if (seen_.capacity() > 8 * std::max<std::size_t>(instances.size(), 1024)) *this = {};  // A peak has passed.
        while (linear_.size() <= (255 * static_cast<std::size_t>(kBrightestTint)) + 1)
            linear_.push_back(to_linear(static_cast<float>(linear_.size()) / 255));

        // Going through marks, and not the tree, reads memory in order, and keeps the order of instances as they move.
        marks_.assign(ceil_div(instances.slots(), 64), {});
        instances.tree().search(
            view.options.layers, queue_, [&volume](const Aabb& box) { return volume.overlap(box); },
            [this](std::uint32_t slot, bool wholly) {
                marks_[slot / 64].found |= std::uint64_t{1} << (slot % 64);
                marks_[slot / 64].wholly |= std::uint64_t{wholly} << (slot % 64);
            });
        for (std::uint32_t word = 0; word < marks_.size(); ++word) {
            for (std::uint64_t left = marks_[word].found; left != 0; left &= left - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(left));
                take(instances.shown((64 * word) + bit), ((marks_[word].wholly >> bit) & 1U) == 0, volume,
                     view.options.coarseness);
            }
        }
    }
    arrange();
    choose_splits(view.splits);
}

void SceneryLister::take(const Instances::Shown& shown, bool needs_test, const ViewVolume& volume, float coarseness) {
    const vec3 scale = shown.channels.scale();
    const vec3 size = glm::abs(scale);
    if (glm::dot(size, vec3(size.y, size.z, size.x)) == 0) return;  // It has no area.
    const MeshRecord& mesh = shown.mesh->record();
    const vec3 position = shown.channels.position();
    const mat3 axes = axes_of(shown.channels.rotation(), scale);
    const vec3 center = volume.from_eye(position) + (axes * mesh.center);
    if (needs_test &&
        !volume.touches_box(center, {axes[0] * mesh.extent.x, axes[1] * mesh.extent.y, axes[2] * mesh.extent.z}))
        return;

    GroupKey key{
        .mesh = shown.mesh, .material = shown.material, .mirrored = ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0)};
    if (mesh.levels > 1) {
        const float pixels = volume.pixels_across(center, glm::length(mesh.extent * size));
        for (int level = 1; std::cmp_less(level, mesh.levels); ++level)
            key.level += pixels < mesh.below_pixels[level] * coarseness ? 1 : 0;
    }
    if (key.traits().blended) blended_.push_back({.depth = volume.depth_of(center), .number = seen()});
    group_of_.push_back(groups_.add(key));
    // In place, since copying what has only just been written part by part stalls the processor.
    ListInstance& listed = seen_.emplace_back();
    for (int row = 0; row < 3; ++row) {
        listed.matrix[row] = axes[0][row];
        listed.matrix[4 + row] = axes[1][row];
        listed.matrix[8 + row] = axes[2][row];
        listed.matrix[12 + row] = position[row];
    }
    listed.matrix[15] = 1;
    listed.tint = linear_tint(shown.channels.tint());
    listed.instance = shown.instance;
    listed.user_id = shown.user_id;
}

Color SceneryLister::linear_tint(vec4 tint) const {
    const auto linear = [this](float level) {
        const float place = 255 * std::clamp(level, 0.0F, kBrightestTint);
        const auto below = static_cast<std::uint32_t>(place);
        return glm::mix(linear_[below], linear_[below + 1], place - static_cast<float>(below));
    };
    return {.r = linear(tint.x), .g = linear(tint.y), .b = linear(tint.z), .a = std::clamp(tint.w, 0.0F, 1.0F)};
}

void SceneryLister::arrange() {
    const std::span<InstanceGroups::Group> groups = groups_.all();
    instances_ = seen_;
    if (groups.size() <= 1 && blended_.empty()) return;

    std::uint32_t opaque = 0;
    for (InstanceGroups::Group& group : groups) {
        if (group.key.traits().opaque) group.next = std::exchange(opaque, opaque + group.count);
    }
    if (arranged_.size() < opaque + blended_.size()) arranged_.resize(opaque + blended_.size());
    for (std::size_t number = 0; number < seen_.size(); ++number) {
        InstanceGroups::Group& group = groups[group_of_[number]];
        if (group.key.traits().opaque) arranged_[group.next++] = seen_[number];
    }
    std::ranges::sort(blended_, [](const Blended& a, const Blended& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.number < b.number;
    });
    for (std::size_t place = 0; place < blended_.size(); ++place)
        arranged_[opaque + place] = seen_[blended_[place].number];
    instances_ = std::span(arranged_).first(opaque + blended_.size());
}

void SceneryLister::choose_splits(std::span<const float> given) {
    splits_.assign(given.begin(), given.end());
    if (blended_.empty()) return;
    host_splits_ = splits_;
    std::ranges::sort(host_splits_, std::greater{});
    const std::size_t step = ((blended_.size() - 1) / kMostScenerySplits) + 1;
    for (std::size_t place = 0; place < blended_.size(); place += step) splits_.push_back(blended_[place].depth);
}

void SceneryLister::finish(const Frame& frame, DrawList& list) {
    batches_.clear();
    std::uint32_t first = 0;
    for (const InstanceGroups::Group& group : groups_.all()) {
        if (group.key.traits().opaque)
            add_batches({.first = std::exchange(first, first + group.count), .count = group.count}, group.key,
                        frame.heap);
    }
    add_transparent_batches(list.commands, frame.heap);
    list.instances = instances_;
    list.batches = batches_;
}

void SceneryLister::add_batches(ListBatch batch, const GroupKey& key, const CellBuffer& heap) {
    batch.mesh = key.mesh->handle;
    batch.level = key.level;
    batch.mirrored = key.mirrored;
    const auto add = [&](const LoadedMaterial& material) {
        if (material.traits().blended != batch.transparent) return;
        batch.part = material.part;
        batch.material = material.handle;
        batch.surface = surface_of(heap.read<MaterialRecord>(material.address()));
        batches_.push_back(batch);
    };
    if (key.material != nullptr) {
        add(*key.material);
    } else {
        for (const auto& material : key.mesh->materials()) add(*material);
    }
}

void SceneryLister::add_transparent_batches(std::span<const DrawCommand> commands, const CellBuffer& heap) {
    const auto start = static_cast<std::uint32_t>(instances_.size() - blended_.size());
    auto command = commands.begin();
    auto split = host_splits_.begin();
    for (std::uint32_t first = 0, end = 0; first < blended_.size(); first = end) {
        const float depth = blended_[first].depth;
        while (command != commands.end() && command->depth > depth) ++command;
        while (split != host_splits_.end() && *split > depth) ++split;
        // The run ends where something else is next to be drawn.
        const float nearest = std::max(command != commands.end() ? command->depth : -INFINITY,
                                       split != host_splits_.end() ? *split : -INFINITY);
        const std::uint32_t group = group_of_[blended_[first].number];
        const GroupKey& key = groups_.all()[group].key;
        const std::size_t limit = transparent_parts(key) == 1 ? blended_.size() : 0;  // Or parts would pass each other.
        end = first + 1;
        while (end < limit && group_of_[blended_[end].number] == group && blended_[end].depth >= nearest) ++end;
        add_batches({.first = start + first, .count = end - first, .transparent = true, .depth = depth}, key, heap);
    }
}

}  // namespace brazier::cpu
