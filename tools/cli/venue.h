#pragma once

#include <memory>

#include "commands.h"

namespace cli {

/// A world, and the stage that it is on if it needs one.
class Venue {
public:
    /// Unless there are to be `pictures`, the CPU back end has no stage, and `auto` takes it if there is no adapter.
    /// A `tuning` gives way to a measured one if the options ask for the times of a real GPU.
    Venue(brazier::StageOptions options, EngineArgs engine, bool pictures);

    [[nodiscard]] brazier::World& world() { return stage_ ? stage_->world() : *world_; }
    [[nodiscard]] bool has_stage() const { return stage_ != nullptr; }
    /// Only if it has one.
    [[nodiscard]] brazier::Stage& stage() { return *stage_; }

    /// Draws the whole picture. With no stage, it makes the draw list instead.
    void draw(const brazier::Viewpoint& viewpoint, const brazier::DrawOptions& options);
    void draw_inset(const brazier::Viewpoint& viewpoint, const brazier::Viewport& viewport,
                    const brazier::DrawOptions& options);
    void resize(Size size);

    /// The latest, if it has no stage.
    [[nodiscard]] const brazier::DrawList& list() const { return list_; }

private:
    std::unique_ptr<brazier::Stage> stage_;
    std::unique_ptr<brazier::World> world_;
    Size size_;
    brazier::DrawList list_;
};

}  // namespace cli
