#include <algorithm>
#include <cmath>
#include <iomanip>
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

class Viewer {
public:
    explicit Viewer(const PlayArgs& args)
        : args_(args), window_(args.size), size_(window_.pixels()), player_(args, size_, window_.native()) {
        saved_ = save_times(player_.info().files);
        player_.begin(args.time.value_or(0));
    }

    void run() {
        say("drag to orbit, scroll to zoom, space to pause, arrows or right-drag to scrub, R to restart, Esc to quit");
        Stopwatch frame;
        Stopwatch since_title;
        while (const auto input = window_.poll()) {
            const double seconds = std::min(std::exchange(frame, {}).milliseconds() / 1000, kLongestFrame);
            if (const Size size = window_.pixels(); std::exchange(size_, size) != size)
                player_.stage().resize(size[0], size[1]);
            steer(*input);
            player_.advance_to(player_.time() + (paused_ ? 0 : seconds));
            player_.stage().present(args_.finish);
            if (since_title.milliseconds() < 200) continue;
            since_title = {};
            reload_if_saved();
            window_.set_title(title());
        }
        player_.finish();
    }

private:
    void steer(const Window::Input& input) {
        orbit(player_.viewpoint(), input);
        double scrub = input.scrub / 200;
        for (const Window::Key key : input.keys) {
            if (key == Window::Key::Space) paused_ = !paused_;
            if (key == Window::Key::Home) player_.seek(0);
            if (key == Window::Key::Left || key == Window::Key::Right)
                scrub += key == Window::Key::Left ? -kScrubStep : kScrubStep;
        }
        if (scrub != 0) {
            paused_ = true;
            player_.seek(std::max(player_.time() + scrub, 0.0));
        }
        if (const auto duration = player_.info().duration; duration && !paused_ && player_.time() > *duration + kRest)
            player_.seek(0);
    }

    void reload_if_saved() {
        if (save_times(player_.info().files) == saved_) return;
        saved_ = save_times(player_.info().files);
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
        const brazier::Statistics stats = player_.stage().world().statistics();
        std::ostringstream text;
        text << std::fixed << std::setprecision(2) << "Brazier | " << printable(player_.info().name)
             << (broken_ ? " (the saved file has an error)" : "") << " | " << player_.time() << " s"
             << (paused_ ? ", paused" : "") << " | " << stats.particles.value_or(0) << " particles, "
             << stats.draw_calls << " draws, " << stats.upload_bytes << " B uploaded | CPU " << player_.cpu_ms()
             << " ms";
        if (stats.gpu_ms) text << ", GPU " << *stats.gpu_ms << " ms";
        return text.str();
    }

    const PlayArgs& args_;
    Window window_;
    Size size_;
    Player player_;
    std::vector<std::filesystem::file_time_type> saved_;
    bool paused_ = false, broken_ = false;
};

}  // namespace

void view(const PlayArgs& play) {
    static_cast<void>(brazier::check_effect(play.input));  // Before a window opens.
    Viewer(play).run();
}

}  // namespace cli
