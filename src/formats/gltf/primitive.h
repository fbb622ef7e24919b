#pragma once

#include "formats/gltf/accessor.h"

namespace brazier::gltf {

/// False for points and lines, and for one with no positions.
bool is_drawn(const Node& primitive);

/// The triangles or vertices of a primitive, whichever are more, without reading them. Zero if it is not drawn.
double measure_primitive(File& file, const Node& primitive);

/// The vertices and triangles of a primitive that is drawn, however they are stored. It must have been paid for.
class Primitive {
public:
    /// `weights` are those of its morph targets, or absent.
    Primitive(File& file, const Node& primitive, const Node& weights);

    [[nodiscard]] const AccessorData& positions() const { return positions_; }
    /// Three for each triangle. They have not been checked.
    [[nodiscard]] const std::vector<std::uint32_t>& indices() const { return indices_; }
    /// Morphed, and with a row for each position. Empty if it is absent.
    [[nodiscard]] AccessorData attribute(std::string_view name, const AccessorKind& kind) const;
    /// What one of its morph targets adds to that attribute. Empty if it adds nothing.
    [[nodiscard]] AccessorData change(const Node& target, std::string_view name, const AccessorKind& kind,
                                      std::size_t rows) const;

private:
    /// Returns the indices.
    AccessorData decode(const Node& draco);

    File& file_;
    Node attributes_;
    std::vector<std::pair<Node, double>> targets_;  ///< Those with any weight.
    std::map<std::string_view, std::vector<double>> decoded_;
    AccessorData positions_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace brazier::gltf
