#pragma once

#include "formats/gltf/file.h"

namespace brazier::gltf {

/// Which UVs a map uses, and how they are moved. This is applied to the vertices.
struct UvMapping {
    std::uint32_t set = 0;
    Vec2 offset{}, scale{.x = 1, .y = 1};
    float rotation = 0;

    [[nodiscard]] bool is_like(const UvMapping& other) const;
    [[nodiscard]] Vec2 apply(Vec2 uv) const;
};

/// Converts a file's materials into a model's, each when it is first used.
class Materials {
public:
    struct Converted {
        std::uint32_t number = 0;
        std::vector<UvMapping> uvs;  ///< Those that its maps use, for the first UVs of a part and for the second.
    };

    Materials(File& file, Model& model) : file_(file), model_(model) {}

    /// An absent `index` gives the default material.
    const Converted& get(const Node& index);

private:
    Texture read_texture(const Node& use);

    File& file_;
    Model& model_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
    std::map<double, Converted> converted_;
};

}  // namespace brazier::gltf
