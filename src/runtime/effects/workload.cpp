#include "runtime/effects/workload.h"

#include <algorithm>

namespace brazier {
namespace {

bool is_ordered(const Stream& stream) { return (stream.record.sort_bits >> kLevelsShift) != 0; }

bool needs_general_kernel(const Stream& stream) {
    return has(stream.record, StreamFlag::Simulated) || has(stream.record, StreamFlag::Animated) ||
           has(stream.look, LookFlag::Segment) || has(stream.look, LookFlag::Triangle) ||
           has(stream.look, LookFlag::Decal) || is_ordered(stream) ||
           std::ranges::any_of(stream.slots.all(), &Expr::has_wide);
}

}  // namespace

std::uint32_t work_of(const Stream& stream) {
    const auto bit_if = [](bool holds, Work kind) { return holds ? 1U << static_cast<unsigned>(kind) : 0; };
    const auto looks = [&stream](auto... flags) { return (has(stream.look, flags) || ...); };
    const StreamRecord& record = stream.record;
    const bool stepped = has(record, StreamFlag::Simulated) && record.births != Births::Trail;
    const bool sorted = has(record, StreamFlag::Sorted);
    const bool blended = !looks(LookFlag::Additive);
    const bool above_a_level = (record.sort_bits % (1U << kLevelsShift) >> kRankShift) > 1;
    const bool special = looks(LookFlag::Distort, LookFlag::Segment, LookFlag::Triangle, LookFlag::Multiply,
                               LookFlag::Subtract, LookFlag::Lit, LookFlag::Layered, LookFlag::Decal);
    const auto is_depth = [](const AffectorRecord& affector) { return affector.kind == AffectorKind::Depth; };
    return bit_if(sorted, Work::Sorted) | bit_if(!sorted, Work::Additive) | bit_if(stepped, Work::Simulated) |
           (bit_if(stepped, Work::Simulated) << stream.simulation.generation) |
           bit_if(has(record, StreamFlag::EmitsLight), Work::Lights) |
           bit_if(stream.simulation.reports != 0, Work::Reporting) |
           bit_if(std::ranges::any_of(stream.affectors, is_depth), Work::DepthCollision) |
           bit_if(blended, Work::Blended) | bit_if(is_ordered(stream), Work::Ordered) |
           bit_if(blended && above_a_level, Work::Raised) | bit_if(looks(LookFlag::WritesDepth), Work::WritesDepth) |
           bit_if(looks(LookFlag::Multiply, LookFlag::Subtract), Work::Multiplied) |
           bit_if(looks(LookFlag::Distort), Work::Distorting) | bit_if(looks(LookFlag::Lit), Work::Lit) |
           bit_if(special, Work::SpecialLooks) |
           bit_if(special || looks(LookFlag::WritesDepth, LookFlag::Soft), Work::FullShading) |
           bit_if(needs_general_kernel(stream), Work::GeneralKernel);
}

bool needs_later_pipelines(const Stream& stream) {
    return needs_general_kernel(stream) || has(stream.look, LookFlag::Multiply) || has(stream.look, LookFlag::Subtract);
}

}  // namespace brazier
