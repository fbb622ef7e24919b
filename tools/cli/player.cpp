#include "player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "report.h"

namespace cli {
namespace {

constexpr double kMaxFrames = 1e8;

bool is_window(const brazier::NativeWindow& window) { return window.system != brazier::NativeWindow::System::NoWindow; }

float aspect_of(Size size) { return static_cast<float>(size[0]) / static_cast<float>(size[1]); }

}  // namespace

Player::Player(const PlayArgs& args, brazier::InputKind kind, Size size, bool pictures,
               const brazier::NativeWindow& window)
    : overlays(args.overlays),
      args_(args),
      venue_({.width = size[0],
              .height = size[1],
              .window = window,
              .samples = args.samples.value_or(kind == brazier::InputKind::EffectFile ? 1 : 4),
              .world = {.particle_budget = args.budget,
                        .measure = is_window(window) || !args.stats.empty(),
                        .functions = {.name = args.wgsl_file, .text = args.wgsl},
                        .host = args.host,
                        // A measured one may choose another rasteriser in each run, which rounds differently.
                        .tuning = is_window(window) ? std::nullopt : std::optional(brazier::Tuning{})}},
             args.engine, pictures),
      subject_(kind == brazier::InputKind::EffectFile ? make_effect_subject(world(), args, is_window(window))
                                                      : make_scene_subject(world(), args)),
      size_(size),
      draws_(pictures || !args.stats.empty()) {
    if (venue_.has_stage()) announce(stage().adapter());
    world().set_wind(args.wind);
    if (!args.stats.empty()) stats_.emplace(args.stats);
    show_warnings();
}

void Player::show_warnings() const {
    for (const std::string& warning : presentation().warnings) say(args_.input + ": warning: " + warning);
}

void Player::reload() {
    subject_->reload(time_);
    show_warnings();
}

void Player::resize(Size size) {
    if (size[0] == 0 || size[1] == 0 || std::exchange(size_, size) == size) return;
    venue_.resize(size);
}

brazier::Finish Player::finish() const {
    brazier::Finish finish = presentation().finish;
    finish.bloom = args_.bloom.value_or(finish.bloom);
    return finish;
}

void Player::begin(double time) {
    // A moving copy leaves a path that seeking would not.
    time_ = args_.step || args_.velocity ? 0 : time;
    camera_ = subject_->start(time_, time, draws_ ? std::optional(aspect_of(size_)) : std::nullopt);
    // Sizing the GPU's lists for these copies is part of loading, and counts in no frame.
    if (stats_) {
        draw();
        world().wait();
    }
    advance_to(time);
}

void Player::warn_of_dropped() {
    if (warned_of_dropped_ || world().statistics().dropped == 0) return;
    const std::vector<brazier::BudgetReport> budgets = world().inspect().budgets;
    for (const brazier::BudgetReport& budget : budgets) {
        if (budget.dropped == 0) continue;
        warned_of_dropped_ = true;
        const std::string particles = std::to_string(budget.dropped) + " particles";
        if (!budget.limit) {
            say("warning: there is no memory to simulate " + particles);
        } else if (budget.group.empty()) {
            say("warning: a budget withholds " + particles + "; see --budget");
        } else {
            say("warning: the budget \"" + budget.group + "\" withholds " + particles);
        }
    }
}

void Player::advance_to(double time) {
    const double start = time_;
    const double step = args_.step.value_or(0);
    const double frames = step > 0 ? std::ceil(((time - start) / step) - 1e-6) : 1;
    if (frames > kMaxFrames) throw UsageError("that is more than 100 million frames; use a longer --step");
    Progress progress("frame", static_cast<std::uint64_t>(frames));
    for (std::uint64_t number = 1; static_cast<double>(number) < frames; ++number) {
        frame(start + (step * static_cast<double>(number)), stats_.has_value());
        progress.advance();
    }
    frame(time, draws_);
}

void Player::seek(double time) {
    subject_->seek(time);
    time_ = time;
}

void Player::frame(double time, bool shown) {
    const Stopwatch watch;
    subject_->advance(std::exchange(time_, time), time);
    if (shown) draw();
    cpu_ms_ = watch.milliseconds();
    warn_of_dropped();
    record_statistics();
}

brazier::Viewport Player::minimap_viewport() const {
    const std::uint32_t side = std::min(size_[0], size_[1]) / 3;
    return {.x = size_[0] - side - (side / 16), .y = side / 16, .width = side, .height = side};
}

void Player::draw() {
    brazier::DrawOptions options = args_.draw;
    options.color_space = presentation().color_space;
    options.layers = camera_.layers;
    options.show_bounds = overlays;
    options.collides = true;
    venue_.draw(camera_.viewpoint, options);
    if (const auto map = overlays ? subject_->minimap() : std::nullopt) {
        options.layers = map->layers;
        options.collides = options.show_bounds = options.shadows = false;
        venue_.draw_inset(map->viewpoint, minimap_viewport(), options);
    }
}

std::optional<brazier::Hit> Player::pick(brazier::Vec2 pixel) {
    const auto map = subject_->minimap();
    if (!map) return std::nullopt;
    const auto within = [](float place, std::uint32_t start, std::uint32_t length) {
        return place >= static_cast<float>(start) && place < static_cast<float>(start + length);
    };
    brazier::Viewport viewport = minimap_viewport();
    const bool on_map =
        overlays && within(pixel.x, viewport.x, viewport.width) && within(pixel.y, viewport.y, viewport.height);
    if (!on_map) viewport = {.width = size_[0], .height = size_[1]};
    const brazier::SceneCamera& camera = on_map ? *map : camera_;
    return world().scenery().pick_pixel(camera.viewpoint.camera(aspect_of({viewport.width, viewport.height}), true),
                                        viewport, pixel, {.layers = camera.layers});
}

void Player::record_statistics() {
    if (!stats_) return;
    OutputFile& file = *stats_;
    world().wait();
    const brazier::Statistics stats = world().statistics();
    JsonLine line;
    line.add("time", time_).add("plays", stats.plays).add("particles", stats.particles).add("dropped", stats.dropped);
    line.add("instances", stats.instances).add("instances_drawn", stats.instances_drawn);
    line.add("lights", stats.lights + stats.particle_lights.value_or(0)).add("full_clusters", stats.full_clusters);
    line.add("draw_calls", stats.draw_calls)
        .add("dispatches", stats.dispatches)
        .add("upload_bytes", stats.upload_bytes);
    line.add("pipelines_created", stats.pipelines_created).add("gpu_resources_created", stats.gpu_resources_created);
    line.add("gpu_bytes", stats.gpu_bytes).add("cpu_ms", cpu_ms_).add("gpu_ms", stats.gpu_ms);
    line.add("sprite_resolution", double{stats.sprite_resolution}).add("backend", name_of(world().backend()));
    file.write(line.text());
}

void Player::close() {
    brazier::World& world = venue_.world();
    world.wait();
    std::uint64_t left_out = world.statistics().dropped;
    for (const brazier::BudgetReport& budget : world.inspect().budgets) left_out -= budget.dropped;
    if (world.statistics().sprite_resolution < 1)
        say("warning: sprites would have stalled the GPU, and were drawn at a lower resolution");
    if (left_out > 0)
        say("warning: " + std::to_string(left_out) + " sprites or transparent triangles would have stalled " +
            (world.backend() == brazier::Backend::Cpu ? "the frame" : "the GPU") + ", and were left out");
    if (stats_) stats_->commit();
}

}  // namespace cli
