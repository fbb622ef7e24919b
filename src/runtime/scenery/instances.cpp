#include "runtime/scenery/instances.h"

#include <algorithm>
#include <bit>

#include "core/prefetch.h"
#include "core/text.h"
#include "runtime/scenery/tween_bounds.h"

namespace brazier {
namespace {

constexpr std::uint32_t kRecordCells = kCells<InstanceCells>;
constexpr std::uint32_t kAllChannels = (1U << kChannels) - 1;
constexpr std::uint32_t kHidden = flag_if(true, InstanceFlag::Hidden);
/// This many go on following a motion that has ended: it takes them a few bytes each, and saves an upload.
constexpr std::uint32_t kCrowd = 8;
constexpr float kPickResolution = 1.0F / 1024;

std::uint32_t slot_of(std::uint64_t id) { return SlotMap<int>::slot_of(id); }

template <class Item>
std::uint32_t mask_of(const std::array<std::optional<Item>, kChannels>& channels) {
    std::uint32_t mask = 0;
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) mask |= channels[channel] ? 1U << channel : 0;
    return mask;
}

}  // namespace

Instances::Instances(Backing& backing, Heap& heap, const LoadedMaterial& plain)
    : plain_(plain),
      records_(backing, Store::Instances),
      batches_(heap),
      motions_(heap),
      playbacks_(heap),
      tree_(kPickResolution) {}

std::uint32_t Instances::max_on(const Capacity& capacity) {
    return max_cells(Store::Instances, capacity) / kRecordCells;
}

void Instances::reserve(std::uint64_t count) {
    const std::uint32_t maximum = records_.max_cells() / kRecordCells;
    if (count > maximum) fail(ErrorCode::OverLimit, "this device holds at most ", maximum, " instances, not ", count);
    records_.reserve(count * kRecordCells);
}

Address Instances::address_of(std::uint32_t slot) const { return states_[slot].record * kRecordCells; }

void Instances::shrink(std::uint32_t count) {
    count = std::max(count, size());
    if (records_made_ > count) {
        // There are as many free records below the number of instances as there are instances above it.
        std::erase_if(free_records_, [this](std::uint32_t record) { return record >= size(); });
        for (std::uint32_t slot = 0; !free_records_.empty(); ++slot) {
            if (!states_.in_use(slot) || states_[slot].record < size()) continue;
            const std::uint32_t old = std::exchange(states_[slot].record, free_records_.back());
            free_records_.pop_back();
            records_.copy(old * kRecordCells, address_of(slot), kRecordCells);
            batches_.renumber(old, states_[slot].record);
        }
        records_made_ = size();
        batches_.shrink(records_made_);
    }
    records_.shrink(count * kRecordCells);
}

InstanceCells Instances::read(std::uint32_t slot) const { return records_.read<InstanceCells>(address_of(slot)); }

Channels Instances::present(std::uint32_t slot, const InstanceCells& cells) const {
    const Tracks* tracks = motions_.tracks(slot);
    return tracks != nullptr ? evaluate(unpack(cells), *tracks, now_) : unpack(cells);
}

std::uint64_t Instances::add(const Change& change) {
    if (free_records_.empty()) {
        reserve(std::uint64_t{records_made_} + 1);
        // So that no removal allocates.
        if (records_made_ >= free_records_.capacity()) free_records_.reserve(2 * std::size_t{records_made_});
        free_records_.push_back(records_made_++);
    }
    const std::uint64_t id = states_.acquire();
    states_[slot_of(id)].record = free_records_.back();
    free_records_.pop_back();
    try {
        set(id, change);
        batches_.check_blended();
    } catch (const Error&) {
        remove(id);
        throw;
    }
    return id;
}

void Instances::remove(std::uint64_t id) {
    const std::uint32_t slot = slot_of(id);
    if (motions_.tracks(slot) != nullptr) motions_.change(slot, kAllChannels);
    playbacks_.remove(slot);
    batches_.remove(states_[slot].record);
    tree_.remove(slot);
    free_records_.push_back(states_[slot].record);
    states_.release(id);
}

void Instances::clear() {
    begin_edit();
    // From the last, so that those added next take the first slots.
    for (std::uint32_t slot = states_.slots(); slot-- > 0;) {
        if (states_.in_use(slot)) remove(states_.id_at(slot));
    }
}

void Instances::prefetch(std::span<const Instance> instances) const {
    // More would push the first ones out again.
    instances = instances.first(std::min<std::size_t>(instances.size(), 1024));
    for (const Instance instance : instances) {
        const std::uint32_t slot = slot_of(instance.id);
        if (slot < states_.slots()) brazier::prefetch(states_[slot]);
    }
    for (const Instance instance : instances) {
        const std::uint32_t slot = slot_of(instance.id);
        if (slot < states_.slots()) brazier::prefetch(records_.cells()[address_of(slot)]);
    }
}

void Instances::set(std::uint64_t id, const Change& change) {
    const std::uint32_t slot = slot_of(id);
    const auto& position = change.channels[0];
    const bool only_moves = position && mask_of(change.channels) == 1 && change.mesh == nullptr &&
                            change.material == nullptr && !change.layers && !change.user_id && !change.visible;
    if (const Aabb& roam = states_[slot].roam; only_moves && roam.with(*position) == roam) {
        auto cell = records_.read<std::array<float, 4>>(address_of(slot));
        std::copy_n(&position->x, 3, cell.begin());
        records_.write(address_of(slot), cell);
        return;
    }
    InstanceCells cells = read(slot);
    if (motions_.tracks(slot) != nullptr) settle(slot, cells, mask_of(change.channels), now_, nullptr);
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
        if (const auto& value = change.channels[channel]) pack(cells, static_cast<Channel>(channel), *value);
    }
    if (change.mesh != nullptr) {
        if (playbacks_.address(slot) != 0 && &mesh(id) != change.mesh->get()) playbacks_.remove(slot);
        batches_.set_mesh(states_[slot].record, *change.mesh);
    }
    if (change.material != nullptr) states_[slot].material = *change.material;
    if (change.user_id) states_[slot].user_id = *change.user_id;
    if (change.visible) cells.motion_and_flags = *change.visible ? 0 : kHidden;
    cells.layers = change.layers.value_or(cells.layers);
    store(slot, cells);
}

void Instances::tween(std::uint64_t id, const Tracks& tracks, Ticks time) {
    const std::uint32_t slot = slot_of(id);
    const auto first = static_cast<std::size_t>(std::countr_zero(mask_of(tracks)));
    const auto tween_of = [first](const Tracks& some) { return some[first].value_or(Track{}).tween; };
    if (const Tracks* own = motions_.tracks(slot); own != nullptr && tween_of(*own) == tween_of(tracks)) return;
    InstanceCells cells = read(slot);
    settle(slot, cells, mask_of(tracks), time, &tracks);
    store(slot, cells);
}

void Instances::stop_tweens(std::uint64_t id) {
    InstanceCells cells = read(slot_of(id));
    settle(slot_of(id), cells, kAllChannels, now_, nullptr);
    store(slot_of(id), cells);
}

void Instances::play_clip(std::uint64_t id, const BakedClip& clip, std::string_view name, const ClipOptions& options) {
    playbacks_.play(slot_of(id), *mesh(id).rig, clip, name, options, now_);
    store(slot_of(id), read(slot_of(id)));
}

void Instances::set_clip_speed(std::uint64_t id, float speed) {
    const std::uint32_t slot = slot_of(id);
    if (playbacks_.address(slot) == 0) return;
    playbacks_.set_speed(slot, speed, now_);
    playbacks_.publish(slot, mesh(id), motions_.address(slot));
}

void Instances::stop_clip(std::uint64_t id, double fade) {
    const std::uint32_t slot = slot_of(id);
    if (playbacks_.address(slot) == 0) return;
    if (LoadedRig& rig = *mesh(id).rig; fade > 0) {
        playbacks_.play(slot, rig, rig.rest(), std::nullopt, {.fade = fade}, now_);
    } else {
        playbacks_.remove(slot);
    }
    store(slot, read(slot));
}

void Instances::settle(std::uint32_t slot, InstanceCells& cells, std::uint32_t channels, Ticks time,
                       const Tracks* added) {
    std::uint32_t dropped = added != nullptr ? channels : 0;
    if (const Tracks* tracks = motions_.tracks(slot)) {
        const Channels own = unpack(cells);
        for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
            const auto& track = (*tracks)[channel];
            if (!track || (!track->ended && ((channels >> channel) & 1U) == 0)) continue;
            const auto which = static_cast<Channel>(channel);
            // A pulse goes back to rest, unless a one-way tween takes over from where it is.
            const bool rests = track->pulse && (added == nullptr || (*added)[channel].value_or(*track).pulse);
            if (!rests) pack(cells, which, track->value(which, own[channel], track->ended ? 1 : track->share(time)));
            dropped |= 1U << channel;
        }
    }
    if (dropped != 0) motions_.change(slot, dropped, added);
}

bool Instances::place(std::uint32_t slot, const InstanceCells& cells) {
    const MeshRecord& mesh = batches_.mesh(states_[slot].record).record();
    vec3 center = mesh.center;
    vec3 extent = mesh.extent;
    if (playbacks_.address(slot) != 0) {
        // With the pose at rest, which is what a draw list shows.
        const Aabb box = playbacks_.bounds(slot).with(center - extent).with(center + extent);
        center = box.center();
        extent = box.extent();
    }
    const TweenBounds bounds = tween_bounds(center, extent, unpack(cells), motions_.tracks(slot));
    states_[slot].roam = {};
    if (bounds.box.empty() || (cells.motion_and_flags & kHidden) != 0) {
        tree_.remove(slot);
    } else {
        tree_.place(slot, bounds.box, cells.layers);
        const Aabb room = tree_.room(slot);
        if (motions_.tracks(slot) == nullptr)
            states_[slot].roam = {.min = cells.position + (room.min - bounds.box.min),
                                  .max = cells.position + (room.max - bounds.box.max)};
    }
    return bounds.may_mirror;
}

void Instances::store(std::uint32_t slot, InstanceCells cells) {
    const LoadedMesh& mesh = batches_.mesh(states_[slot].record);
    const LoadedMaterial* material = states_[slot].material.get();
    if (material == nullptr && !mesh.has_materials()) material = &plain_;
    MaterialTraits traits = material != nullptr ? material->traits() : mesh.traits();
    traits.special |= place(slot, cells);

    const Address playback = playbacks_.address(slot);
    const bool is_extended = playback != 0 || mesh.has_details();
    if (playback != 0) playbacks_.publish(slot, mesh, motions_.address(slot));
    set_address(cells.material_and_alpha, material != nullptr ? material->address() : 0);
    cells.motion_and_flags = (cells.motion_and_flags & kHidden) | flag_if(traits.special, InstanceFlag::Special) |
                             flag_if(traits.opaque, InstanceFlag::Opaque) |
                             flag_if(playback != 0, InstanceFlag::Posed) | flag_if(is_extended, InstanceFlag::Extended);
    set_address(cells.motion_and_flags, playback != 0 ? playback : motions_.address(slot));
    records_.write(address_of(slot), cells);
    batches_.set_traits(states_[slot].record, traits, is_extended);
}

void Instances::rebatch(const LoadedMaterial& material) {
    for (std::uint32_t slot = 0; slot < states_.slots(); ++slot) {
        if (states_[slot].material.get() == &material) store(slot, read(slot));
    }
}

void Instances::advance(Ticks now) {
    now_ = now;
    ended_.begin_update(std::max<std::size_t>(Inbox<TweenEnd>::kKept, size()));
    motions_.advance(now, [&](std::uint32_t slot, const std::array<Tween, kChannels>& tweens, std::uint32_t users) {
        for (const Tween tween : tweens) {
            if (tween)
                ended_.add({.tween = tween, .instance = {states_.id_at(slot)}, .user_id = states_[slot].user_id});
        }
        InstanceCells cells = read(slot);
        if (users >= kCrowd) {
            place(slot, cells);
        } else {
            settle(slot, cells, 0, now, nullptr);
            store(slot, cells);
        }
    });
    ended_clips_.begin_update(std::max<std::size_t>(Inbox<ClipEnd>::kKept, size()));
    while (const auto ending = playbacks_.take_ended(now)) {
        const auto& [slot, name] = *ending;
        if (name) {
            ended_clips_.add({.instance = {states_.id_at(slot)}, .user_id = states_[slot].user_id, .name = *name});
        } else {
            store(slot, read(slot));
        }
    }
}

std::optional<ClipState> Instances::clip(std::uint64_t id) const { return playbacks_.state(slot_of(id), now_); }

const LoadedMesh& Instances::mesh(std::uint64_t id) const { return batches_.mesh(states_[slot_of(id)].record); }

mat4 Instances::joint_matrix(std::uint64_t id, std::optional<std::uint32_t> node) const {
    const Channels channels = present(slot_of(id), read(slot_of(id)));
    const mat4 placed = compose_matrix(channels.position(), channels.rotation(), channels.scale());
    return node ? placed * mesh(id).rig->node_matrix(*node, playbacks_.blend(slot_of(id), now_)) : placed;
}

InstanceData Instances::get(std::uint64_t id) const {
    const std::uint32_t slot = slot_of(id);
    const InstanceCells cells = read(slot);
    const Channels channels = present(slot, cells);
    const State& state = states_[slot];
    return {.mesh = batches_.mesh(states_[slot].record).handle,
            .material = state.material ? state.material->handle : Material{},
            .position = to_public(channels.position()),
            .rotation = to_quat(channels.rotation()),
            .scale = to_public(channels.scale()),
            .tint = to_color(glm::clamp(channels.tint(), vec4(0), vec4(vec3(kBrightestTint), 1))),
            .layers = cells.layers,
            .user_id = state.user_id,
            .visible = (cells.motion_and_flags & kHidden) == 0};
}

Instances::Shown Instances::shown(std::uint32_t slot) const {
    const State& state = states_[slot];
    const LoadedMesh& mesh = batches_.mesh(state.record);
    return {.mesh = &mesh,
            .material = state.material || mesh.has_materials() ? state.material.get() : &plain_,
            .channels = present(slot, read(slot)),
            .instance = {states_.id_at(slot)},
            .user_id = state.user_id};
}

std::optional<Hit> Instances::pick(vec3 origin, vec3 direction, const PickOptions& options) const {
    std::optional<Hit> nearest;
    float reach = options.max_distance;
    tree_.cast(origin, direction, options.layers, reach, [&](std::uint32_t slot) {
        const InstanceCells cells = read(slot);
        const Channels channels = present(slot, cells);
        vec3 scale = channels.scale();
        // A flattened instance has no inverse, but a very thin one has.
        const float thinnest = largest(glm::abs(scale)) * 1e-6F;
        if (thinnest < 1e-30F) return;
        for (int axis = 0; axis < 3; ++axis) scale[axis] = std::abs(scale[axis]) < thinnest ? thinnest : scale[axis];

        const vec4 undo = channels.rotation() * vec4(-1, -1, -1, 1);
        const bool is_posed = playbacks_.address(slot) != 0;
        const ClipBlend pose = is_posed ? playbacks_.blend(slot, now_) : ClipBlend{};
        const auto hit = batches_.mesh(states_[slot].record)
                             .cast(rotate(undo, origin - channels.position()) / scale, rotate(undo, direction) / scale,
                                   reach, cells.material_and_alpha >> 8U, is_posed ? &pose : nullptr);
        if (!hit) return;
        reach = hit->distance;
        nearest = {.instance = {states_.id_at(slot)},
                   .user_id = states_[slot].user_id,
                   .point = to_public(origin + (direction * reach)),
                   .normal = to_public(rotate(channels.rotation(), glm::normalize(hit->normal * (thinnest / scale)))),
                   .distance = reach};
    });
    return nearest;
}

}  // namespace brazier
