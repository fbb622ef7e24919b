#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/clips.hpp"
#include "brazier/handle.hpp"
#include "brazier/lighting.hpp"
#include "brazier/model.hpp"
#include "brazier/view.hpp"

namespace brazier {

class WorldState;

struct SceneryOptions {
    std::uint32_t capacity = 0;  ///< Above zero: room for this many instances is made at once, and no more fit.
    /// A part of the view that more lights reach keeps those that are strongest there. 1 to 1,024.
    std::uint32_t lights_per_cluster = 128;
    std::uint32_t shadow_size = 2048;  ///< Texels across each of the three shadow maps: 64 to 2,560.
};

struct InstanceData {
    Mesh mesh{};          ///< What it is a copy of: a mesh or a model. It must be given.
    Material material{};  ///< None for a model's own materials, or else plain white.
    Vec3 position{};      ///< In the world, in metres.
    Quat rotation{};
    Vec3 scale{.x = 1, .y = 1, .z = 1};  ///< May mirror.
    Color tint{};                        ///< sRGB, from 0 to 4, and kept to the nearest 1/255.
    std::uint32_t layers = 1;            ///< A view or ray sees it if their masks share a bit.
    std::uint64_t user_id = 0;  ///< Any number of the game's. Hits, and the ends of tweens and clips, give it back.
    bool visible = true;        ///< With false, it is neither drawn nor picked.
};

/// What is absent stays as it is. What is given ends any tween of it, and another mesh ends its clip.
struct InstanceChange {
    std::optional<Mesh> mesh{};
    /// A null handle gives a model its own materials, and any other mesh plain white.
    std::optional<Material> material{};
    std::optional<Vec3> position{};  ///< In the world, in metres.
    std::optional<Quat> rotation{};
    std::optional<Vec3> scale{};             ///< May mirror.
    std::optional<Color> tint{};             ///< sRGB, from 0 to 4, and kept to the nearest 1/255.
    std::optional<std::uint32_t> layers{};   ///< A view or ray sees it if their masks share a bit.
    std::optional<std::uint64_t> user_id{};  ///< Any number of the game's.
    std::optional<bool> visible{};           ///< With false, it is neither drawn nor picked.
};

/// Takes what is given from its present value to a target. An earlier tween of that property ends at once, even
/// if this one has a delay; those of other properties go on.
struct TweenData {
    std::optional<Vec3> position{};  ///< Where it goes, in metres.
    std::optional<Quat> rotation{};  ///< By the shorter way.
    std::optional<Vec3> scale{};     ///< The scale that it takes.
    std::optional<Color> tint{};     ///< The tint that it takes: sRGB, from 0 to 4.
    /// The position is added, the rotation is a further turn about the world's axes, and scale and tint multiply.
    bool relative = false;
    double duration = 1;                 ///< Seconds, from 0. A pulse needs at least 0.001.
    double delay = 0;                    ///< Seconds until it begins. Below zero, it began that long ago.
    std::string_view easing = "linear";  ///< As in effect files, such as "quadOut".
    bool pulse = false;                  ///< There and back for ever, taking `duration` each way.
};

struct TweenEnd {
    Tween tween;
    Instance instance;
    std::uint64_t user_id = 0;  ///< The instance's.
};

struct PickOptions {
    std::uint32_t layers = ~0U;  ///< Only instances whose masks share a bit with this are hit.
    float max_distance = std::numeric_limits<float>::infinity();  ///< Metres along the ray, from 0.
};

struct Hit {
    Instance instance;
    std::uint64_t user_id = 0;  ///< The instance's.
    Vec3 point;                 ///< Where the ray meets it, in the world.
    Vec3 normal;                ///< The face's, on the ray's side.
    float distance = 0;         ///< Metres along the ray.
};

/// A world's instances, materials and lights. Instances of one mesh share a draw.
///
/// Bad arguments and stale handles throw `Error`. A call on many instances checks them all before it changes any.
class BRAZIER_API Scenery {
public:
    Scenery(const Scenery&) = delete;
    Scenery& operator=(const Scenery&) = delete;
    Scenery(Scenery&&) = delete;
    Scenery& operator=(Scenery&&) = delete;
    /// It belongs to its world, and is destroyed with that.
    ~Scenery() = default;

    /// Makes a material for instances to use.
    [[nodiscard]] Material add_material(const MaterialData& data);
    /// Changes a material, for every instance that has it.
    void set_material(Material material, const MaterialData& data);
    /// Instances that use it keep it.
    void remove_material(Material material);
    /// One mesh, with the model's materials as its own. `World::remove_mesh` removes it.
    [[nodiscard]] Mesh add_model(const Model& model, const ModelOptions& options = {});
    /// One level of detail of a mesh, as a `ListBatch` names it: with a `part` of -1 all of it, and otherwise what has
    /// that one of its model's materials. It never changes. A normal of zero means flat faces. A mesh that was removed
    /// can be read for as long as an instance has it.
    [[nodiscard]] Geometry triangles(Mesh mesh, std::uint32_t level = 0, int part = -1) const;

    /// Adds one instance, and returns its handle.
    Instance add(const InstanceData& data);
    /// Adds many, and returns a handle for each.
    std::vector<Instance> add(std::span<const InstanceData> data);
    /// Removes one instance. Its handle goes stale.
    void remove(Instance instance) { remove({&instance, 1}); }
    /// Removes the instances. Their handles go stale.
    void remove(std::span<const Instance> instances);
    /// Changes one instance.
    void set(Instance instance, const InstanceChange& change) { set({&instance, 1}, change); }
    /// The same change to each.
    void set(std::span<const Instance> instances, const InstanceChange& change);
    /// `changes[i]` goes to `instances[i]`.
    void set_each(std::span<const Instance> instances, std::span<const InstanceChange> changes);
    /// As it is now, part-way through any tween. Absent for a stale handle.
    [[nodiscard]] std::optional<InstanceData> get(Instance instance) const;
    /// Says whether a handle still names an instance.
    [[nodiscard]] bool contains(Instance instance) const;

    Tween tween(Instance instance, const TweenData& data) { return tween({&instance, 1}, data); }
    /// They share one record, so each costs 20 bytes of upload, once.
    Tween tween(std::span<const Instance> instances, const TweenData& data);
    /// One-way tweens stay where they are, and pulses go back to rest.
    void stop_tweens(std::span<const Instance> instances);
    /// Takes each instance that has reached the end of a tween since the last call. Valid until the next update.
    [[nodiscard]] std::span<const TweenEnd> ended_tweens() const;

    /// Those of a model, in its order. Any other mesh has none.
    [[nodiscard]] std::vector<ClipInfo> clips(Mesh mesh) const;
    /// The names of a model's nodes, parents first.
    [[nodiscard]] std::vector<std::string> joints(Mesh mesh) const;
    void play_clip(Instance instance, std::string_view name, const ClipOptions& options = {}) {
        play_clip({&instance, 1}, name, options);
    }
    /// Each plays the clip of this name that its own mesh has, from the start even if it was playing it. The first use
    /// of a clip bakes it.
    void play_clip(std::span<const Instance> instances, std::string_view name, const ClipOptions& options = {});
    void set_clip_speed(Instance instance, float speed) { set_clip_speed({&instance, 1}, speed); }
    /// Each goes on from where it is. One that has ended runs again only if it is turned back.
    void set_clip_speed(std::span<const Instance> instances, float speed);
    void stop_clips(Instance instance, double fade = 0) { stop_clips({&instance, 1}, fade); }
    /// They return to the pose at rest, over `fade` seconds.
    void stop_clips(std::span<const Instance> instances, double fade = 0);
    /// The latest that it was given. Absent if it has none, or the handle is stale.
    [[nodiscard]] std::optional<ClipState> clip(Instance instance) const;
    /// Takes each instance that has reached the end of a clip since the last call. A clip that loops has no end. Valid
    /// until the next update.
    [[nodiscard]] std::span<const ClipEnd> ended_clips() const;
    /// As it is now. `name` is that of any node of its model, or empty for the instance's own origin.
    [[nodiscard]] JointPose joint(Instance instance, std::string_view name) const;
    /// From now on, the position, rotation and scale of `prop` are those of a place on `host`. That ends when either is
    /// removed, or the host takes a mesh that is not the joint's.
    void attach(Instance prop, Instance host, const JointOffset& offset = {});
    /// The same for a play.
    bool attach(Play play, Instance host, const JointOffset& offset = {});
    /// It stays where it is. It need not be attached.
    void detach(Instance prop);
    /// The same for a play.
    void detach(Play play);

    /// The nearest surface that the ray meets, at full detail and as it is now. It never waits for the GPU.
    [[nodiscard]] std::optional<Hit> pick(const Ray& ray, const PickOptions& options = {}) const;
    /// Through a point of the viewport, in pixels from the target's top left corner. Outside it, nothing is hit.
    [[nodiscard]] std::optional<Hit> pick_pixel(const Camera& camera, const Viewport& viewport, Vec2 pixel,
                                                const PickOptions& options = {}) const;
    /// Holds every visible instance throughout its clip, perhaps with room to spare. Absent if there are none.
    [[nodiscard]] std::optional<Box> bounds() const;

    /// At most 16,384.
    Light add_light(const LightData& data);
    /// Replaces all of a light's settings.
    void set_light(Light light, const LightData& data);
    /// Moves a light, and leaves its other settings as they are.
    void move_light(Light light, Vec3 position);
    /// Removes a light.
    void remove_light(Light light);
    /// Sets the sun, the sky and the fog.
    void set_environment(const Environment& environment);

    /// Removes every instance and light. Meshes, materials and the environment stay.
    void clear();

private:
    friend class World;
    explicit Scenery(WorldState& world) : world_(world) {}

    WorldState& world_;
};

}  // namespace brazier
