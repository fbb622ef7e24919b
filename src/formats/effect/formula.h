// Formulas such as "0.5 + 0.5 * sin(8 * clock + 5 * bearing)".
#pragma once

#include <map>
#include <string>

#include "effect/expr.h"
#include "io/json/json.h"

namespace brazier {

/// A file's own parameters and variables.
using Names = std::map<std::string, Expr, std::less<>>;

Expr read_formula(const Node& node, const Names& names);

/// Refuses a name that a formula could not spell, or that already has a meaning in one.
void check_new_name(const Node& node, std::string_view name, const Names& names);

/// Refuses an expression that is too large or not finite.
Expr checked(const Node& node, Expr expr);

}  // namespace brazier
