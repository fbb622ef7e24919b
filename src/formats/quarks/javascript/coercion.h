// Values as JavaScript reads them. Numbers need nothing here, since the document coerces those itself.
#pragma once

#include <string>

#include "io/json/json.h"

namespace brazier::quarks {

/// Only false, 0, null and "" are not.
bool is_truthy(const Node& node, bool if_absent = false);
bool is_truthy(const JsonValue& value);

/// A reference to an asset or an object, or a name. A number is as good as its digits, and anything else is empty.
std::string uuid_of(const Node& node);
std::string uuid_of(const JsonValue& value);

}  // namespace brazier::quarks
