#include "core/ranges.h"

#include "core/text.h"

namespace brazier {
namespace {

constexpr double kFarthest = 1e12;

}  // namespace

void refuse_number(double value, std::string_view name, double min, double max) {
    fail(ErrorCode::BadArgument, name, " must be from ", to_text_beside(min, value), " to ", to_text_beside(max, value),
         ", not ", to_text_beside(value, value < min ? min : max));
}

vec3 checked_position(Vec3 position) {
    checked_number(position.x, "position.x", -kFarthest, kFarthest);
    checked_number(position.y, "position.y", -kFarthest, kFarthest);
    checked_number(position.z, "position.z", -kFarthest, kFarthest);
    return to_glm(position);
}

}  // namespace brazier
