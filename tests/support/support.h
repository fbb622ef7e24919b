// Tests run in the project's root. A GPU test fails if there is no adapter, or if WebGPU reports an error.
#pragma once

#include <gtest/gtest.h>

#include <brazier/brazier.hpp>
#include <functional>

#include "core/linear_algebra.h"
#include "core/text.h"

namespace brazier::test {

inline constexpr std::uint32_t kWidth = 160, kHeight = 120;
/// Sees from -2 to 2 across and -1.5 to 1.5 up, at 40 pixels a metre.
inline constexpr Viewpoint kFlatView{.position = {.x = 0, .y = 0, .z = 10}, .ortho_height = 3};
inline constexpr Viewpoint kNearView{.position = {.x = 0.4F, .y = 0.9F, .z = 1.8F},
                                     .target = {.x = 0, .y = 0.3F, .z = 0}};

/// An effect file round a list of emitters. `top` holds more top-level fields, each with its comma.
std::string effect_file(std::string_view emitters, std::string_view top = "");

/// Copies of an item, with commas between.
std::string repeated(std::string_view item, std::size_t count);
std::string replaced(std::string text, std::string_view part, std::string_view by);

std::string read_file(std::string_view path);

/// How many seeds a property is tried with: `usual`, times BRAZIER_SEEDS if that is set.
std::uint32_t seeds(std::uint32_t usual);

/// The message of the Error that `action` throws, which must have this code.
std::string refusal(ErrorCode code, const std::function<void()>& action);

testing::AssertionResult mentions(const std::string& text, std::string_view part);

/// Matched by id, within `tolerance` metres and its like.
testing::AssertionResult same_particles(std::vector<Particle> actual, std::vector<Particle> expected, float tolerance);

/// The built-in effects that have no simulated emitter.
std::vector<std::string> analytic_builtins();

std::vector<Particle> of_play(std::vector<Particle> particles, Play play);

/// In decibels, over red, green and blue.
double psnr(const Image& a, const Image& b);

/// Against tests/pictures/NAME.png. With BRAZIER_ACCEPT_PICTURES set, it writes that first: look before committing.
testing::AssertionResult looks_as_it_did(const Image& picture, std::string_view name, double decibels);

/// Whether JSON files, between them, have every key that a schema declares.
testing::AssertionResult uses_every_field(const std::vector<std::string>& files, const std::string& schema);

/// Of `Stage::capture_light`.
vec4 light_at(const std::vector<float>& light, std::uint32_t x, std::uint32_t y, std::uint32_t width = kWidth);
vec4 total_light(const std::vector<float>& light);

/// A new file in a folder that is removed when the tests end.
std::string temporary_file(std::string_view name, std::string_view bytes);

/// A world with no device. On the CPU it has all but pictures, and on WebGPU it has no particles either.
template <Backend Chosen>
class NoDevice {
public:
    World& world() { return world_; }

private:
    World world_{
        WorldOptions{.target = {.depth = DepthFormat::Depth32Float}, .host = {.asset_folder = "/"}, .backend = Chosen}};
};

/// For a world on a device that must take the same paths in every run, however fast the machine is.
inline WorldOptions steady(WorldOptions options = {}) {
    options.tuning = options.tuning.value_or(Tuning{});
    options.waits_for_pipelines = true;
    return options;
}

/// A small stage with WebGPU's default limits.
struct SmallStage : Stage {
    SmallStage()
        : Stage({.width = kWidth,
                 .height = kHeight,
                 .portable = true,
                 .world = steady({.measure = true, .host = {.asset_folder = "/"}})}) {}
};

template <class Owner>
class WorldTest : public testing::Test {
protected:
    Effect load(std::string_view emitters, std::string_view top = "") {
        return world.load_text(effect_file(emitters, top));
    }
    void run(int frames, double seconds) {
        for (int frame = 0; frame < frames; ++frame) world.update(seconds);
    }

    Owner owner;
    World& world = owner.world();
};

using OnRuntime = WorldTest<NoDevice<Backend::Cpu>>;
using AwaitingDevice = WorldTest<NoDevice<Backend::WebGpu>>;

class OnGpu : public WorldTest<SmallStage> {
protected:
    std::vector<float> light(const Viewpoint& viewpoint = kFlatView, const DrawOptions& options = {}) {
        stage.draw(viewpoint, options);
        return stage.capture_light();
    }
    Image picture(const Viewpoint& viewpoint = kNearView, const DrawOptions& options = {}) {
        stage.draw(viewpoint, options);
        return stage.capture();
    }

    Stage& stage = owner;
};

}  // namespace brazier::test
