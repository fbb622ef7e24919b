// What a model file holds. Nothing here needs a GPU.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "brazier/lighting.hpp"
#include "brazier/material.hpp"
#include "brazier/mesh.hpp"
#include "brazier/rig.hpp"
#include "brazier/view.hpp"

namespace brazier {

/// Triangles with materials, and what lights and sees them. All of it is in the model's space.
struct Model {
    /// Where a normal map's red points. Its green points along cross(normal, direction), or against that if `flipped`.
    struct Tangent {
        Vec3 direction{};
        bool flipped = false;
    };

    struct Part {
        std::string name;
        Geometry geometry;           ///< At rest.
        std::uint32_t material = 0;  ///< An index into the model's `materials`.
        Skin skin{};                 ///< How its vertices follow the model's `rig`.
        /// Each of these is empty, or has one item for each position. Without tangents, normal maps go by the UVs.
        std::vector<Tangent> tangents{};
        std::vector<Vec2> second_uvs{};  ///< Empty, or one for each position, for the textures that ask for them.
    };

    struct Camera {
        std::string name;
        Viewpoint viewpoint;
    };

    std::vector<Part> parts;  ///< At least one. Each has one material.
    std::vector<MaterialData> materials;
    std::vector<std::string> files;     ///< Every file that was read.
    std::vector<std::string> warnings;  ///< What was approximated or left out.
    std::vector<LightData> lights{};    ///< Its point and spot lights.
    std::optional<Sun> sun{};           ///< Its directional light, if it has one.
    std::vector<Camera> cameras{};      ///< No two have the same name.
    Rig rig{};                          ///< Its nodes, joints and clips.
};

struct ModelOptions {
    bool simplify = false;  ///< Make levels of detail that stray by about a pixel.
};

/// Reads the model files that a scene names. The glTF library has one.
struct ModelLoader;

}  // namespace brazier
