#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/stage.hpp"
#include "brazier/tile_floor.hpp"
#include "brazier/world.hpp"

namespace brazier {

enum class InputKind : std::uint8_t { EffectFile, SceneFile, ModelFile };

/// What a built-in's name or a file is, by its content, which may yet have errors.
/// JSON that is no scene or model counts as an effect.
[[nodiscard]] BRAZIER_API InputKind kind_of(std::string_view input, const Host& host = {});

/// The scenes that `Scene` knows without a file, sorted.
[[nodiscard]] BRAZIER_API std::vector<std::string> builtin_scenes();

struct SceneCamera {
    std::string name;
    Viewpoint viewpoint;
    std::uint32_t layers = ~0U;  ///< A mask of the instances that it sees, for a view's `layers`.
};

struct SceneInfo {
    std::string name;
    std::string description;
    std::uint32_t meshes = 0, instances = 0, lights = 0, plays = 0;  ///< How many of each it begins with.
    std::vector<SceneCamera> cameras;                                ///< In the file's order.
    float exposure = 1, bloom = 0.1F;                                ///< For a stage's finish.
    std::optional<Color> background;    ///< For a stage's finish: sRGB, from 0 to 1. Absent if the file gives none.
    std::vector<std::string> files;     ///< Every file that was read, for hosts that watch them.
    std::vector<std::string> warnings;  ///< What was approximated or left out.
    std::vector<ClipInfo> clips{};      ///< Of a model that is shown alone.
};

struct SceneOptions {
    const ModelLoader* model_loader = nullptr;  ///< The glTF loader, for a scene that names models.
    Vec3 position{};                            ///< Of the scene's origin.
    std::uint32_t seed = 0;                     ///< Decides the random numbers of its plays and quakes.
    bool skip_actions = false;                  ///< For a game that decides for itself what happens, as from a server.
    std::string_view clip{};                    ///< For a model that is shown alone: the one that it plays, in a loop.
};

/// Reads and validates what `Scene` would, with no GPU.
[[nodiscard]] BRAZIER_API SceneInfo check_scene(std::string_view input, const SceneOptions& options = {},
                                                const Host& host = {});

/// Everything that a scene file puts in a world, for as long as this lives. Once that world is destroyed, its
/// calls are refused as stale.
class BRAZIER_API Scene {
public:
    /// `input` is a built-in scene's name, a scene file, or a model to show alone. It sets the environment if the
    /// file has one, and that outlasts it. On an error the world stays as it was.
    Scene(World& world, std::string_view input, const SceneOptions& options = {});
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    /// Removes all that the scene put in its world, apart from the environment.
    ~Scene();

    /// Call after `World::update`. Carries out the actions that have come due, each as of its own instant.
    void update();
    /// Puts everything back as it began. Handles from `instances` and `floor` go stale.
    void restart();

    /// The scene's name, cameras, counts and warnings.
    [[nodiscard]] const SceneInfo& info() const;
    /// Those of the objects with this name, in the file's order. Valid until a restart.
    [[nodiscard]] std::span<const Instance> instances(std::string_view name) const;
    /// The first with this name, or null.
    [[nodiscard]] TileFloor* floor(std::string_view name);

private:
    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier
