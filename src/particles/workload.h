#pragma once

#include "effect/compiled.h"
#include "gpu/mirror.h"

namespace brazier {

/// The kinds of work that a stream's candidates make.
enum class Load : std::uint8_t {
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
    Elaborate,  ///< Needs more of a quad than a plain sprite does.
    Intricate,  ///< More than an analytic sprite, so it needs the general kernel.
    Untiled,    ///< Only the hardware rasteriser can draw it.
    Count,
};

/// Upper bounds on the candidates that culling can name, by which a frame's lists are sized and its passes chosen.
struct Workload {
    gpu::Address table = 0;
    std::uint32_t sources = 0;
    std::array<std::uint64_t, static_cast<std::size_t>(Load::Count)> candidates{};
    std::uint64_t step_effort = 0;  ///< Of one step of all that is simulated, as in `Stream::effort`.

    [[nodiscard]] std::uint64_t operator[](Load load) const { return candidates[static_cast<std::size_t>(load)]; }
    [[nodiscard]] bool has(Load load) const { return (*this)[load] > 0; }
    [[nodiscard]] bool empty() const { return !has(Load::Sorted) && !has(Load::Additive); }
};

/// A bit for each Load.
std::uint32_t loads_of(const Stream& stream);
/// Those are slow to compile, so a new world does not wait for them.
bool needs_general_kernels(const Stream& stream);

}  // namespace brazier
