#pragma once

#include "brazier/mesh.hpp"
#include "io/json/json.h"

namespace brazier {

/// A primitive or a list of triangles. It refuses any of the object's fields that has not been asked for by then.
Geometry read_geometry(const Node& node, Fields& fields);

}  // namespace brazier
