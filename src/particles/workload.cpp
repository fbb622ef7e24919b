#include "particles/workload.h"

namespace brazier {

std::uint32_t loads_of(const Stream& stream) {
    const auto load = [](bool holds, Load kind) { return holds ? 1U << static_cast<unsigned>(kind) : 0; };
    const auto looks = [&stream](auto... flags) { return (has(stream.look, flags) || ...); };
    const StreamRecord& record = stream.record;
    const bool stepped = has(record, StreamFlag::Simulated) && record.births != Births::Trail;
    const bool sorted = has(record, StreamFlag::Sorted);
    const bool untiled = looks(LookFlag::Distort, LookFlag::Segment, LookFlag::Triangle, LookFlag::Multiply,
                               LookFlag::Subtract, LookFlag::WritesDepth);
    const auto is_depth = [](const FeatureRecord& feature) { return feature.kind == FeatureKind::Depth; };
    return load(sorted, Load::Sorted) | load(!sorted, Load::Additive) | load(stepped, Load::Simulated) |
           (load(stepped, Load::Simulated) << stream.simulation.generation) |
           load(has(record, StreamFlag::Shines), Load::Lights) | load(stream.simulation.reports != 0, Load::Reporting) |
           load(std::ranges::any_of(stream.features, is_depth), Load::DepthCollision) |
           load(looks(LookFlag::WritesDepth), Load::WritesDepth) |
           load(looks(LookFlag::Multiply, LookFlag::Subtract), Load::Multiplied) |
           load(looks(LookFlag::Distort), Load::Distorting) | load(looks(LookFlag::Lit), Load::Lit) |
           load(untiled || looks(LookFlag::Lit, LookFlag::Soft), Load::Elaborate) | load(untiled, Load::Untiled) |
           load(needs_general_kernels(stream), Load::Intricate);
}

bool needs_general_kernels(const Stream& stream) {
    return has(stream.record, StreamFlag::Simulated) || has(stream.look, LookFlag::Segment) ||
           has(stream.look, LookFlag::Triangle);
}

}  // namespace brazier
