// An effect as its file states it. docs/effect-format.md gives each field's meaning.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "brazier/image.hpp"
#include "brazier/material.hpp"
#include "core/image_use.h"
#include "effect/expr.h"
#include "effect/layer_records.h"
#include "effect/records.h"
#include "effect/simulation_records.h"
#include "effect/track.h"

namespace brazier {

using Vector = std::array<Expr, 3>;
using Rgba = std::array<Expr, 4>;

inline constexpr std::size_t kMaxParameters = 16;
inline constexpr double kLongestSeconds = 1e6;
inline constexpr double kMaxParticles = 1U << 30U;
inline constexpr std::uint32_t kMaxFrames = 4096;
inline constexpr std::size_t kMaxParticleTriangles = 1U << 14U;
inline constexpr float kBrightestColor = 65504;
/// The budget of all sorted particles, which no file may name as its group.
inline constexpr std::string_view kBlendedGroup = "blended";

struct Burst {
    double time = 0;
    Expr count;
    std::optional<std::uint32_t> repeat;  ///< Shots in each cycle. Absent: one, or with an interval, no end.
    std::optional<Interval> interval;
    double probability = 1;
};

struct Emission {
    std::optional<Expr> count, rate, per_metre;
    std::vector<Burst> bursts;
    double duration = 1, delay = 0;
    std::optional<double> until;  ///< No births after this many seconds, counted from the delay's end.
    bool loop = true;
    bool immediate = false;
    bool standalone = false;            ///< It emits by itself even if it is triggered too.
    std::optional<double> prewarm = 0;  ///< Absent: long enough to look as if it had always run.
};

struct Shape {
    ShapeKind kind = ShapeKind::Point;
    Vector extent{};
    Expr thickness = 1, angle = 25, arc = 360;
    std::optional<Expr> along;
    Vector scale{1, 1, 1};
    std::uint32_t columns = 1, rows = 1;
    std::vector<TriangleRecord> triangles;
};

/// What force fields and colliders have in common: each step, they act on a particle by where it is.
struct Affector {
    AffectorRecord record;
    Vector position{};          ///< For turbulence, its size.
    Vector direction{0, 1, 0};  ///< An axis, a normal, a box's size, or the strength of turbulence.
    Expr amount;                ///< A strength, a speed, a radius or a thickness.
    Expr extra;                 ///< An attractor's radius, or a vortex's pull.
};

struct ForceField : Affector {};
struct Collider : Affector {};

struct Collision {
    std::vector<Collider> colliders;
    Impact impact = Impact::Bounce;
    Expr bounce = 0.5, friction = 0.2, radius;
};

/// Where and when an effect plays within another.
struct InnerPlacement {
    vec3 position{0};
    vec4 rotation = kUnturned;
    double delay = 0;
};

struct Trigger {
    std::uint32_t emitter = 0;
    Moment moment = Moment::Birth;
    Alignment alignment = Alignment::None;
    double probability = 1, inherited_velocity = 0;
    std::uint32_t times = 1;
    bool inherits_color = false, outlives = false, attached = false, scaled_by_speed = false;
    std::optional<vec4> rotation;  ///< With `scale`, in place of the emitter's own placement.
    vec3 scale{1};
    vec4 included_turn = kUnturned;  ///< Of its effect, within those that include it.
};

struct Motion {
    Expr speed, outward, scatter, drag, cruise, speed_over_life = 1, orbit;
    Vector velocity{}, gravity{}, force{};
    Vector offset{};  ///< With sway and noise added in.
    vec3 orbit_axis{0, 1, 0};
    double head_start = 0;
    Expr wind, damping = kStepsPerSecond;
    std::optional<Expr> speed_limit;
    std::vector<ForceField> fields;
    std::string function;
};

enum class BlendMode : std::uint8_t { Additive, Normal, Opaque, Multiply, Subtract, Distort };

struct TextureLayer {
    std::shared_ptr<const Image> texture;
    ImageUse use;
    TextureLayerRecord record;  ///< With no place in the atlas.
};

/// A stop of a gradient map.
struct RampStop {
    float grey = 0, brightness = 1, opacity = 1;
    std::optional<vec3> color;  ///< Absent: the particle's own.
};

/// What a sprite has beyond one look and one texture.
struct Layering {
    std::vector<TextureLayer> layers;  ///< In the order of LayerUse, but for those that make the colour.
    std::vector<RampStop> ramp;
    LayeringRecord record;  ///< With no counts, and its colour in the file's own numbers.

    [[nodiscard]] bool has(LayerUse kind) const {
        return std::ranges::any_of(layers, [kind](const TextureLayer& layer) { return layer.record.kind == kind; });
    }
};

struct Sprite {
    Facing facing = Facing::Camera;
    BlendMode blend = BlendMode::Additive;
    bool pixels = false, depth_test = true, blend_frames = false;
    int order = 0;
    vec2 pivot{0.5F}, scale{1};
    Expr stretch, frame;
    LookKind look = LookKind::Glow;
    float falloff = 2, look_shape = 1, cutoff = 0;
    float decal_depth = 0;  ///< Zero unless it is a decal.
    std::shared_ptr<const Image> texture;
    std::uint32_t columns = 1, rows = 1, corners = 3;
    bool hidden = false, ribbon = false, lit = false, premultiplied = false, smooth = true, flipped = false;
    Sides sides = Sides::Both;
    Wrap wrap = Wrap::Clamp;
    vec2 soft{0}, tiling{1};
    std::array<Expr, 2> scroll{};
    Expr dissolve, distortion;
    float dissolve_glow = 0;
    std::string function;
    bool has_strips = false;           ///< Its mesh is strips, each of which has a range of V to itself.
    std::optional<Layering> layering;  ///< With one, `texture` is null, and is the first of the colour's layers.
    Vector axis{};                     ///< Of a beam or a swept ribbon, in its emitter's space.

    /// Of its texture, in an effect whose colours are for the display or are not.
    [[nodiscard]] ImageUse use(bool display_space) const {
        ImageUse result = premultiplied ? ImageUse{} : use_with_alpha(blend != BlendMode::Opaque, cutoff);
        result.as_stored = display_space;
        result.columns = columns;
        result.rows = rows;
        return result;
    }
};

struct Trail {
    Expr length = 0.5, width = 1, opacity = 1 - Expr::input(Op::Progress), brightness = 1;
    Rgba color{1, 1, 1, 1};
    std::uint32_t points = 24;
    bool inherits_size = true, inherits_color = true;
    bool world_space = false;  ///< Even if its particle is local.
    Sprite sprite;
};

/// Degrees, and degrees a second.
struct Turn {
    Vector axis{0, 1, 0};
    Expr angle, spin;
};

struct ParticleLight {
    Expr intensity = 1, range = 8;
    float size = 0.3F;
};

struct Emitter {
    std::string name, group;
    vec3 position{0}, scale{1}, shear{0};
    vec4 rotation{0, 0, 0, 1};
    std::shared_ptr<const EmitterTrack> track;
    bool world_space = false, stepped = false;
    Emission emission;
    Expr life = 1;
    Shape shape;
    Motion motion;
    Expr size = 0.2, opacity = 1, brightness = 1, sprite_rotation, spin;
    Vector proportions{1, 1, 1};
    Rgba color{1, 1, 1, 1};
    std::optional<Rgba> core, outer;
    Sprite sprite;
    std::vector<CornerRecord> mesh;
    std::vector<Turn> turns;
    std::optional<Trail> trail;
    std::optional<ParticleLight> light;
    vec2 thinning{0};
    Collision collision;
    std::vector<Trigger> triggers;
    bool triggered = false;
    std::optional<InnerPlacement> as_child;  ///< What its file states, once being included has moved or delayed it.
    std::uint32_t reports = 0;               ///< A bit for each Moment.
    std::optional<std::size_t> included_by;  ///< The place, in the file's "include", of what brought it.
};

struct ParameterModel {
    enum class Kind : std::uint8_t { NumberValue, ColorValue, VectorValue };

    std::string name;
    Kind kind = Kind::NumberValue;
    bool at_birth = false;  ///< A particle keeps the value that it was born with, in every field.
    vec4 initial{0};
    float min = 0, max = 1;  ///< An end that does not clamp only says which values are usual.
    bool clamps_min = false, clamps_max = false;
    std::optional<std::size_t> follows;  ///< Setting that parameter sets this one too.
};

enum class Numbers : std::uint8_t { Srgb, Linear, Display };

/// As `Cue` has its fields.
struct CueModel {
    enum class Kind : std::uint8_t { Shake, Flash, Sound };

    Kind kind = Kind::Shake;
    std::string name;
    Ticks time = 0, interval = 0;  ///< With no interval, it comes once.
    Expr strength = 1;             ///< This and the colour read only parameters.
    Rgba color{1, 1, 1, 1};
    float duration = 0;
};

struct EffectModel {
    std::string name, description;
    Numbers numbers = Numbers::Srgb;
    std::vector<ParameterModel> parameters;
    std::vector<Emitter> emitters;  ///< Its own, and then those of the effects that it includes.
    std::vector<CueModel> cues;
    /// They multiply those of each play. All else here is in the file's own metres and seconds.
    float scale = 1, speed = 1;
};

/// A fault in a model, at the JSON pointer of the field that caused it. The loader adds file and line.
class FieldError : public std::runtime_error {
public:
    FieldError(std::string pointer, const std::string& cause)
        : std::runtime_error(cause), pointer_(std::move(pointer)) {}

    [[nodiscard]] const std::string& pointer() const { return pointer_; }

private:
    std::string pointer_;
};

}  // namespace brazier
