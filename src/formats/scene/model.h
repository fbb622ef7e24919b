// A scene file, read and with its rows, grids and groups laid out. Its handles are not yet a world's:
// each is a place in one of its lists of assets, counted from 1.
#pragma once

#include <map>
#include <set>

#include "brazier/scene.hpp"
#include "core/ticks.h"
#include "effect/compiled.h"

namespace brazier {

struct SceneMesh {
    Geometry geometry{};
    std::vector<std::pair<Geometry, float>> levels{};  ///< With the pixels below which each shows.
    std::optional<Model> model{};                      ///< In place of both.
    bool simplify = false;
    bool lights = false;  ///< Each object of it brings the model's.
};

struct SceneEffect {
    std::string name;
    CompiledEffect compiled;
};

struct ScenePlay {
    std::size_t effect = 0;
    Vec3 position{};
    Quat rotation{};
    Vec3 scale{.x = 1, .y = 1, .z = 1};
    int order = 0;
    /// By their places among the effect's.
    std::vector<std::pair<std::size_t, std::variant<float, Color, Vec3>>> parameters{};
};

struct SceneFloor {
    std::string name;
    TileFloorOptions options;
};

/// A clip, and the instances that begin with it.
struct SceneClip {
    std::string name;
    ClipOptions options{};
    std::vector<std::uint32_t> instances{};  ///< Places in the scene's. An action has none.
};

struct SceneAction {
    enum class Kind : std::uint8_t { Animate, Show, Spawn, Act, Shake, Restore };

    Kind kind = Kind::Animate;
    Ticks time = 0, every = 0;
    std::string target;
    TweenData tween;  ///< But for its easing.
    std::string easing;
    bool visible = true;
    ScenePlay play;
    SceneClip clip;
    Quake quake;
    double touched = 1;  ///< Instances or tiles, each time.
};

struct SceneModel {
    SceneInfo info;
    std::optional<Environment> environment;
    std::vector<SceneMesh> meshes;
    std::vector<MaterialData> materials;
    std::vector<SceneEffect> effects;

    std::vector<InstanceData> instances;
    std::map<std::string, std::vector<std::uint32_t>, std::less<>> named;  ///< Places in `instances`.
    std::set<std::string, std::less<>> group_names;
    std::vector<SceneClip> clips;
    std::vector<LightData> lights;
    std::vector<ScenePlay> plays;
    std::vector<SceneFloor> floors;
    std::vector<SceneAction> actions;

    /// Fills in the numbers of `info`.
    void count() {
        info.meshes = static_cast<std::uint32_t>(meshes.size());
        info.instances = static_cast<std::uint32_t>(instances.size());
        for (const SceneFloor& floor : floors) info.instances += floor.options.columns * floor.options.rows;
        info.lights = static_cast<std::uint32_t>(lights.size());
        info.plays = static_cast<std::uint32_t>(plays.size());
    }
};

}  // namespace brazier
