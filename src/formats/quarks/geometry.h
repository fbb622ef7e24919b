#pragma once

#include "formats/quarks/geometry/triangle_list.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {

/// The triangles of one of the document's geometries. Absent, with a warning, if its type is not known.
std::optional<TriangleList> triangles_of(SystemImport& to, const Node& geometry);

/// What an effect file holds of each vertex.
enum class VertexParts : std::uint8_t { Positions, Surface, SurfaceAndColors };

/// A particle's `mesh`, or with only positions, a `shape`. `axes` turns three.js's into its own.
Json mesh_of(const SystemImport& to, const TriangleList& list, const mat3& axes, VertexParts parts);

}  // namespace brazier::quarks
