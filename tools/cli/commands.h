// The commands of `brazier`, and what each is given. They use only the public API.
#pragma once

#include <array>
#include <brazier/brazier.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

using Size = std::array<std::uint32_t, 2>;

/// Options that cannot be used together, or at all.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Setting {
    std::string name;
    std::variant<float, brazier::Color, brazier::Vec3> value;
};

/// Who evaluates particles.
struct EngineArgs {
    brazier::Backend backend = brazier::Backend::Auto;
    std::uint32_t threads = 0;
};

/// What `render`, `view` and `dump` share.
struct PlayArgs {
    EngineArgs engine;
    std::string input;
    brazier::Host host;
    std::optional<double> time, step;
    double clock = 0;
    std::uint32_t seed = 0, copies = 1;
    float spread = 0;
    std::optional<brazier::Vec3> velocity, camera, look_at;
    Size size = {1280, 720};
    std::uint32_t budget = brazier::WorldOptions{}.particle_budget;
    std::vector<Setting> settings;
    std::string camera_name, clip;
    std::optional<brazier::Color> background;
    std::optional<float> bloom;
    std::optional<std::uint32_t> samples;
    bool overlays = false;
    brazier::DrawOptions draw;
    std::string stats;
    std::string wgsl_file, wgsl;
    brazier::Vec3 wind;
};

struct RenderArgs {
    std::string output;
    std::optional<double> duration;
    double fps = 30;
    std::optional<Size> sheet;
};

struct BenchArgs {
    EngineArgs engine;
    std::vector<std::string> cases;
    std::optional<std::uint32_t> count;
    std::uint32_t frames = 200;
    double seconds = 3, pace_ms = 0;
    float pixels = 16;
    Size size = {1920, 1080};
    brazier::Raster raster = brazier::Raster::Auto;
    brazier::Occlusion occlusion = brazier::Occlusion::Auto;
    bool small = false, json = false;
    std::string pictures;
    bool scalar = false, away = false;
    std::uint32_t samples = 1;
    std::string input;  ///< For `copies`.
    std::string guest;  ///< An effect that is played once beside the work.
    brazier::Host host;
    std::optional<brazier::Vec3> camera, look_at;
};

void render(const PlayArgs& play, const RenderArgs& args);
void view(const PlayArgs& play);
void dump(const PlayArgs& play);
/// Whether all the inputs are valid.
bool check(const std::vector<std::string>& inputs, const brazier::Host& host);
void convert(const std::string& input, const std::string& output, const brazier::Host& host);
void list();
void bench(const BenchArgs& args);
std::vector<std::string> bench_cases();

}  // namespace cli
