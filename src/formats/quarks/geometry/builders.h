// A builder for each kind of geometry that three.js's ObjectLoader reads.
#pragma once

#include "formats/quarks/geometry/triangle_list.h"
#include "io/json/json.h"

namespace brazier::quarks {

/// What a geometry's constructor was given.
struct Parameters {
    Node node;
    double fineness = 1;  ///< Scales each count of segments, so that a dense geometry can fit a particle.

    [[nodiscard]] double number(std::string_view key, double fallback) const { return node[key].number_or(fallback); }
    [[nodiscard]] int segments(std::string_view key, int fallback, int fewest = 1) const;
};

/// `data` is a BufferGeometry's.
TriangleList build_buffer(const Node& data);

// Each of these takes the type without its "Geometry", and returns false if it is none of its own.
bool build_primitive(std::string_view type, const Parameters& given, TriangleList& list);
bool build_polyhedron(std::string_view type, const Parameters& given, TriangleList& list);

/// `shapes` are those of the document that the geometry names.
void build_shapes(const std::vector<Node>& shapes, const Parameters& given, TriangleList& list);
void build_extrusions(const std::vector<Node>& shapes, const Parameters& options, TriangleList& list);

}  // namespace brazier::quarks
