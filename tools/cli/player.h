#pragma once

#include "output_file.h"
#include "subject.h"
#include "venue.h"

namespace cli {

/// A world in which copies of the input play, driven as a game would drive them.
class Player {
public:
    /// `kind` is from `check_input`. Without `pictures`, it draws only for statistics, and may have no stage.
    Player(const PlayArgs& args, brazier::InputKind kind, Size size, bool pictures,
           const brazier::NativeWindow& window = {});

    /// Starts the copies and brings them to `time`, by frames or by seeking as the arguments say.
    void begin(double time);
    /// Goes on to a later time, and draws it.
    void advance_to(double time);
    /// Jumps to any time. The next frame shows it.
    void seek(double time);
    void reload();
    void resize(Size size);
    /// What is under a pixel, in the minimap if that is there.
    [[nodiscard]] std::optional<brazier::Hit> pick(brazier::Vec2 pixel);
    /// Gives the statistics file its name.
    void close();

    [[nodiscard]] brazier::World& world() { return venue_.world(); }
    [[nodiscard]] brazier::Stage& stage() { return venue_.stage(); }
    [[nodiscard]] const Presentation& presentation() const { return subject_->presentation(); }
    [[nodiscard]] brazier::Finish finish() const;
    [[nodiscard]] brazier::Viewpoint& viewpoint() { return camera_.viewpoint; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double cpu_ms() const { return cpu_ms_; }

    /// The minimap and the instances' bounds.
    bool overlays;

private:
    void show_warnings() const;
    void frame(double time, bool shown);
    void draw();
    void record_statistics();
    /// Once, with the cause.
    void warn_of_dropped();
    [[nodiscard]] brazier::Viewport minimap_viewport() const;

    const PlayArgs& args_;
    std::optional<OutputFile> stats_;
    Venue venue_;
    std::unique_ptr<Subject> subject_;
    brazier::SceneCamera camera_;
    Size size_;
    double time_ = 0, cpu_ms_ = 0;
    bool draws_;
    bool warned_of_dropped_ = false;
};

}  // namespace cli
