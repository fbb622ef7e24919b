#include "formats/quarks/numbers.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>

namespace brazier::quarks {

double as_float(double number) {
    // By way of the float's shortest digits, so that 0.1 comes back as 0.1 and not as 0.10000000149.
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), &digits.back(), static_cast<float>(number)).ptr;
    fast_float::from_chars(digits.data(), end, number);
    return number + 0.0;  // Never minus zero.
}

Json list_of(vec3 vector) { return Json::list({as_float(vector.x), as_float(vector.y), as_float(vector.z)}); }

Json list_of(vec4 vector) {
    Json list = list_of(vec3(vector));
    list.push_back(as_float(vector.w));
    return list;
}

vec3 read_vector(const Node& node, vec3 fallback) {
    if (!node) return fallback;
    const auto items = node.list(3);
    return {items[0].number(), items[1].number(), items[2].number()};
}

}  // namespace brazier::quarks
