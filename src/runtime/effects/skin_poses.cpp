#include "runtime/effects/skin_poses.h"

#include <glm/gtc/type_ptr.hpp>

#include "core/text.h"

namespace brazier {
namespace {

/// Joints take as long to reach a pose as the last one lasted, which is a frame. After a rest, they take this long.
constexpr Ticks kLongestBlend = kTicksPerSecond / 30;

using Rows = std::array<vec4, 3>;

Rows rows_of(std::span<const float> matrices, std::size_t joint) {
    const glm::mat4 rows = glm::transpose(glm::make_mat4(&matrices[16 * joint]));
    return {rows[0], rows[1], rows[2]};
}

Address joint_in(Address key, std::uint32_t joint) { return key + kCells<JointsKey> + (3 * joint); }

}  // namespace

SkinPoses::SkinPoses(Heap& heap, const Block& surface, Ticks clock)
    : heap_(heap),
      surface_(surface),
      shape_(heap.read<SurfaceRecord>(surface.address())),
      record_(heap, kCells<PosedSurfaceRecord>),
      keys_(stride()) {
    const Address key = keys_.append(heap_, [](auto...) {});
    heap_.write(key, JointsKey{.time = clock, .radius = shape_.radius});
    for (std::uint32_t joint = 0; joint < shape_.joints; ++joint)
        heap_.write(joint_in(key, joint), Rows{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)});
}

bool SkinPoses::set(std::span<const float> matrices, Ticks clock, Ticks longest_life) {
    if (matrices.size() / 16 < shape_.joints)
        fail(ErrorCode::BadArgument, "the play's surface has ", shape_.joints, " joints, but there are ",
             matrices.size() / 16, " matrices");
    if (is_latest(matrices)) return false;
    keys_.forget(heap_, clock - longest_life - kLongestBlend);
    auto key = heap_.read<JointsKey>(keys_.last());
    if (key.time < clock) {
        key = {.time = clock, .pace = 1 / static_cast<float>(std::min(clock - key.time, kLongestBlend))};
        keys_.append(heap_, [](auto...) {});
    }
    if (clock == jumped_at_) key.pace = 1;
    key.radius = write_joints(keys_.last(), matrices);
    heap_.write(keys_.last(), key);
    publish();
    return true;
}

void SkinPoses::jump(Ticks clock) {
    jumped_at_ = clock;
    auto key = heap_.read<JointsKey>(keys_.last());
    if (key.time != clock) return;
    key.pace = 1;
    heap_.write(keys_.last(), key);
}

bool SkinPoses::is_latest(std::span<const float> matrices) const {
    for (std::uint32_t joint = 0; joint < shape_.joints; ++joint) {
        if (heap_.read<Rows>(joint_in(keys_.last(), joint)) != rows_of(matrices, joint)) return false;
    }
    return true;
}

float SkinPoses::write_joints(Address key, std::span<const float> matrices) {
    const Address boxes = surface_.address() + surface_.cells() - (shape_.joints * kCells<JointRecord>);
    float radius = 0;
    for (std::uint32_t joint = 0; joint < shape_.joints; ++joint) {
        const Rows rows = rows_of(matrices, joint);
        heap_.write(joint_in(key, joint), rows);
        const auto box = heap_.read<JointRecord>(boxes + (joint * kCells<JointRecord>));
        const auto reach = [&box](vec4 row) {
            return std::abs(glm::dot(row, box.center)) + glm::dot(glm::abs(row), box.extent);
        };
        if (box.extent.x >= 0) radius = std::max(radius, std::hypot(reach(rows[0]), reach(rows[1]), reach(rows[2])));
    }
    return radius;
}

void SkinPoses::restart(Ticks clock) {
    keys_.forget(heap_, kNever);
    heap_.write(keys_.last(), JointsKey{.time = clock, .radius = heap_.read<JointsKey>(keys_.last()).radius});
    publish();
}

void SkinPoses::publish() {
    PosedSurfaceRecord record{.surface = surface_.address(), .stride = stride(), .poses = keys_.cell()};
    for (std::uint32_t number = 0; number < keys_.size(); ++number)
        record.radius = std::max(record.radius, heap_.read<JointsKey>(keys_.key(number)).radius);
    heap_.write(record_.address(), record);
}

}  // namespace brazier
