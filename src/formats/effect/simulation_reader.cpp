#include "formats/effect/simulation_reader.h"

#include <algorithm>

#include "formats/effect/field_readers.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxTriggers = 8;

void read_place(Fields& fields, const ValueReader& values, Affector& affector) {
    const Node position = fields["position"];
    affector.record.in_world = read_choice(fields["space"], 0U, {"play", "world"});
    if (!position) return;
    affector.position =
        affector.record.in_world != 0 ? values.vector(position, kInLife) : values.place(position, kInLife);
}

ForceField read_force_field(const Node& node, const ValueReader& values) {
    Fields fields(node);
    ForceField field;
    AffectorRecord& record = field.record;
    record.kind = read_choice(fields["type"].present(), AffectorKind::Attractor, {"attractor", "vortex", "turbulence"});
    if (record.kind == AffectorKind::Turbulence) {
        field.position = field.direction = {1, 1, 1};
        read_each_axis(values, fields["size"], field.position);
        read_each_axis(values, fields["strength"], field.direction);
        field.amount = fields["speed"].number_or(0.3);
        const Node octaves = fields["octaves"];
        record.shape = static_cast<float>(octaves ? octaves.integer(1, 6) : 1);
    } else {
        const bool vortex = record.kind == AffectorKind::Vortex;
        read_place(fields, values, field);
        field.amount = vortex ? 180 : 1;
        field.extra = vortex ? 0 : 0.1;
        read_field(values, fields[vortex ? "speed" : "strength"], field.amount);
        read_field(values, fields[vortex ? "pull" : "radius"], field.extra);
        if (vortex) read_field(values, fields["axis"], field.direction);
        if (const Node falloff = fields["falloff"]) record.shape = static_cast<float>(falloff.number(-1, 4));
    }
    fields.refuse_unknown();
    return field;
}

Collider read_collider(const Node& node, const ValueReader& values) {
    Fields fields(node);
    Collider collider;
    AffectorRecord& record = collider.record;
    record.kind =
        static_cast<AffectorKind>(static_cast<std::uint32_t>(AffectorKind::Plane) +
                                  read_choice(fields["type"].present(), 0U, {"plane", "sphere", "box", "depth"}));
    collider.amount = 0.5;
    if (record.kind != AffectorKind::Depth) read_place(fields, values, collider);
    if (record.kind == AffectorKind::Depth) read_field(values, fields["thickness"], collider.amount);
    if (record.kind == AffectorKind::Plane) read_field(values, fields["normal"], collider.direction);
    if (record.kind == AffectorKind::Sphere) read_field(values, fields["radius"], collider.amount);
    if (record.kind == AffectorKind::Box) {
        collider.direction = {1, 1, 1};
        read_each_axis(values, fields["size"], collider.direction);
        if (const Node rotation = fields["rotation"]) record.rotation = read_rotation(rotation);
    }
    fields.refuse_unknown();
    return collider;
}

std::uint32_t find_emitter(const Node& node, const std::vector<Emitter>& emitters) {
    if (node.is_number()) return node.integer(0, static_cast<int>(emitters.size()) - 1);
    std::vector<std::string_view> names;
    names.reserve(emitters.size());
    for (const Emitter& emitter : emitters) names.emplace_back(emitter.name);
    if (std::ranges::count(names, node.text()) > 1) node.refuse("several emitters have this name");
    return static_cast<std::uint32_t>(node.choice(names));
}

Trigger read_trigger(const Node& node, const std::vector<Emitter>& emitters) {
    Fields fields(node);
    Trigger trigger;
    trigger.emitter = find_emitter(fields["emitter"], emitters);
    trigger.moment = read_choice(fields["on"].present(), Moment::Birth, {"birth", "death", "collision", "life"});
    if (const Node probability = fields["probability"]) trigger.probability = probability.number(0, 1);
    if (trigger.moment == Moment::Collision) {
        if (const Node times = fields["times"]) trigger.times = times.integer(1, 64);
    }
    if (trigger.moment == Moment::Life) trigger.outlives = fields["outlive"].boolean_or(false);
    trigger.inherited_velocity = fields["inheritVelocity"].number_or(0);
    trigger.inherits_color = fields["inheritColor"].boolean_or(false);
    trigger.alignment =
        read_choice(fields["align"], trigger.moment == Moment::Collision ? Alignment::Normal : Alignment::None,
                    {"none", "velocity", "normal", "angle", "particle"});
    trigger.attached = fields["attach"].boolean_or(false);
    trigger.scaled_by_speed = fields["scaleBySpeed"].boolean_or(false);
    if (const Node rotation = fields["rotation"]) {
        trigger.rotation = read_rotation(rotation);
        if (const Node scale = fields["scale"]) trigger.scale = read_scale(scale);
    }
    fields.refuse_unknown();
    return trigger;
}

/// Whether following triggers from `start` leads to `goal`.
bool leads_to(const std::vector<Emitter>& emitters, std::uint32_t start, std::size_t goal) {
    std::vector<bool> seen(emitters.size());
    std::vector<std::uint32_t> pending = {start};
    while (!pending.empty() && pending.back() != goal) {
        const std::uint32_t next = pending.back();
        pending.pop_back();
        if (seen[next]) continue;
        seen[next] = true;
        for (const Trigger& trigger : emitters[next].triggers) pending.push_back(trigger.emitter);
    }
    return !pending.empty();
}

}  // namespace

void read_stepped_motion(Fields& fields, const ValueReader& values, Motion& motion) {
    read_field(values, fields["wind"], motion.wind);
    read_field(values, fields["speedLimit"], motion.speed_limit);
    if (motion.speed_limit) read_field(values, fields["damping"], motion.damping);
    for (const Node& field : fields["fields"].list_or_none(kMaxAffectors))
        motion.fields.push_back(read_force_field(field, values));
    motion.function = fields["function"].name();
}

Collision read_collision(const Node& node, const ValueReader& values) {
    if (!node) return {};
    Fields fields(node);
    Collision collision;
    for (const Node& collider : fields["with"].list(1, kMaxAffectors))
        collision.colliders.push_back(read_collider(collider, values));
    collision.impact = read_choice(fields["then"], Impact::Bounce, {"bounce", "stick", "die"});
    read_field(values, fields["bounce"], collision.bounce);
    read_field(values, fields["friction"], collision.friction);
    read_field(values, fields["radius"], collision.radius);
    fields.refuse_unknown();
    return collision;
}

std::uint32_t read_reports(const Node& node) {
    std::uint32_t moments = 0;
    for (const Node& moment : node.list_or_none())
        moments |= 1U << read_choice(moment.present(), 0U, {"birth", "death", "collision"});
    return moments;
}

void read_triggers(const std::vector<Node>& nodes, std::vector<Emitter>& emitters) {
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        for (const Node& node : nodes[number]["triggers"].list_or_none(kMaxTriggers)) {
            const Trigger trigger = read_trigger(node, emitters);
            node.spend(LoadBudget::Of::Steps, static_cast<double>(emitters.size()));
            if (leads_to(emitters, trigger.emitter, number))
                node["emitter"].refuse("this makes a cycle: it leads back to this emitter");
            emitters[number].triggers.push_back(trigger);
            emitters[trigger.emitter].triggered = true;
        }
    }
}

}  // namespace brazier
