// From the host's arrays to vertices and levels of detail. No GPU.
#pragma once

#include <vector>

#include "brazier/model.hpp"
#include "runtime/scenery/records.h"

namespace brazier {

/// Whether any of its parts has tangents or second UVs.
bool has_details(const Model& model);

struct PackedMesh {
    struct Level {
        std::vector<std::uint32_t> indices;
        float below_pixels = 0;
    };

    /// Adds checked triangles to the last level.
    void append(const MeshData& data, Address material);
    /// For a model that has any, after each of its parts.
    void append_details(const Model::Part& part);
    /// Merges equal vertices unless it has a skin or details, and puts each level's triangles in the order that suits a
    /// vertex cache.
    void optimize();
    /// Adds levels after the only one.
    void simplify();

    std::vector<VertexCells> vertices;
    std::vector<Level> levels{1};
    /// Empty, or as `PackedSkin::signatures`. With them, vertices keep their numbers.
    std::vector<vec3> skin_signatures;
    std::vector<DetailCells> details;  ///< Likewise empty, or one for each vertex.

private:
    void merge_vertices();
};

}  // namespace brazier
