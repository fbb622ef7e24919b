// Finding all of an effect file's mistakes, so that its author can mend them in one go.
#pragma once

#include <functional>

#include "io/json/json.h"

namespace brazier {

/// `read` has thrown `first`. This takes the field at fault out of the document and reads it again, until that passes.
/// It then throws an error with a line for each mistake that does not follow from an earlier one.
[[noreturn]] void refuse_with_other_mistakes(const Error& first, Document& document, const std::function<void()>& read);

}  // namespace brazier
