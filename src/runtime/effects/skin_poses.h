#pragma once

#include <span>

#include "effect/records.h"
#include "runtime/effects/history.h"

namespace brazier {

/// The poses that one play's surface has had, for as long as a particle that was born in one can live.
class SkinPoses {
public:
    /// It begins unbent. `surface` holds a SurfaceRecord with joints, and must outlive this.
    SkinPoses(Heap& heap, const Block& surface, Ticks clock);

    /// Of its PosedSurfaceRecord.
    [[nodiscard]] Address address() const { return record_.address(); }

    /// As `World::set_joints`. Returns whether the pose is new. Throws BadArgument if there are too few.
    bool set(std::span<const float> matrices, Ticks clock, Ticks longest_life);
    /// A pose that is set at this time, before the call or after, is taken at once.
    void jump(Ticks clock);
    /// From now on, it has always had its latest pose.
    void restart(Ticks clock);

    /// For the heap to move. Call `publish` after.
    [[nodiscard]] std::array<Block*, 2> blocks() { return {&record_, &keys_.block()}; }
    void publish();

private:
    [[nodiscard]] std::uint32_t stride() const { return kCells<JointsKey> + (3 * shape_.joints); }
    [[nodiscard]] bool is_latest(std::span<const float> matrices) const;
    /// Returns the radius of the surface in that pose.
    float write_joints(Address key, std::span<const float> matrices);

    Heap& heap_;
    const Block& surface_;
    SurfaceRecord shape_;
    Block record_;
    History keys_;
    Ticks jumped_at_ = kNever;
};

}  // namespace brazier
