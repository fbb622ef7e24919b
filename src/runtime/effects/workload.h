#pragma once

#include "effect/compiled.h"
#include "runtime/memory/cell.h"

namespace brazier {

/// The kinds of work that a stream's candidates make.
enum class Work : std::uint8_t {
    Sorted,
    Additive,
    Simulated,
    Children,  ///< And the next two: of each generation.
    Grandchildren,
    GreatGrandchildren,
    Lights,
    Reporting,
    DepthCollision,
    WritesDepth,
    Multiplied,
    Distorting,
    Lit,
    FullShading,    ///< Needs more of a quad than a plain sprite does.
    GeneralKernel,  ///< More than an analytic sprite, so it needs the general kernel.
    QuadsOnly,      ///< Only the hardware rasteriser can draw it.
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
    [[nodiscard]] bool empty() const { return !has(Work::Sorted) && !has(Work::Additive); }
};

/// A bit for each Work.
std::uint32_t work_of(const Stream& stream);
/// Those are slow to compile, so a new world does not wait for them.
bool needs_general_kernels(const Stream& stream);

}  // namespace brazier
