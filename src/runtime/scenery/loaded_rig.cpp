#include "runtime/scenery/loaded_rig.h"

#include <algorithm>

#include "core/integers.h"
#include "core/text.h"

namespace brazier {
namespace {

/// The place of the first with this name.
template <class Item>
std::uint32_t place_of_name(const std::vector<Item>& items, std::string_view name, std::string_view what) {
    for (std::uint32_t number = 0; number < items.size(); ++number) {
        if (items[number].name == name) return number;
    }
    std::vector<std::string_view> names;
    for (const Item& item : items) {
        if (!item.name.empty()) names.emplace_back(item.name);
    }
    fail(ErrorCode::BadArgument, "the mesh has no ", what, " ", in_quotes(name), "; ",
         names.empty() ? "it has none" : suggest(name, names));
}

}  // namespace

LoadedRig::LoadedRig(Rig rig, const PackedSkin* skin, Heap& geometry)
    : geometry_(geometry), rig_(std::move(rig)), at_rest_(rig_, no_channels_), baked_(rig_.clips.size() + 1) {
    if (skin == nullptr) return;
    shape_ = skin->shape;
    vertices_ = static_cast<std::uint32_t>(skin->vertices.size());
    skin_ = geometry.store(std::as_bytes(std::span(skin->vertices)));
    if (skin->morphs.empty()) return;
    morphs_ = geometry.store(std::as_bytes(std::span(skin->morphs)));
    morph_table_ = Block(geometry, ceil_div(skin->first_morphs.size(), 4));
    std::uint32_t word = morphs();
    for (const std::uint32_t first : skin->first_morphs)
        geometry.set_word(word++, morphs_.address() + (first * kCells<MorphCells>));
}

const BakedClip& LoadedRig::bake(const Rig::Clip& clip, std::unique_ptr<BakedClip>& baked) {
    if (!baked) baked = std::make_unique<BakedClip>(rig_, clip, shape_, geometry_);
    return *baked;
}

const BakedClip& LoadedRig::clip(std::string_view name) {
    const std::uint32_t number = place_of_name(rig_.clips, name, "clip");
    return bake(rig_.clips[number], baked_[number]);
}

const BakedClip& LoadedRig::rest() { return bake(no_channels_, baked_.back()); }

std::uint32_t LoadedRig::node(std::string_view name) const { return place_of_name(rig_.nodes, name, "joint"); }

mat4 LoadedRig::node_matrix(std::uint32_t node, const ClipBlend& blend) const {
    // A fade turns a joint, where mixing matrices would shrink whatever is attached to it.
    Trs sum;
    float taken = 0;
    for (const auto& [clip, phase, share] : blend) {
        if (share == 0) continue;
        const mat4 matrix = clip->sampler().global(node, phase * clip->sampler().duration());
        if (share == 1) return matrix;
        const auto [position, rotation, scale] = decompose_matrix(matrix);
        taken += share;
        sum = {.position = glm::mix(sum.position, position, share / taken),
               .rotation = turn_toward(sum.rotation, rotation, share / taken),
               .scale = glm::mix(sum.scale, scale, share / taken)};
    }
    return taken > 0 ? compose_matrix(sum.position, sum.rotation, sum.scale) : at_rest_.global(node, 0);
}

template <class Visit>
void LoadedRig::for_each_frame(const ClipBlend& blend, Visit visit) {
    for (const auto& [clip, phase, share] : blend) {
        if (share == 0) continue;
        const auto [first, later] = clip->at(phase);
        for (const std::uint32_t side : {0U, 1U})
            visit(first + (side * clip->stride()), clip->stride(), share * (side == 0 ? 1 - later : later));
    }
}

Aabb LoadedRig::box(const ClipBlend& blend) const {
    Aabb box{.min = vec3(0), .max = vec3(0)};
    for_each_frame(blend, [&](Address frame, std::uint32_t /*stride*/, float share) {
        box.min += vec3(geometry_.read<vec4>(frame)) * share;
        box.max += vec3(geometry_.read<vec4>(frame + 1)) * share;
    });
    return box;
}

vec3 LoadedRig::position_in(Address frame, std::uint32_t stride, std::uint32_t vertex) const {
    const auto cells = geometry_.read<SkinCells>(skin() + (vertex * kCells<SkinCells>));
    vec4 own(cells.position, 1);
    if (morphs() != 0) {
        const Address end = geometry_.word(morphs() + vertex + 1);
        for (Address at = geometry_.word(morphs() + vertex); at < end; at += kCells<MorphCells>) {
            const auto morph = geometry_.read<MorphCells>(at);
            const vec4 weights = geometry_.read<vec4>(frame + stride - 1 - (morph.weight / 4));
            own += vec4(morph.position * weights[static_cast<int>(morph.weight % 4)], 0);
        }
    }
    vec3 moved(0);
    for (unsigned which = 0; which < 4; ++which) {
        const float weight = weight_of(cells, which);
        if (weight == 0) continue;
        const auto rows = geometry_.read<std::array<vec4, 3>>(frame + kFrameJoints + (3 * joint_of(cells, which)));
        moved += weight * vec3(glm::dot(rows[0], own), glm::dot(rows[1], own), glm::dot(rows[2], own));
    }
    return moved;
}

std::vector<vec3> LoadedRig::positions(const ClipBlend& blend) const {
    std::vector<vec3> positions(vertices_, vec3(0));
    for_each_frame(blend, [&](Address frame, std::uint32_t stride, float share) {
        for (std::uint32_t vertex = 0; vertex < vertices_; ++vertex)
            positions[vertex] += position_in(frame, stride, vertex) * share;
    });
    return positions;
}

}  // namespace brazier
