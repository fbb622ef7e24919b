// What an effect file holds. Nothing here needs a GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "brazier/export.h"
#include "brazier/host.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// How the GPU finds a particle. Brazier picks it; authors never do.
enum class Tier : std::uint8_t {
    Analytic,   ///< A pure function of time, with no state per particle.
    Simulated,  ///< Stepped 60 times a second, with a slot of state for each particle.
};

struct EmitterInfo {
    std::string name;
    std::string group;                 ///< The budget that it draws on besides the world's, or empty.
    Tier tier = Tier::Analytic;        ///< Whether its particles keep state from step to step.
    std::string tier_reason;           ///< For people. It, and the tier, may change with a release.
    std::uint32_t peak_particles = 0;  ///< At rest and with default parameters.
    /// Around a play at the origin, with each parameter between its `min` and `max`. Absent if it is simulated, or its
    /// formulas allow no bound.
    std::optional<Box> bounds;
    double first_birth = 0;            ///< Seconds of a play before which none is born.
    std::optional<double> last_birth;  ///< And after which none is. Absent if it loops.
    std::optional<double> end;         ///< And after which none is left.
};

struct ParameterInfo {
    std::string name;
    std::variant<float, Color, Vec3> initial;  ///< Its value in a play that gives it none.
    /// A range for a slider. An end that the file does not state is 0 or 1, or the initial value if that is beyond.
    float min = 0, max = 1;
    bool clamps_min = false;  ///< The file states `min`, so a lower number is raised to it.
    bool clamps_max = false;  ///< The file states `max`, so a higher number is lowered to it.
};

struct EffectInfo {
    std::string name;
    std::string description;
    std::optional<double> duration;         ///< Seconds until the last particle is gone. Absent if it loops.
    bool display_space = false;             ///< Authored for the display's colour space, as three.quarks files are.
    std::vector<EmitterInfo> emitters;      ///< In the file's order.
    std::vector<ParameterInfo> parameters;  ///< The values that a play can set.
    std::vector<std::string> files;         ///< Every file that was read, for hosts that watch them.
    std::vector<std::string> warnings;      ///< What was approximated or left out.
};

/// An image that an effect takes from memory.
struct NamedImage {
    std::string_view name;  ///< As a "texture" has it. It takes the place of any file or image of that name.
    /// A PNG, JPEG or WebP file. Or, given a size, 8-bit RGBA with straight alpha, top row first.
    std::span<const std::uint8_t> bytes{};
    std::uint32_t width = 0, height = 0;  ///< Pixels. Leave them zero if `bytes` is a file.
};

/// An effect of which some or all is in memory. Brazier copies what it keeps.
struct EffectSource {
    /// A built-in's name or a path. With `text`, it is only a name for errors, beside which other images are.
    std::string_view path = "effect";
    std::string_view text{};               ///< That of an effect file or a three.quarks export.
    std::span<const NamedImage> images{};  ///< Textures that come from memory, and not from files.
};

struct CompiledEffect;

/// An effect that has been read and compiled, and belongs to no world. Copies share it.
class EffectData {
public:
    /// For Brazier's own use. A game gets one from `compile_effect`.
    EffectData(std::shared_ptr<const CompiledEffect> compiled, std::string source)
        : compiled_(std::move(compiled)), source_(std::move(source)) {}

    /// Only Brazier can look into it. Null once this has been moved from.
    [[nodiscard]] const CompiledEffect* compiled() const { return compiled_.get(); }
    /// What it was read from, for warnings.
    [[nodiscard]] const std::string& source() const { return source_; }

private:
    std::shared_ptr<const CompiledEffect> compiled_;
    std::string source_;
};

/// Does the slow part of `World::load`, on any thread. `World::add_effect` takes the result.
[[nodiscard]] BRAZIER_API EffectData compile_effect(std::string_view input, const Host& host = {});
/// The same for an effect of which some or all is in memory.
[[nodiscard]] BRAZIER_API EffectData compile_effect(const EffectSource& source, const Host& host = {});

/// Reads and validates `input`: a built-in's name, or the path of an effect file or three.quarks export. A path
/// has a dot or a slash.
[[nodiscard]] BRAZIER_API EffectInfo check_effect(std::string_view input, const Host& host = {});
/// Reads and validates an effect of which some or all is in memory.
[[nodiscard]] BRAZIER_API EffectInfo check_effect(const EffectSource& source, const Host& host = {});

/// The text of an effect file that plays as `input`, a three.quarks export, does. Images that are files keep their
/// paths.
[[nodiscard]] BRAZIER_API std::string convert_effect(std::string_view input, const Host& host = {});

/// The names that `check_effect` and `World::load` know without a file, sorted.
[[nodiscard]] BRAZIER_API std::vector<std::string> builtin_effects();

}  // namespace brazier
