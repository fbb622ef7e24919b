#pragma once

#include "core/curve.h"
#include "io/json/json.h"

namespace brazier {

/// [[x, value], [x, value, "easing into this key"], ...]. `height` is given each key's number and value.
Curve read_keys(const Node& keys, const std::function<double(std::size_t, const Node&)>& height);

/// [[x, value, slope in, slope out], ...]. A missing slope out is the slope in, and a missing slope in is 0.
Curve read_hermite(const Node& keys);

/// [[start, four heights], ...]. Each piece runs to the next one's start, and the last to 1.
Curve read_bezier(const Node& pieces);

/// From (0, 0) to (1, 1), by an easing's name.
Curve read_easing(const Node& name);

}  // namespace brazier
