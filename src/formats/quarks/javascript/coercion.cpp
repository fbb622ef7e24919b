#include "formats/quarks/javascript/coercion.h"

#include <algorithm>
#include <cmath>

#include "io/json/json_builder.h"

namespace brazier::quarks {
namespace {

std::string digits_of(double number) {
    number = std::clamp(number, -Node::kLargest, Node::kLargest);
    return number == std::floor(number) ? concat(static_cast<std::int64_t>(number)) : Json(number).compact();
}

}  // namespace

bool is_truthy(const Node& node, bool if_absent) {
    if (!node) return if_absent && !node.is_null();
    if (node.is_text()) return !node.text().empty();
    return node.is_list() || node.is_object() || node.number() != 0;
}

bool is_truthy(const JsonValue& value) {
    if (value.is<bool>()) return std::get<bool>(value.data);
    if (value.is<double>()) return std::get<double>(value.data) != 0;
    return value.is<std::string>() ? !value.text().empty() : static_cast<bool>(value);
}

std::string uuid_of(const Node& node) {
    if (node.is_number()) return digits_of(node.number());
    return node.is_text() ? std::string(node.text()) : "";
}

std::string uuid_of(const JsonValue& value) {
    return value.is<double>() ? digits_of(std::get<double>(value.data)) : std::string(value.text());
}

}  // namespace brazier::quarks
