// A scene's objects as the file has them, before their copies are laid out.
#pragma once

#include <variant>

#include "core/linear_algebra.h"
#include "formats/scene/assets.h"

namespace brazier::scene {

/// From a scene's space to its world's.
inline Vec3 moved(Vec3 point, Vec3 origin) { return to_public(to_glm(point) + to_glm(origin)); }

/// Copies centred on an object's position: `count` along each of three steps.
struct Lattice {
    std::array<std::uint32_t, 3> count{1, 1, 1};
    mat3 steps{0};

    [[nodiscard]] double size() const { return static_cast<double>(count[0]) * count[1] * count[2]; }
};

struct MeshObject {
    InstanceData data;
    std::vector<Color> tints;           ///< Taken in turn.
    std::optional<std::size_t> clip{};  ///< Its place among the scene's.
    bool numbered = false;              ///< Each copy has the next id.
};

struct LightObject {
    LightData data;
    float longest_range = 0;
};

struct GroupObject {
    std::size_t group = 0;
};

struct Object {
    std::variant<MeshObject, LightObject, ScenePlay, TileFloorOptions, GroupObject> what;
    std::string name;
    Vec3 position;
    Quat rotation;
    Vec3 scale{.x = 1, .y = 1, .z = 1};  ///< The same on each axis, but for a mesh or an effect.
    std::vector<Vec3> at{Vec3{}};
    Lattice row, grid;
    std::uint32_t copies_made = 0;
    std::vector<std::uint32_t>* members = nullptr;  ///< Its name's, once it has any.
};

struct Group {
    std::vector<Object> objects;
    double size = 0;  ///< Things in one copy, groups and tiles included.
    double instances = 0, tiles = 0;
    int depth = 0;
};

/// The named groups in the file's order, and last the top-level objects. Each uses only those before it.
std::vector<Group> read_groups(const Node& groups, const Node& objects, Assets& assets);

/// Adds every copy of the last group's objects to `model`. Throws BadFile with the cause alone.
void lay_out(std::vector<Group>& groups, vec3 origin, SceneModel& model);

}  // namespace brazier::scene
