// C's callbacks for the CPU back end, as those of C++.
#include "c/boundary.h"

namespace brazier::c {
namespace {

using Job = std::function<void(std::uint32_t)>;

MotionFunction motion_of(const BrazierMotionFunction& motion) {
    if (motion.accelerate == nullptr) refuse_null("a motion's function");
    return {.name = text_of(motion.name), .acceleration = [motion](const MotionInput& input) {
                const auto particle = std::bit_cast<BrazierMotionInput>(input);
                BrazierVec3 acceleration{};
                motion.accelerate(motion.user, &particle, &acceleration);
                return std::bit_cast<Vec3>(acceleration);
            }};
}

}  // namespace

CpuOptions cpu_options_of(const BrazierCpuOptions* given) {
    if (given == nullptr) return {};
    CpuOptions converted{.threads = given->threads};
    if (given->run_jobs != nullptr) {
        converted.run_jobs = [own = *given](std::uint32_t count, const Job& job) {
            own.run_jobs(
                own.user, count, [](const void* context, std::uint32_t n) { (*static_cast<const Job*>(context))(n); },
                &job);
        };
    }
    for (const BrazierMotionFunction& motion : items_of(given->motions.items, given->motions.count))
        converted.motions.push_back(motion_of(motion));
    if (given->collide != nullptr) {
        converted.collide = [own = *given](Vec3 from, Vec3 to) {
            const auto start = std::bit_cast<BrazierVec3>(from);
            const auto end = std::bit_cast<BrazierVec3>(to);
            BrazierSurfaceHit hit{};
            return own.collide(own.user, &start, &end, &hit) ? std::optional(std::bit_cast<SurfaceHit>(hit))
                                                             : std::nullopt;
        };
    }
    return converted;
}

}  // namespace brazier::c
