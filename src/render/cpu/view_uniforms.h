#pragma once

#include "brazier/draw_list.hpp"
#include "render/cpu/list_uniform.h"
#include "render/cpu/particles/look_table.h"
#include "runtime/frame.h"

namespace brazier::cpu {

/// The same view, with depth from 0 to 1 as culling expects it.
ListView with_unsigned_depth(ListView view);

/// Writes a draw list's uniform block.
class ViewUniforms {
public:
    /// The list has its records and lights. The result is valid until the next call.
    std::span<const std::uint8_t> write(const ListView& view, const Frame& frame, const DrawList& list,
                                        const LookTable& looks);

private:
    struct Candidate {
        ShaderLight light;
        float strength = 0;
    };

    /// Leaves the candidates that give most light to the list's lit particles.
    void keep_strongest(std::span<const DrawRecord> records, const LookTable& looks);

    struct {
        ListUniform view;
        std::array<ShaderLight, kMaxListLights> lights;
    } block_;
    std::vector<Candidate> candidates_;
};

}  // namespace brazier::cpu
