#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

#include "player.h"
#include "report.h"
#include "window.h"

namespace cli {
namespace {

constexpr double kLongestFrame = 0.25;
constexpr double kScrubStep = 1.0 / 30;
/// Before a finished effect plays again.
constexpr double kRest = 0.5;

void orbit(brazier::Viewpoint& viewpoint, const Window::Input& input) {
    if (input.drag_x == 0 && input.drag_y == 0 && input.wheel == 0) return;
    const brazier::Vec3 target = viewpoint.target;
    const double x = viewpoint.position.x - target.x;
    const double y = viewpoint.position.y - target.y;
    const double z = viewpoint.position.z - target.z;
    const double distance = std::clamp(std::hypot(x, y, z) * std::pow(0.88, input.wheel), 0.05, 1e6);
    const double yaw = std::atan2(x, z) - (input.drag_x / 160);
    const double pitch = std::clamp(std::atan2(y, std::hypot(x, z)) + (input.drag_y / 160), -1.55, 1.55);
    viewpoint.position = {.x = target.x + static_cast<float>(distance * std::cos(pitch) * std::sin(yaw)),
                          .y = target.y + static_cast<float>(distance * std::sin(pitch)),
                          .z = target.z + static_cast<float>(distance * std::cos(pitch) * std::cos(yaw))};
}

std::vector<std::filesystem::file_time_type> save_times(const std::vector<std::string>& files) {
    std::vector<std::filesystem::file_time_type> times;
    times.reserve(files.size());
    std::error_code missing;
    for (const std::string& file : files)
        times.push_back(std::filesystem::last_write_time(std::u8string(file.begin(), file.end()), missing));
    return times;
}

void print_hit(const std::optional<brazier::Hit>& hit) {
    JsonLine line;
    line.add("id", hit ? std::optional(hit->user_id) : std::nullopt);
    if (hit) line.add("point", {hit->point.x, hit->point.y, hit->point.z}).add("distance", hit->distance);
    std::cout << line.text() << std::flush;
}

class Viewer {
public:
    Viewer(const PlayArgs& args, brazier::InputKind kind)
        : args_(args), window_(args.size), player_(args, kind, window_.pixels(), true, window_.native()) {
        saved_ = save_times(player_.presentation().files);
        player_.begin(args.time.value_or(0));
    }

    void run() {
        say("drag to orbit, scroll to zoom, space to pause, arrows or right-drag to scrub, R to restart, Esc to quit");
        say("in a scene, click to print an id, and press M for the minimap and bounds");
        Stopwatch frame;
        Stopwatch since_title;
        while (const auto input = window_.poll()) {
            const double seconds = std::min(std::exchange(frame, {}).milliseconds() / 1000, kLongestFrame);
            player_.resize(window_.pixels());
            steer(*input);
            player_.advance_to(player_.time() + (paused_ ? 0 : seconds));
            player_.stage().present(player_.finish());
            if (since_title.milliseconds() < 200) continue;
            since_title = {};
            reload_if_saved();
            window_.set_title(title());
        }
        player_.close();
    }

private:
    void steer(const Window::Input& input) {
        orbit(player_.viewpoint(), input);
        if (input.click) print_hit(player_.pick(*input.click));
        double scrub = input.scrub / 200;
        for (const Window::Key key : input.keys) {
            if (key == Window::Key::Space) paused_ = !paused_;
            if (key == Window::Key::Map) player_.overlays = !player_.overlays;
            if (key == Window::Key::Home) player_.seek(0);
            if (key == Window::Key::Left || key == Window::Key::Right)
                scrub += key == Window::Key::Left ? -kScrubStep : kScrubStep;
        }
        if (scrub != 0) {
            paused_ = true;
            player_.seek(std::max(player_.time() + scrub, 0.0));
        }
        if (const auto duration = player_.presentation().duration;
            duration && !paused_ && player_.time() > *duration + kRest)
            player_.seek(0);
    }

    void reload_if_saved() {
        if (save_times(player_.presentation().files) == saved_) return;
        saved_ = save_times(player_.presentation().files);
        try {
            player_.reload();
            broken_ = false;
            say("reloaded " + args_.input);
        } catch (const brazier::Error& error) {
            broken_ = true;
            say(error.what());
        }
    }

    std::string title() {
        const brazier::Statistics stats = player_.world().statistics();
        std::ostringstream text;
        text << std::fixed << std::setprecision(2) << "Brazier | " << printable(player_.presentation().name)
             << (broken_ ? " (the saved file has an error)" : "") << " | " << player_.time() << " s"
             << (paused_ ? ", paused" : "") << " | " << stats.particles.value_or(0) << " particles, "
             << (stats.instances > 0 ? std::to_string(stats.instances) + " instances, " +
                                           std::to_string(stats.instances_drawn.value_or(0)) + " drawn, "
                                     : "")
             << stats.draw_calls << " draws, " << stats.upload_bytes << " B uploaded | CPU " << player_.cpu_ms()
             << " ms";
        if (stats.gpu_ms) text << ", GPU " << *stats.gpu_ms << " ms";
        return text.str();
    }

    const PlayArgs& args_;
    Window window_;
    Player player_;
    std::vector<std::filesystem::file_time_type> saved_;
    bool paused_ = false, broken_ = false;
};

}  // namespace

void view(const PlayArgs& play) { Viewer(play, check_input(play)).run(); }

}  // namespace cli
