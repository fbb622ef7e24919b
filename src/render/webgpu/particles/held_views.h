#pragma once

#include "gpu/device.h"

namespace brazier {

/// References to the host's texture views that were drawn with lately. A bind group lasts as long as the reference,
/// and meanwhile the view's handle cannot come to name another.
class HeldViews {
public:
    /// Returns the same view.
    gpu::Ref hold(gpu::Device& device, gpu::Ref view) {
        for (Held& held : held_) {
            if (held.view.ref() != view) continue;
            held.idle_frames = 0;
            return view;
        }
        held_.push_back({.view = device.share_view(view)});
        return view;
    }

    /// Lets go of those that have not been used for a few frames.
    void begin_frame() {
        for (Held& held : held_) ++held.idle_frames;
        std::erase_if(held_, [](const Held& held) { return held.idle_frames > kMaxIdleFrames; });
    }

private:
    static constexpr std::uint32_t kMaxIdleFrames = 8;

    struct Held {
        gpu::Object view;
        std::uint32_t idle_frames = 0;
    };

    std::vector<Held> held_;
};

}  // namespace brazier
