#pragma once

#include "effect/model.h"
#include "io/json/json.h"

namespace brazier {

/// The place on a shape of the type "path". `along` is a share of its length; without it, each particle draws one.
Vector read_path(Fields& fields, const std::optional<Expr>& along);

}  // namespace brazier
