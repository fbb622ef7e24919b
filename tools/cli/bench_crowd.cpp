// The work of the benchmark `crowd`, through the public API. bench/peers/crowd.ts builds the same scene.
#include <cmath>
#include <numbers>

#include "bench_cases.h"

namespace cli {
namespace {

constexpr std::uint32_t kJointsPerLimb = 8, kRingsPerJoint = 2, kLimbSides = 12, kWalkKeys = 31;
constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

/// A spindle that runs up or down from its base.
struct Limb {
    float x, y, length, radius;
    float swing;  ///< Radians, for each of its joints.
};

constexpr auto kLimbs = std::to_array<Limb>({
    {.x = 0, .y = 0.8F, .length = 1, .radius = 0.2F, .swing = 0.02F},
    {.x = -0.12F, .y = 0.9F, .length = -0.9F, .radius = 0.1F, .swing = 0.12F},
    {.x = 0.12F, .y = 0.9F, .length = -0.9F, .radius = 0.1F, .swing = -0.12F},
    {.x = -0.28F, .y = 1.5F, .length = -0.7F, .radius = 0.07F, .swing = -0.15F},
    {.x = 0.28F, .y = 1.5F, .length = -0.7F, .radius = 0.07F, .swing = 0.15F},
});

/// Joint N is node N.
void add_limb_joints(const Limb& limb, brazier::Rig& rig) {
    const float step = limb.length / kJointsPerLimb;
    for (std::uint32_t joint = 0; joint < kJointsPerLimb; ++joint) {
        const auto node = static_cast<std::uint32_t>(rig.nodes.size());
        rig.nodes.push_back({.parent = joint == 0 ? 0 : static_cast<int>(node) - 1,
                             .position = {.x = joint == 0 ? limb.x : 0, .y = joint == 0 ? limb.y : step}});
        brazier::Mat4& inverse_bind = rig.joints.emplace_back(brazier::Rig::Joint{.node = node}).inverse_bind;
        inverse_bind[12] = -limb.x;
        inverse_bind[13] = -limb.y - (step * static_cast<float>(joint));

        brazier::Rig::Channel turn{.node = node, .property = brazier::Rig::Property::Rotation};
        for (std::uint32_t key = 0; key < kWalkKeys; ++key) {
            turn.times.push_back(static_cast<float>(key) / (kWalkKeys - 1));
            const float half = limb.swing * std::sin(kFullTurn * turn.times.back()) / 2;
            turn.values.insert(turn.values.end(), {std::sin(half), 0, 0, std::cos(half)});
        }
        rig.clips[0].channels.push_back(std::move(turn));
    }
}

void add_limb_vertices(const Limb& limb, std::uint32_t first_joint, brazier::Model::Part& part) {
    constexpr std::uint32_t kRings = kJointsPerLimb * kRingsPerJoint;
    brazier::Geometry& mesh = part.geometry;
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
        const float along = static_cast<float>(ring) / kRings;
        const float radius = limb.radius * (0.1F + (3.6F * along * (1 - along)));
        const std::uint32_t joint = first_joint + (std::min(ring, kRings - 1) / kRingsPerJoint);
        const float shared = ring % kRingsPerJoint == 0 && ring > 0 && ring < kRings ? 0.5F : 0;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side < kLimbSides; ++side) {
            const float angle = std::copysign(kFullTurn * static_cast<float>(side) / kLimbSides, limb.length);
            const brazier::Vec3 out{.x = std::sin(angle), .y = 0, .z = std::cos(angle)};
            mesh.positions.push_back(
                {.x = limb.x + (radius * out.x), .y = limb.y + (limb.length * along), .z = radius * out.z});
            mesh.normals.push_back(out);
            part.skin.joints.insert(part.skin.joints.end(), {joint, joint - 1, 0, 0});
            part.skin.weights.insert(part.skin.weights.end(), {1 - shared, shared, 0, 0});
            const std::uint32_t a = first + side;
            const std::uint32_t b = first + ((side + 1) % kLimbSides);
            if (ring < kRings)
                mesh.indices.insert(mesh.indices.end(), {a, b, b + kLimbSides, a, b + kLimbSides, a + kLimbSides});
        }
    }
}

/// It has 41 joints and 1,920 triangles, and a clip of one second.
brazier::Model make_walker() {
    brazier::Model model;
    model.materials.push_back({.color = brazier::Color::hex(0xcc8855), .roughness = 1});
    model.rig = {.nodes = {{}}, .joints = {{}}, .clips = {{.name = "walk"}}};
    brazier::Model::Part& part = model.parts.emplace_back();
    for (const Limb& limb : kLimbs) {
        add_limb_vertices(limb, static_cast<std::uint32_t>(model.rig.joints.size()), part);
        add_limb_joints(limb, model.rig);
    }
    return model;
}

}  // namespace

/// Characters in a square, all in view, that walk on the spot out of step. The host does nothing in a frame.
Work walking_crowd(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    constexpr float kSpacing = 1.5F;
    if (count > world.limits().instances) throw UsageError("this device cannot hold so many characters");
    brazier::Scenery& scenery = world.scenery();
    // three.js's intensities are pi times ours.
    scenery.set_environment({.sun = {.direction = {.x = 1, .y = 3, .z = 2}, .intensity = 5 / kFullTurn},
                             .sky = {.color = {}, .ground = {}, .intensity = 0.6F / kFullTurn}});
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const float width = kSpacing * static_cast<float>(side);
    std::vector<brazier::InstanceData> walkers(count, {.mesh = scenery.add_model(make_walker(), {.simplify = true})});
    for (std::uint32_t number = 0; number < count; ++number) {
        const std::uint32_t row = number / side;
        walkers[number].position = {.x = (kSpacing * static_cast<float>(number % side)) - (width / 2),
                                    .y = 0,
                                    .z = (kSpacing * static_cast<float>(row)) - (width / 2)};
    }
    const auto seek = [&scenery, all = scenery.add(walkers)](double time) {
        for (std::size_t number = 0; number < all.size(); ++number)
            scenery.play_clip(all[number], "walk", {.time = time + (0.618034 * static_cast<double>(number))});
    };
    seek(0);
    return {.viewpoint = {.position = {.x = 0, .y = 0.85F * width, .z = 0.9F * width},
                          .target = {.x = 0, .y = 0, .z = 0.12F * width},
                          .near_plane = width / 10,
                          .far_plane = 3 * width},
            .seek = seek};
}

}  // namespace cli
