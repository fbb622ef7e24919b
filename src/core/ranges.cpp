#include "core/ranges.h"

#include "core/text.h"

namespace brazier {
namespace {

constexpr double kFarthest = 1e12;

}  // namespace

void refuse_number(double value, std::string_view name, double min, double max) {
    fail(ErrorCode::BadArgument, name, " must be from ", min, " to ", max, ", not ", value);
}

vec3 checked_position(Vec3 position) {
    checked_number(position.x, "position.x", -kFarthest, kFarthest);
    checked_number(position.y, "position.y", -kFarthest, kFarthest);
    checked_number(position.z, "position.z", -kFarthest, kFarthest);
    return to_glm(position);
}

}  // namespace brazier
