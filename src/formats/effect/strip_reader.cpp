#include "formats/effect/strip_reader.h"

#include <glm/packing.hpp>

#include "core/hash.h"
#include "formats/effect/field_readers.h"

namespace brazier {
namespace {

constexpr int kMaxSegments = 256, kMaxBranches = 16;
/// A swing is followed this often each second, so the trail lags its blade by at most a quarter of a frame.
constexpr double kSweepRate = 240;

/// Its V is twice the number of the point of the trunk that it grows from, plus 0 or 1 for the side. The trunk's is 0.
void add_strip(std::vector<CornerRecord>& mesh, int segments, int root) {
    for (int segment = 0; segment < segments; ++segment) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            const int point = segment + (corner % 2);
            const int side = corner / 2;
            const float u = static_cast<float>(point) / static_cast<float>(segments);
            const float width = root == 0 ? 1 : 0.6F * (1 - u);
            mesh.push_back({.position = {0, width * (0.5F - static_cast<float>(side)), 0},
                            .normal = glm::packSnorm4x8(vec4(0, 0, 1, 0)),
                            .uv = vec2(u, (2 * root) + side),
                            .color = ~0U});
        }
    }
}

bool states_births(const Node& emit) { return emit["count"] || emit["rate"] || emit["perMetre"] || emit["bursts"]; }

struct Beam {
    Vector from{}, to{0, 1, 0};
    Expr jitter, waves = 4, speed, rate;
    std::uint32_t segments = 1, branches = 0;
};

/// Where a corner lies along one axis. `salt` is that axis's own.
Expr place_on(const Beam& beam, int axis, std::uint32_t salt) {
    const Expr u = Expr::input(Op::U);
    const Expr age = Expr::input(Op::Age);
    const Expr root = beam.branches == 0 ? 0 : Expr::unary(Op::Floor, (Expr::input(Op::V) * 0.5) + 0.25);
    const Expr on_branch = Expr::binary(Op::Min, root, 1);
    const Expr along = (u * (1 - on_branch)) + (root / beam.segments);
    // Each strike takes a far part of the noise, and they wrap while a float still tells its points apart.
    const Expr strike = (mod(Expr::unary(Op::Floor, age * beam.rate), 64) * 37) - (age * beam.speed);
    const auto noise = [&](const Expr& x, std::uint32_t use) {
        return Expr::unary(Op::Noise, x + strike, derive(salt, use));
    };

    const Expr pinned = Expr::binary(Op::Min, along * (1 - along) * 8, 1);
    const Expr wander = noise(along * beam.waves, 0) + (noise(along * beam.waves * 3.3, 1) * 0.45);
    const Expr span = beam.to[axis] - beam.from[axis];
    const Expr fork = (span * 0.22) + (beam.jitter * ((noise(root * 7.3, 2) * 4) + noise(root + (u * beam.waves), 3)));
    return beam.from[axis] + (span * along) + (beam.jitter * pinned * wander) + (on_branch * u * fork);
}

}  // namespace

void refuse_other_bodies(const Node& emitter, std::string_view own) {
    for (const std::string_view key : {"angle", "spin", "proportions"}) {
        if (own != "text" && emitter[key]) emitter[key].refuse("a ", own, " cannot have this");
    }
    for (const std::string_view key : {"mesh", "turns", "beam", "sweep", "text", "coreColor", "outerColor"}) {
        if (key != own && emitter[key]) emitter[key].refuse("a ", own, " cannot have this");
    }
    const Node sprite = emitter["sprite"];
    for (const std::string_view key : {"facing", "stretch", "ribbon", "pivot", "scale"}) {
        if (sprite.is_object() && sprite[key]) sprite[key].refuse("a ", own, " cannot have this");
    }
}

void read_beam(const Node& node, const ValueReader& values, Emitter& emitter) {
    refuse_other_bodies(node, "beam");
    const Node own = node["beam"];
    Fields fields(own);
    Beam beam;
    if (const Node from = fields["from"]) beam.from = values.place(from, kInLife);
    if (const Node to = fields["to"]) beam.to = values.place(to, kInLife);
    read_field(values, fields["jitter"], beam.jitter);
    read_field(values, fields["waves"], beam.waves);
    read_field(values, fields["speed"], beam.speed);
    read_field(values, fields["rate"], beam.rate);
    read_into(fields["branches"], beam.branches, 0, kMaxBranches);
    beam.segments = beam.jitter.is(0) ? 8 : 32;
    read_into(fields["segments"], beam.segments, beam.branches == 0 ? 1 : 2, kMaxSegments);
    fields.refuse_unknown();
    if (beam.branches > 0 && beam.jitter.is(0))
        own["branches"].refuse("branches need some jitter, to part from the beam");

    const auto segments = static_cast<int>(beam.segments);
    add_strip(emitter.mesh, segments, 0);
    for (std::uint32_t branch = 0; branch < beam.branches; ++branch) {
        const double along = 0.15 + (0.6 * (branch + 0.5) / beam.branches);
        add_strip(emitter.mesh, (segments + 3) / 4, std::max(static_cast<int>(along * segments), 1));
    }
    emitter.sprite.facing = Facing::Beam;
    emitter.sprite.has_strips = true;
    for (int axis = 0; axis < 3; ++axis) {
        Expr& offset = emitter.motion.offset[axis];
        offset = checked(own, offset + place_on(beam, axis, derive(hash_text(own.path()), axis)));
        emitter.sprite.axis[axis] = beam.to[axis] - beam.from[axis];
    }
    if (states_births(node["emit"])) return;
    emitter.emission.rate.reset();
    emitter.emission.count = 1;
    if (!node["emit"]["prewarm"]) emitter.emission.prewarm.reset();
}

void read_sweep(const Node& node, Emitter& emitter) {
    refuse_other_bodies(node, "sweep");
    const Node own = node["sweep"];
    Fields fields(own);
    const Node from_node = fields["from"];
    const Node to_node = fields["to"];
    fields.refuse_unknown();
    const vec3 from = from_node ? read_numbers<3>(from_node) : vec3(0);
    const vec3 to = to_node ? read_numbers<3>(to_node) : vec3(0, 1, 0);
    // A particle's axes have unit length, so they bring none of the emitter's scale.
    const vec3 span = (to - from) * glm::abs(emitter.scale);
    const float length = glm::length(span);
    if (length < 1e-6F) own.refuse("the two ends must differ");
    const Node emit = node["emit"];
    if (emit["count"]) emit["count"].refuse("a sweep needs a rate, and not a fixed count");
    if (emit["perMetre"]) emit["perMetre"].refuse("a sweep needs a rate, since a blade can turn without travelling");
    if (node["space"] && !emitter.world_space)
        node["space"].refuse("a sweep is left behind, so it must be in the world");

    emitter.sprite.facing = Facing::Swept;
    emitter.sprite.ribbon = true;
    for (int axis = 0; axis < 3; ++axis) {
        emitter.motion.offset[axis] = emitter.motion.offset[axis] + ((from[axis] + to[axis]) / 2);
        emitter.sprite.axis[axis] = span[axis] / length;
    }
    emitter.size = (node["size"] ? emitter.size : 1) * length;
    emitter.world_space = true;
    if (!states_births(emit)) emitter.emission.rate = kSweepRate;
}

}  // namespace brazier
