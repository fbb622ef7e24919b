#include "venue.h"

#include "report.h"

namespace cli {

Venue::Venue(brazier::StageOptions options, EngineArgs engine, bool pictures) : size_{options.width, options.height} {
    options.world.backend = engine.backend;
    options.world.cpu.threads = engine.threads;
    // What is saved or timed must not depend on how far the compiler has come.
    options.world.waits_for_pipelines = options.window.system == brazier::NativeWindow::System::NoWindow;
    try {
        if (pictures || engine.backend != brazier::Backend::Cpu) stage_ = std::make_unique<brazier::Stage>(options);
    } catch (const brazier::Error& error) {
        if (pictures || engine.backend != brazier::Backend::Auto || error.code() != brazier::ErrorCode::NoGpu) throw;
        say("no usable adapter: using the CPU back end");
    }
    if (stage_ && options.world.measure && options.world.tuning && !stage_->adapter().software) {
        options.world.tuning.reset();
        stage_.reset();
        stage_ = std::make_unique<brazier::Stage>(options);
    }
    if (!stage_) world_ = std::make_unique<brazier::World>(options.world);
}

void Venue::draw(const brazier::Viewpoint& viewpoint, const brazier::DrawOptions& options) {
    if (stage_) {
        stage_->draw(viewpoint, options);
    } else {
        draw_inset(viewpoint, {.width = size_[0], .height = size_[1]}, options);
    }
}

void Venue::draw_inset(const brazier::Viewpoint& viewpoint, const brazier::Viewport& viewport,
                       const brazier::DrawOptions& options) {
    if (stage_) {
        stage_->draw_inset(viewpoint, viewport, options);
    } else if (viewport.width > 0 && viewport.height > 0) {
        const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
        list_ =
            world_->draw_list({.camera = viewpoint.camera(aspect, false), .viewport = viewport, .options = options});
    }
}

void Venue::resize(Size size) {
    size_ = size;
    if (stage_) stage_->resize(size[0], size[1]);
}

}  // namespace cli
