// Turns a stream's stack program into a graph's values. program.wgsl is what the GPU does in its place.
#pragma once

#include "render/cpu/programs/subject.h"

namespace brazier::cpu {

/// What an emitter's fields come to.
class SlotValues {
public:
    Value& operator[](Slot slot) { return all[static_cast<std::size_t>(slot)]; }
    Value operator[](Slot slot) const { return at(slot, 0); }
    [[nodiscard]] Value at(Slot slot, std::size_t part) const { return all[static_cast<std::size_t>(slot) + part]; }
    [[nodiscard]] Value3 vector(Slot slot, std::size_t first = 0) const {
        return {at(slot, first), at(slot, first + 1), at(slot, first + 2)};
    }
    void set(Slot slot, const Value3& v) { std::ranges::copy(v.parts(), &(*this)[slot]); }

    std::array<Value, std::size_t{4} * kSlotCells> all;
};

/// When and where the formulas are read.
struct Instant {
    Value age_ticks, cycle, birth_cycle;
    ClockValue clock;
    Value u, v;
};

SlotValues run_formulas(const Subject& subject, const StreamCells& cells, const Inputs& inputs, const Instant& instant);

/// A polynomial for each piece of a curve. `terms` has each coefficient for all pieces, from the constant one.
Value polynomial(Graph& graph, std::vector<std::vector<float>> terms, Value piece, Value share);

inline Value unit_random(Value key, Salt salt) { return unit_random(key, static_cast<std::uint32_t>(salt)); }

}  // namespace brazier::cpu
