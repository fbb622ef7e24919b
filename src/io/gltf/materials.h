#pragma once

#include <assimp/scene.h>

#include <map>

#include "brazier/mesh.hpp"
#include "io/image_cache.h"
#include "io/json.h"

namespace brazier::gltf {

/// Which UVs a material's maps use, and how they are moved. Ours have one set, so this is applied to the vertices.
struct UvMapping {
    unsigned set = 0;
    Vec2 offset{}, scale{.x = 1, .y = 1};
    float rotation = 0;

    [[nodiscard]] Vec2 apply(Vec2 uv) const;
};

/// Converts a file's materials into a model's, each when it is first used.
class Materials {
public:
    struct Converted {
        std::uint32_t number = 0;
        UvMapping uvs;
    };

    Materials(const aiScene& scene, std::string_view path, Model& model)
        : scene_(scene), model_(model), images_(path) {}

    /// `source` is the same material in the file's JSON, or absent for the default.
    const Converted& get(unsigned number, const Node& source);
    [[nodiscard]] const std::vector<std::string>& files() const { return images_.files(); }

private:
    Texture read_texture(const aiMaterial& material, aiTextureType type, const Node& use);

    const aiScene& scene_;
    Model& model_;
    ImageCache images_;
    std::map<const aiTexture*, std::shared_ptr<const Image>> embedded_;
    std::map<unsigned, Converted> converted_;
};

}  // namespace brazier::gltf
