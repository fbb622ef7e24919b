#pragma once

#include "render/cpu/particles/buffer.h"
#include "render/cpu/particles/view_setup.h"
#include "render/cpu/programs/subject.h"
#include "runtime/effects/play_records.h"

namespace brazier::cpu {

/// A sphere round each emitter's particles, by its number. It changes only when its play does.
class EmitterBounds {
public:
    /// New ones are never in view.
    void resize(std::size_t count);
    void set(std::uint32_t number, const CellBuffer& heap, const Subject& subject, const EmitterRecord& emitter,
             const PlayRecord& play, float light_range);
    void hide(std::uint32_t number) { radius_[number] = light_radius_[number] = kNothing; }

    /// The numbers of those that may be in view, rising. Valid until the next call.
    std::span<const Word> find_in_view(const ViewSetup& view) { return find(view, radius_); }
    /// Likewise, those whose lights may reach the view.
    std::span<const Word> find_shining(const ViewSetup& view) { return find(view, light_radius_); }

private:
    static constexpr float kNothing = -1e30F, kEverything = 1e30F;

    std::span<const Word> find(const ViewSetup& view, const std::vector<float>& radii);

    const Kernels& kernels_ = best_kernels();
    std::size_t count_ = 0;
    std::vector<float> x_, y_, z_, radius_, light_radius_, pixels_, depth_slack_;
    Buffer<Word> found_;
};

}  // namespace brazier::cpu
