#pragma once

#include "commands.h"
#include "output_file.h"

namespace cli {

/// A stage on which copies of the input play, driven as a game would drive them.
class Player {
public:
    /// With a window, plays are kept after they finish, so that they can be scrubbed.
    Player(const PlayArgs& args, Size size, const brazier::NativeWindow& window = {});

    /// Starts the copies and brings them to `time`, by frames or by seeking as the arguments say.
    void begin(double time);
    /// Goes on to a later time, and draws it.
    void advance_to(double time);
    /// Jumps to any time. The next frame shows it.
    void seek(double time);
    void reload();
    /// Gives the statistics file its name.
    void finish();

    [[nodiscard]] brazier::Stage& stage() { return stage_; }
    [[nodiscard]] const brazier::EffectInfo& info() { return stage_.world().info(effect_); }
    [[nodiscard]] brazier::Viewpoint& viewpoint() { return viewpoint_; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double cpu_ms() const { return cpu_ms_; }

    /// `dump` needs no picture unless it is asked for statistics.
    bool draws = true;

private:
    void adopt_effect();
    void frame(double time, bool shown);
    void record_statistics();
    [[nodiscard]] brazier::Vec3 place(std::size_t copy, double time) const;

    const PlayArgs& args_;
    std::optional<OutputFile> stats_;
    brazier::Stage stage_;
    brazier::Effect effect_;
    std::vector<brazier::Parameter> parameters_;
    std::vector<brazier::Play> plays_;
    brazier::Viewpoint viewpoint_;
    brazier::DrawOptions draw_;
    float aspect_;
    bool interactive_;
    double time_ = 0, cpu_ms_ = 0;
};

}  // namespace cli
