#include "io/emitter_reader.h"

#include <algorithm>

#include "core/hash.h"
#include "effect/surface.h"
#include "io/effect_reader.h"

namespace brazier {
namespace {

/// What a field's curves run over by default: the emitter's cycle for what is fixed at birth, and otherwise the life.
constexpr Op kAtBirth = Op::Cycle;
constexpr Op kInLife = Op::Progress;

constexpr double kShortestSeconds = 1e-4;
constexpr double kDefaultRate = 20;
constexpr std::size_t kMostVariables = 64;

template <int Size>
glm::vec<Size, float> read_numbers(const Node& node) {
    glm::vec<Size, float> numbers;
    int axis = 0;
    for (const Node& item : node.list(Size, Size)) numbers[axis++] = static_cast<float>(item.number());
    return numbers;
}

template <int Size>
glm::vec<Size, float> read_direction(const Node& node) {
    const auto numbers = read_numbers<Size>(node);
    if (glm::length(numbers) < 1e-12F) node.refuse("this cannot be all zeros");
    return glm::normalize(numbers);
}

vec3 read_scale(const Node& node) {
    return node.is_list() ? read_numbers<3>(node) : vec3(static_cast<float>(node.number()));
}

/// A quaternion, or degrees about X, Y and Z, of which Z is applied first.
vec4 read_rotation(const Node& node) {
    if (node.list(3, 4).size() == 4) return read_direction<4>(node);
    const vec3 half = read_numbers<3>(node) * static_cast<float>(kRadiansPerDegree / 2);
    const auto about = [](float angle, vec3 axis) { return quat(std::cos(angle), axis * std::sin(angle)); };
    const quat turn = about(half.x, {1, 0, 0}) * about(half.y, {0, 1, 0}) * about(half.z, {0, 0, 1});
    return {turn.x, turn.y, turn.z, turn.w};
}

template <class Enum, std::size_t Count>
Enum read_choice(const Node& node, Enum fallback,
                 const std::string_view (&names)[Count]) {  // NOLINT(*-avoid-c-arrays): takes a braced list.
    return node ? static_cast<Enum>(node.choice(names)) : fallback;
}

std::vector<TriangleRecord> read_triangles(const Node& shape, const Node& positions, const Node& indices) {
    std::vector<Vec3> corners;
    for (const Node& position : positions.list(3)) corners.push_back(to_public(read_numbers<3>(position)));
    std::vector<std::uint32_t> numbers;
    for (const Node& index : indices.list_or_none())
        numbers.push_back(index.integer(0, static_cast<int>(corners.size()) - 1));
    try {
        return make_surface(corners, numbers);
    } catch (const Error& error) {
        shape.refuse(error.what());
    }
}

class EmitterReader {
public:
    EmitterReader(ValueReader values, const ImageSources& images) : values_(std::move(values)), images_(images) {}

    Emitter read(const Node& node) {
        Fields fields(node);
        const Node variables = fields["variables"];
        if (variables.keys().size() > kMostVariables)
            variables.refuse("an emitter can have at most ", kMostVariables, " variables");
        for (const std::string_view name : variables.keys()) values_.define(name, variables[name]);

        Emitter emitter;
        emitter.name = fields["name"].text_or("");
        emitter.group = fields["group"].text_or("");
        if (emitter.group == kBlendedGroup)
            node["group"].refuse("this name belongs to the budget of all blended particles");
        if (const Node position = fields["position"]) emitter.position = read_numbers<3>(position);
        if (const Node rotation = fields["rotation"]) emitter.rotation = read_rotation(rotation);
        if (const Node scale = fields["scale"]) emitter.scale = read_scale(scale);
        emitter.emission = emission(fields["emit"]);
        emitter.world_space = read_choice(fields["space"], emitter.emission.per_metre.has_value(), {"local", "world"});
        read(fields["life"], emitter.life, kAtBirth);
        emitter.shape = shape(fields["shape"]);
        emitter.motion = motion(fields["motion"]);
        read(fields["size"], emitter.size, kInLife);
        read(fields["proportions"], emitter.proportions, kInLife);
        read(fields["angle"], emitter.sprite_rotation, kInLife);
        read(fields["spin"], emitter.spin, kInLife);
        if (const Node color = fields["color"]) emitter.color = values_.color(color);
        if (const Node core = fields["coreColor"]) emitter.core = values_.color(core);
        if (const Node outer = fields["outerColor"]) emitter.outer = values_.color(outer);
        read(fields["opacity"], emitter.opacity, kInLife);
        read(fields["brightness"], emitter.brightness, kInLife);
        emitter.sprite = sprite(fields["sprite"]);
        fields.refuse_unknown();
        return emitter;
    }

private:
    template <class Field>
    void read(const Node& node, Field& field, Op over) const {
        if (!node) return;
        if constexpr (std::is_same_v<Field, Vector>) {
            field = values_.vector(node, over);
        } else {
            field = values_.value(node, over);
        }
    }

    [[nodiscard]] Burst burst(const Node& node) const {
        Fields fields(node);
        Burst burst;
        const Node count = fields["count"];
        if (const Node time = fields["time"]) burst.time = time.number(0, kLongestSeconds);
        if (const Node probability = fields["probability"]) burst.probability = probability.number(0, 1);
        if (const Node repeat = fields["repeat"]) burst.repeat = repeat.integer(1, 1'000'000);
        if (const Node interval = fields["interval"]) {
            const auto ends = interval.is_list() ? interval.list(2, 2) : std::vector{interval, interval};
            burst.interval = Interval::between(ends[0].number(kShortestSeconds, kLongestSeconds),
                                               ends[1].number(kShortestSeconds, kLongestSeconds));
        }
        fields.refuse_unknown();
        if (burst.repeat > 1U && !burst.interval) node["interval"].refuse("a burst that repeats needs an interval");
        burst.count = values_.value(count, kAtBirth);
        return burst;
    }

    [[nodiscard]] Emission emission(const Node& node) const {
        Fields fields(node);
        Emission emission;
        read(fields["count"], emission.count, kAtBirth);
        read(fields["rate"], emission.rate, kAtBirth);
        read(fields["perMetre"], emission.per_metre, kAtBirth);
        const Node bursts = fields["bursts"];
        for (const Node& item : bursts ? bursts.list(0, kMostBursts) : std::vector<Node>())
            emission.bursts.push_back(burst(item));
        if (!emission.count && !emission.rate && !emission.per_metre && !bursts) emission.rate = kDefaultRate;

        if (const Node duration = fields["duration"])
            emission.duration = duration.number(kShortestSeconds, kLongestSeconds);
        if (const Node delay = fields["delay"]) emission.delay = delay.number(0, kLongestSeconds);
        if (const Node until = fields["until"]) emission.until = until.number(0, kLongestSeconds);
        const bool endless_bursts =
            std::ranges::any_of(emission.bursts, [](const Burst& burst) { return burst.interval && !burst.repeat; });
        emission.loop =
            fields["loop"].boolean_or(emission.count || emission.rate || emission.per_metre || endless_bursts);
        emission.immediate = fields["immediate"].boolean_or(false);
        if (const Node prewarm = fields["prewarm"]; prewarm.is_number()) {
            emission.prewarm = prewarm.number(0, kLongestSeconds);
        } else if (prewarm.boolean_or(emission.count.has_value())) {
            emission.prewarm.reset();
        }
        fields.refuse_unknown();
        return emission;
    }

    [[nodiscard]] Shape shape(const Node& node) const {
        Fields fields(node);
        Shape shape;
        shape.kind = read_choice(
            fields["type"], ShapeKind::Point,
            {"point", "sphere", "hemisphere", "cone", "circle", "box", "rectangle", "grid", "torus", "mesh"});
        const auto among = [&shape](auto... kinds) { return ((shape.kind == kinds) || ...); };
        using enum ShapeKind;
        if (among(Sphere, Hemisphere, Cone, Circle, Torus)) {
            shape.extent = {among(Cone) ? 0.1 : 0.5, 0.1, 0};
            read(fields["radius"], shape.extent[0], kAtBirth);
            read(fields["arc"], shape.arc, kAtBirth);
        }
        if (among(Cone)) read(fields["angle"], shape.angle, kAtBirth);
        if (among(Torus)) read(fields["tube"], shape.extent[1], kAtBirth);
        if (among(Box)) {
            shape.extent = {1, 1, 1};
            read(fields["size"], shape.extent, kAtBirth);
        }
        if (among(Rectangle, Grid)) {
            const Node size = fields["size"];
            const auto sides = size ? size.list(2, 2) : std::vector<Node>();
            shape.extent = size ? Vector{values_.value(sides[0], kAtBirth), 0, values_.value(sides[1], kAtBirth)}
                                : Vector{1, 0, 1};
        }
        if (among(Grid)) {
            shape.columns = count_or(fields["columns"], 10, 1024);
            shape.rows = count_or(fields["rows"], 10, 1024);
        }
        if (!among(Point, Grid, Surface)) read(fields["thickness"], shape.thickness, kAtBirth);
        if (!among(Point, Box, Surface)) read(fields["along"], shape.along, kAtBirth);
        if (const Node scale = fields["scale"]) shape.scale = read_scale(scale);
        if (among(Surface)) {
            const Node positions = fields["positions"];
            shape.triangles = read_triangles(node, positions, fields["indices"]);
        }
        fields.refuse_unknown();
        return shape;
    }

    static std::uint32_t count_or(const Node& node, int fallback, int most) {
        return node ? node.integer(1, most) : fallback;
    }

    /// Adds `wave(axis, frequency)`, times an amplitude, to each axis of `offset`.
    template <class Wave>
    void add_wobble(const Node& node, Vector& offset, vec3 default_axes, Wave wave) const {
        if (!node) return;
        Fields fields(node);
        Expr amplitude = 0.1;
        Expr frequency = 1;
        read(fields["amplitude"], amplitude, kInLife);
        read(fields["frequency"], frequency, kAtBirth);
        const Node axes = fields["axes"];
        const vec3 weights = axes ? read_numbers<3>(axes) : default_axes;
        fields.refuse_unknown();
        for (int axis = 0; axis < 3; ++axis) {
            const Expr turns = frequency * Expr::input(Op::Age);
            offset[axis] = checked(
                node, offset[axis] + (amplitude * weights[axis] * wave(turns, derive(hash_text(node.path()), axis))));
        }
    }

    [[nodiscard]] Motion motion(const Node& node) const {
        Fields fields(node);
        Motion motion;
        read(fields["speed"], motion.speed, kAtBirth);
        read(fields["velocity"], motion.velocity, kAtBirth);
        read(fields["outward"], motion.outward, kAtBirth);
        read(fields["scatter"], motion.scatter, kAtBirth);
        if (const Node gravity = fields["gravity"]; gravity.is_list() && gravity.list().size() == 3) {
            read(gravity, motion.gravity, kInLife);
        } else if (gravity) {
            motion.gravity[1] = values_.value(gravity, kInLife) * -1;
        }
        read(fields["force"], motion.force, kInLife);
        read(fields["drag"], motion.drag, kAtBirth);
        read(fields["cruise"], motion.cruise, kAtBirth);
        read(fields["speedOverLife"], motion.speed_over_life, kInLife);
        read(fields["orbit"], motion.orbit, kInLife);
        if (const Node axis = fields["orbitAxis"]) motion.orbit_axis = read_direction<3>(axis);
        read(fields["offset"], motion.offset, kInLife);
        add_wobble(fields["sway"], motion.offset, {1, 0, 1}, [](const Expr& turns, std::uint32_t salt) {
            return Expr::unary(Op::Sine, turns + Expr::input(Op::Random, salt));
        });
        add_wobble(fields["noise"], motion.offset, {1, 1, 1},
                   [](const Expr& turns, std::uint32_t salt) { return Expr::unary(Op::Noise, turns, salt); });
        fields.refuse_unknown();
        return motion;
    }

    [[nodiscard]] std::shared_ptr<const Image> texture(const Node& node) const {
        const Node named = images_.named[node.text()];
        try {
            return images_.cache.get(named.text_or(node.text()));
        } catch (const Error& error) {
            (named ? named : node).refuse(error.what());
        }
    }

    void read_flipbook(const Node& node, Sprite& sprite) const {
        if (!sprite.texture) node.refuse("a flipbook needs a texture");
        Fields fields(node);
        sprite.columns = count_or(fields["columns"], 1, kMostFrames);
        sprite.rows = count_or(fields["rows"], 1, static_cast<int>(kMostFrames / sprite.columns));
        sprite.blend_frames = fields["blend"].boolean_or(false);
        // Once through in a life. Blending ends on the last frame, and does not fade on into the first.
        sprite.frame = Expr::input(Op::Progress) * ((sprite.columns * sprite.rows) - (sprite.blend_frames ? 1 : 0));
        read(fields["frame"], sprite.frame, kInLife);
        fields.refuse_unknown();
    }

    static void read_look(Fields& fields, Sprite& sprite) {
        sprite.look = read_choice(fields["look"], sprite.texture ? LookKind::Plain : LookKind::Glow,
                                  {"plain", "glow", "ring", "flame", "puff", "star"});
        const auto number = [&fields](std::string_view key, double fallback, double most) {
            const Node node = fields[key];
            return static_cast<float>(node ? node.number(0.01, most) : fallback);
        };
        constexpr std::array kFalloffs = {1.0, 2.0, 1.5, 0.8, 1.0, 1.5};
        if (sprite.look != LookKind::Plain)
            sprite.falloff = number("falloff", kFalloffs[static_cast<std::size_t>(sprite.look)], 100);
        if (sprite.look == LookKind::Glow) sprite.look_shape = number("plateau", 1, 100);
        if (sprite.look == LookKind::Ring) sprite.look_shape = number("thickness", 0.25, 1);
    }

    [[nodiscard]] Sprite sprite(const Node& node) const {
        Fields fields(node);
        Sprite sprite;
        if (const Node image = fields["texture"]) sprite.texture = texture(image);
        if (const Node flipbook = fields["flipbook"]) read_flipbook(flipbook, sprite);
        read_look(fields, sprite);
        const Node stretch = fields["stretch"];
        sprite.facing = read_choice(fields["facing"], stretch ? Facing::Velocity : Facing::Camera,
                                    {"camera", "flat", "upright", "velocity", "emitter"});
        if (stretch && sprite.facing != Facing::Velocity)
            stretch.refuse(R"(only a sprite whose facing is "velocity" can stretch)");
        read(stretch, sprite.stretch, kInLife);
        sprite.blend = read_choice(fields["blend"], BlendMode::Additive, {"additive", "normal", "opaque"});
        sprite.pixels = read_choice(fields["units"], false, {"metres", "pixels"});
        sprite.depth_test = fields["depthTest"].boolean_or(true);
        if (const Node order = fields["order"]) sprite.order = order.integer(kFirstOrder, kLastOrder);
        if (const Node cutoff = fields["cutoff"]) sprite.cutoff = static_cast<float>(cutoff.number(0, 1));
        if (const Node pivot = fields["pivot"]) sprite.pivot = read_numbers<2>(pivot);
        if (const Node scale = fields["scale"]) sprite.scale = read_numbers<2>(scale);
        fields.refuse_unknown();
        return sprite;
    }

    ValueReader values_;
    const ImageSources& images_;
};

}  // namespace

Emitter read_emitter(const Node& node, ValueReader values, const ImageSources& images) {
    if (!node.is_object()) node.refuse("an emitter must be an object");
    return EmitterReader(std::move(values), images).read(node);
}

}  // namespace brazier
