#include "formats/effect/emitter_reader.h"

#include <algorithm>

#include "core/hash.h"
#include "effect/surface.h"
#include "formats/effect/effect_reader.h"
#include "formats/effect/field_readers.h"
#include "formats/effect/path_reader.h"
#include "formats/effect/simulation_reader.h"
#include "formats/effect/sprite_reader.h"
#include "formats/effect/strip_reader.h"
#include "formats/effect/text_reader.h"

namespace brazier {
namespace {

constexpr double kShortestSeconds = 1e-4;
constexpr double kDefaultRate = 20;
constexpr std::size_t kMaxVariables = 64;

std::vector<TriangleRecord> read_triangles(const Node& shape, const Node& positions, const Node& indices, float scale) {
    std::vector<Vec3> corners;
    for (const Node& position : positions.list(3)) corners.push_back(to_public(read_numbers<3>(position) * scale));
    std::vector<std::uint32_t> numbers;
    for (const Node& index : indices.list_or_none())
        numbers.push_back(index.integer(0, static_cast<int>(corners.size()) - 1));
    return with_errors_at(shape, [&] { return make_surface(corners, numbers); });
}

/// What a key leaves out stays as the key before had it.
TrackKey read_track_key(const Node& node, TrackKey key) {
    Fields fields(node);
    const Node time = fields["time"];
    if (const Node position = fields["position"]) key.position = read_numbers<3>(position);
    if (const Node rotation = fields["rotation"]) key.rotation = read_rotation(rotation);
    if (const Node scale = fields["scale"]) key.scale = read_scale(scale);
    if (const Node shear = fields["shear"]) key.shear = read_numbers<3>(shear);
    fields.refuse_unknown();
    const float before = std::exchange(key.time, static_cast<float>(time.number(0, kLongestSeconds)));
    if (key.time < before) time.refuse("keys must be in order, and ", key.time, " comes after ", before);
    return key;
}

EmitterTrack read_track(const Node& node) {
    Fields fields(node);
    const Node keys = fields["keys"];
    const Node repeat = fields["repeat"];
    EmitterTrack track;
    if (const Node until = fields["until"]) track.until = until.number(0, kLongestSeconds);
    fields.refuse_unknown();
    TrackKey key{.rotation = kUnturned, .scale = vec3(1)};
    for (const Node& item : keys.list(1, kMaxTrackKeys)) track.keys.push_back(key = read_track_key(item, key));
    if (repeat) track.repeat = repeat.number(0, kLongestSeconds);
    if (static_cast<float>(track.repeat) > key.time)
        repeat.refuse("this is longer than the track, which ends at ", key.time);
    return track;
}

class EmitterReader {
public:
    EmitterReader(ValueReader values, const ImageSources& images) : values_(std::move(values)), images_(images) {}

    Emitter read(const Node& node) {
        Fields fields(node);
        const Node variables = fields["variables"];
        for (const std::string_view name : variables.keys(kMaxVariables)) values_.define(name, variables[name]);

        Emitter emitter;
        emitter.name = fields["name"].name();
        emitter.group = fields["group"].name();
        if (emitter.group == kBlendedGroup)
            node["group"].refuse("this name belongs to the budget of all blended particles");
        if (const Node position = fields["position"]) emitter.position = read_numbers<3>(position);
        if (const Node rotation = fields["rotation"]) emitter.rotation = read_rotation(rotation);
        if (const Node scale = fields["scale"]) emitter.scale = read_scale(scale);
        if (const Node shear = fields["shear"]) emitter.shear = read_numbers<3>(shear);
        if (const Node track = fields["track"]) emitter.track = std::make_shared<const EmitterTrack>(read_track(track));
        emitter.emission = emission(fields["emit"]);
        emitter.world_space = read_choice(fields["space"], emitter.emission.per_metre.has_value(), {"local", "world"});
        read(fields["life"], emitter.life, kAtBirth);
        emitter.shape = shape(fields["shape"]);
        emitter.motion = motion(fields["motion"]);
        emitter.stepped = fields["stepped"].boolean_or(false);
        if (emitter.stepped) emitter.motion.head_start += 1.0 / kStepsPerSecond;
        read(fields["size"], emitter.size, kInLife);
        read(fields["proportions"], emitter.proportions, kInLife);
        read(fields["angle"], emitter.sprite_rotation, kInLife);
        read(fields["spin"], emitter.spin, kInLife);
        if (const Node color = fields["color"]) emitter.color = values_.color(color);
        if (const Node core = fields["coreColor"]) emitter.core = values_.color(core);
        if (const Node outer = fields["outerColor"]) emitter.outer = values_.color(outer);
        read(fields["opacity"], emitter.opacity, kInLife);
        read(fields["brightness"], emitter.brightness, kInLife);
        read_body(fields, emitter);
        if (const Node own = fields["light"]) emitter.light = light(own);
        emitter.collision = read_collision(fields["collision"], values_);
        emitter.reports = read_reports(fields["report"]);
        static_cast<void>(fields["triggers"]);
        fields.refuse_unknown();
        return emitter;
    }

private:
    template <class Field>
    void read(const Node& node, Field& field, Op over) const {
        read_field(values_, node, field, over);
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
        for (const Node& item : bursts.list_or_none(kMaxBursts)) emission.bursts.push_back(burst(item));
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
        emission.standalone = fields["standalone"].boolean_or(false);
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
            {"point", "sphere", "hemisphere", "cone", "circle", "box", "rectangle", "grid", "torus", "mesh", "path"});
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
        if (!among(Point, Grid, Surface, Path)) read(fields["thickness"], shape.thickness, kAtBirth);
        if (!among(Point, Box, Surface)) read(fields["along"], shape.along, kAtBirth);
        read_each_axis(values_, fields["scale"], shape.scale, kAtBirth);
        if (among(Path)) shape.extent = read_path(fields, std::exchange(shape.along, {}));
        if (among(Surface)) {
            const Node positions = fields["positions"];
            // A play's surface is the game's, and keeps its size. So only these triangles take the effect's scale.
            shape.triangles = read_triangles(node, positions, fields["indices"], static_cast<float>(values_.scale()));
            for (Expr& axis : shape.scale) axis = axis * (1 / values_.scale());
        }
        fields.refuse_unknown();
        return shape;
    }

    static std::uint32_t count_or(const Node& node, int fallback, int maximum) {
        return node ? node.integer(1, maximum) : fallback;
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
        if (const Node gravity = fields["gravity"]; values_.is_vector(gravity)) {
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
        if (const Node lead = fields["headStart"]) motion.head_start = lead.number(0, 1);
        read_stepped_motion(fields, values_, motion);
        if (const Node offset = fields["offset"]) motion.offset = values_.place(offset, kInLife);
        add_wobble(fields["sway"], motion.offset, {1, 0, 1}, [](const Expr& turns, std::uint32_t salt) {
            return Expr::unary(Op::Sine, turns + Expr::input(Op::Random, salt));
        });
        add_wobble(fields["noise"], motion.offset, {1, 1, 1},
                   [](const Expr& turns, std::uint32_t salt) { return Expr::unary(Op::Noise, turns, salt); });
        fields.refuse_unknown();
        return motion;
    }

    [[nodiscard]] Turn turn(const Node& node) const {
        Fields fields(node);
        Turn turn;
        read(fields["axis"], turn.axis, kInLife);
        read(fields["angle"], turn.angle, kInLife);
        read(fields["spin"], turn.spin, kInLife);
        fields.refuse_unknown();
        return turn;
    }

    [[nodiscard]] static auto read_thinning(const Node& node) {
        const auto distances = read_numbers<2>(node);
        if (!(distances.x >= 0 && distances.y > distances.x)) node.refuse("this must be a distance and a greater one");
        return distances;
    }

    /// Where there is no depth to project it on to, a decal must stand clear of the surface that it was put on.
    [[nodiscard]] static Expr decal_lift(const Emitter& emitter) {
        const auto side = [&](int axis) {
            return Expr::unary(Op::Abs, emitter.proportions[axis] * emitter.sprite.scale[axis]);
        };
        return emitter.size * ((side(0) + side(1)) * (0.025 * emitter.sprite.decal_depth));
    }

    void read_body(Fields& fields, Emitter& emitter) const {
        const Node sprite = fields["sprite"];
        const Node mesh = fields["mesh"];
        const Node beam = fields["beam"];
        const Node sweep = fields["sweep"];
        const Node text = fields["text"];
        emitter.sprite = read_sprite(sprite, values_, images_, mesh || sweep ? LookKind::Plain : LookKind::Glow,
                                     text ? sprite_for_text(text) : Sprite{});
        const bool is_ribbon = emitter.sprite.ribbon || beam || sweep || text;
        const Body flat_body = is_ribbon ? Body::Strip : Body::Quad;
        check_shading(sprite, mesh ? Body::Triangles : flat_body);
        if (mesh) emitter.mesh = read_particle_mesh(mesh);
        if (emitter.sprite.decal_depth > 0)
            emitter.motion.offset[1] = checked(sprite, emitter.motion.offset[1] + decal_lift(emitter));
        for (const Node& item : fields["turns"].list_or_none(kMaxTurns)) emitter.turns.push_back(turn(item));
        if ((mesh || !emitter.turns.empty()) && (emitter.sprite.hidden || !sprite["facing"]) &&
            emitter.sprite.facing == Facing::Camera)
            emitter.sprite.facing = Facing::Emitter;
        if (!emitter.turns.empty() && emitter.sprite.facing < Facing::Emitter)
            sprite["facing"].refuse(R"(only what faces "emitter" or "heading" can have turns; use "angle")");
        if (emitter.sprite.ribbon && (mesh || emitter.emission.count))
            sprite["ribbon"].refuse(
                "a ribbon joins plain particles in the order of their births, so it cannot have a mesh or a fixed "
                "count");
        if (beam) read_beam(fields.object(), values_, emitter);
        if (sweep) read_sweep(fields.object(), emitter);
        if (text) read_text(fields.object(), values_, emitter);
        if (const Node trail = fields["trail"]) emitter.trail = read_trail(trail, values_, images_);
        if (const Node thinning = fields["thinning"]) emitter.thinning = read_thinning(thinning);
    }

    [[nodiscard]] ParticleLight light(const Node& node) const {
        Fields fields(node);
        ParticleLight light;
        read(fields["intensity"], light.intensity, kInLife);
        read(fields["range"], light.range, kInLife);
        if (const Node size = fields["size"]) light.size = static_cast<float>(size.number(0.01, 1e6));
        fields.refuse_unknown();
        return light;
    }

    ValueReader values_;
    const ImageSources& images_;
};

}  // namespace

SharedImage ImageSources::get(const Node& name, bool flipped) const {
    const Node listed = cache.is_given(name.text()) ? name : named[name.text()];
    const std::string_view url = listed.text_or(name.text());
    return with_errors_at(listed ? listed : name, [&] {
        const SharedImage image = cache.get(url);
        return flipped ? cache.upside_down(image) : image;
    });
}

Emitter read_emitter(const Node& node, ValueReader values, const ImageSources& images) {
    if (!node.is_object()) node.refuse("an emitter must be an object");
    return EmitterReader(std::move(values), images).read(node);
}

}  // namespace brazier
