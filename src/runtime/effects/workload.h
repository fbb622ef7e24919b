#pragma once

#include "effect/compiled.h"
#include "runtime/memory/cell.h"

namespace brazier {

/// The kinds of work that a stream's candidates make.
enum class Work : std::uint8_t {
    Sorted,    ///< Always goes in the sorted list.
    Additive,  ///< The rest: plain additive sprites, which are sorted only where something covers them.
    Simulated,
    Children,  ///< And the next two: of each generation.
    Grandchildren,
    GreatGrandchildren,
    Lights,
    Reporting,
    DepthCollision,
    Blended,  ///< Those of the sorted that do more than add light.
    Ordered,  ///< Of an effect in which `order` matters.
    Raised,   ///< Blended, and ordered above another blended stream.
    WritesDepth,
    Multiplied,
    Distorting,
    Lit,
    SpecialLooks,   ///< Segments, triangles, and sprites that multiply, distort, are lit, layered or decals.
    FullShading,    ///< Needs more of a quad than a plain sprite does.
    GeneralKernel,  ///< More than an analytic sprite with no wide numbers, so it needs the general kernel.
    Count,
};

/// Upper bounds on the candidates that culling can name, by which a frame's lists are sized and its passes chosen.
struct Workload {
    Address table = 0;
    std::uint32_t emitters = 0;
    std::array<std::uint64_t, static_cast<std::size_t>(Work::Count)> candidates{};
    std::uint64_t step_effort = 0;  ///< Of one step of all that is simulated, as in `Stream::effort`.

    [[nodiscard]] std::uint64_t operator[](Work work) const { return candidates[static_cast<std::size_t>(work)]; }
    [[nodiscard]] bool has(Work work) const { return (*this)[work] > 0; }
    [[nodiscard]] std::uint64_t total() const { return (*this)[Work::Sorted] + (*this)[Work::Additive]; }
    [[nodiscard]] bool empty() const { return total() == 0; }
};

/// A bit for each Work.
std::uint32_t work_of(const Stream& stream);
/// Whether it needs a pipeline that a new world does not wait for.
bool needs_later_pipelines(const Stream& stream);

}  // namespace brazier
