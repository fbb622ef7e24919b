#include "player.h"

#include <cmath>

#include "framing.h"
#include "report.h"

namespace cli {
namespace {

constexpr double kMostFrames = 1e8;

brazier::StageOptions stage_options(const PlayArgs& args, Size size, const brazier::NativeWindow& window) {
    // A bad input is the likelier fault, and needs no GPU to be found.
    static_cast<void>(brazier::check_effect(args.input));
    const bool interactive = window.system != brazier::NativeWindow::System::None;
    return {.width = size[0],
            .height = size[1],
            .window = window,
            .world = {.particle_budget = args.budget, .measure = interactive || !args.stats.empty()}};
}

}  // namespace

Player::Player(const PlayArgs& args, Size size, const brazier::NativeWindow& window)
    : args_(args),
      stage_(stage_options(args, size, window)),
      effect_(stage_.world().load(args.input)),
      draw_(args.draw),
      aspect_(static_cast<float>(size[0]) / static_cast<float>(size[1])),
      interactive_(window.system != brazier::NativeWindow::System::None) {
    announce(stage_.adapter());
    if (!args.stats.empty()) stats_.emplace(args.stats);
    for (const Setting& setting : args.settings) parameters_.push_back({.name = setting.name, .value = setting.value});
    adopt_effect();
}

void Player::adopt_effect() {
    for (const std::string& warning : info().warnings) say(args_.input + ": warning: " + warning);
    draw_.color_space = info().display_space ? brazier::ColorSpace::Display : brazier::ColorSpace::Linear;
}

void Player::reload() {
    stage_.world().reload(effect_, args_.input);
    adopt_effect();
}

brazier::Vec3 Player::place(std::size_t copy, double time) const {
    // A sunflower's spiral: even over the disc, with no rows.
    constexpr double kGoldenAngle = 2.399963229728653;
    const auto number = static_cast<double>(copy);
    const double radius = args_.spread * std::sqrt(number / args_.copies);
    const brazier::Vec3 velocity = args_.velocity.value_or(brazier::Vec3{});
    return {.x = static_cast<float>((radius * std::cos(number * kGoldenAngle)) + (velocity.x * time)),
            .y = static_cast<float>(velocity.y * time),
            .z = static_cast<float>((radius * std::sin(number * kGoldenAngle)) + (velocity.z * time))};
}

void Player::begin(double time) {
    brazier::World& world = stage_.world();
    draws = draws || stats_;
    if (draws) viewpoint_ = frame_input(world, effect_, parameters_, args_, aspect_, time);
    world.update(args_.clock);

    // A moving copy leaves a path that seeking would not.
    time_ = args_.step || args_.velocity ? 0 : time;
    for (std::uint32_t copy = 0; copy < args_.copies; ++copy) {
        const std::uint32_t seed = args_.seed + (copy * 0x9e3779b9U);
        plays_.push_back(world.play(
            effect_, {.position = place(copy, 0), .seed = seed, .time = time_, .keep = interactive_}, parameters_));
    }
    if (const std::uint64_t dropped = world.statistics().dropped; dropped > 0) {
        say("warning: a budget withholds " + std::to_string(dropped) + " particles; see --budget");
    }
    // Sizing the GPU's lists for these plays is part of loading, and counts in no frame.
    if (stats_) {
        stage_.draw(viewpoint_, draw_);
        world.wait();
    }
    advance_to(time);
}

void Player::advance_to(double time) {
    const double start = time_;
    const double step = args_.step.value_or(0);
    const double frames = step > 0 ? std::ceil(((time - start) / step) - 1e-6) : 1;
    if (frames > kMostFrames) throw UsageError("that is more than 100 million frames; use a longer --step");
    Progress progress("frame", static_cast<std::uint64_t>(frames));
    for (std::uint64_t number = 1; static_cast<double>(number) < frames; ++number) {
        frame(start + (step * static_cast<double>(number)), stats_.has_value());
        progress.advance();
    }
    frame(time, draws);
}

void Player::seek(double time) {
    for (std::size_t copy = 0; copy < plays_.size(); ++copy) {
        stage_.world().teleport(plays_[copy], place(copy, time));
        stage_.world().seek(plays_[copy], time);
    }
    time_ = time;
}

void Player::frame(double time, bool shown) {
    const Stopwatch watch;
    brazier::World& world = stage_.world();
    for (std::size_t copy = 0; args_.velocity && copy < plays_.size(); ++copy)
        world.move(plays_[copy], place(copy, time));
    world.update(time - time_);
    time_ = time;
    if (shown) stage_.draw(viewpoint_, draw_);
    cpu_ms_ = watch.milliseconds();
    record_statistics();
}

void Player::record_statistics() {
    if (!stats_) return;
    stage_.world().wait();
    const brazier::Statistics stats = stage_.world().statistics();
    JsonLine line;
    line.add("time", time_).add("plays", stats.plays).add("particles", stats.particles).add("dropped", stats.dropped);
    // An effect has no scenery and no lights.
    line.add("instances", 0).add("instances_drawn", 0).add("lights", 0);
    line.add("draw_calls", stats.draw_calls)
        .add("dispatches", stats.dispatches)
        .add("upload_bytes", stats.upload_bytes);
    line.add("pipelines_created", stats.pipelines_created).add("gpu_resources_created", stats.gpu_resources_created);
    line.add("gpu_bytes", stats.gpu_bytes).add("cpu_ms", cpu_ms_).add("gpu_ms", stats.gpu_ms);
    stats_->write(line.text());
}

void Player::finish() {
    if (stats_) stats_->commit();
}

}  // namespace cli
