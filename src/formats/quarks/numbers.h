// Numbers and vectors, from an export and into an effect file.
#pragma once

#include "core/linear_algebra.h"
#include "io/json/json.h"
#include "io/json/json_builder.h"

namespace brazier::quarks {

/// Rounded to a float's precision, so that it is written with few digits.
double as_float(double number);
Json list_of(vec3 vector);
Json list_of(vec4 vector);
/// The first three of a list.
vec3 read_vector(const Node& node, vec3 fallback);

}  // namespace brazier::quarks
