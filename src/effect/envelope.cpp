#include "effect/envelope.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace brazier {
namespace {

bool only_paints_or_turns(Slot slot) {
    return slot == Slot::Rotation || slot == Slot::Frame || slot == Slot::Brightness ||
           (slot >= Slot::Color && slot < Slot::SpeedLimit);
}

/// Whether `farthest_travel` reads it, to find room for the children that a particle lays by distance.
bool sets_speed(Slot slot) {
    return slot == Slot::Speed || (slot >= Slot::Outward && slot < Slot::Orbit) ||
           (slot >= Slot::Force && slot < Slot::Frame);
}

/// The nearest power of two, or its negative, that is at least `value`.
float rounded_up(float value) {
    if (value == 0) return 0;
    const float exponent = std::log2(std::abs(value));
    return std::max(value > 0 ? std::exp2(std::ceil(exponent)) : -std::exp2(std::floor(exponent)), value);
}

}  // namespace

std::uint64_t parameters_in(const Expr& expr) {
    if (!expr.uses(Op::Parameter) && !expr.uses(Op::BirthParameter)) return 0;
    return is_input(expr.op()) ? std::uint64_t{1} << expr.operand()
                               : parameters_in(expr.first()) | parameters_in(expr.second());
}

std::uint64_t open_parameters(const EffectModel& effect) {
    std::uint64_t open = 0;
    for (std::size_t number = 0; number < effect.parameters.size(); ++number) {
        const ParameterModel& parameter = effect.parameters[number];
        if (parameter.kind != ParameterModel::Kind::ColorValue && !(parameter.clamps_min && parameter.clamps_max))
            open |= std::uint64_t{0xf} << (4 * number);
    }
    return open;
}

std::uint64_t sizing_parameters(const Stream& stream) {
    const bool has_bounds = !has(stream.record, StreamFlag::Simulated);
    const bool has_children = stream.simulation.slot_cells > kStateCells;
    std::uint64_t sizing = 0;
    bool uses_index = false;
    for (std::size_t number = 0; number < stream.slots.all().size(); ++number) {
        const auto slot = static_cast<Slot>(number);
        const bool matters = slot == Slot::Life || (has_bounds && slot != Slot::Count && !only_paints_or_turns(slot)) ||
                             (has_children && sets_speed(slot));
        if (!matters) continue;
        sizing |= parameters_in(stream.slots.at(slot));
        uses_index = uses_index || stream.slots.at(slot).uses(Op::Index);
    }
    return sizing | (uses_index || stream.parent != Stream::kNoParent ? parameters_in(stream.amount) : 0);
}

bool serves(const CompiledEffect& effect, const ParameterValues& values, Ticks clock) {
    for (std::uint64_t left = effect.sizing_parameters; left != 0; left &= left - 1) {
        const int channel = std::countr_zero(left);
        if (values[channel] < effect.envelope.min[channel] || values[channel] > effect.envelope.max[channel])
            return false;
    }
    return clock < effect.outgrown_at;
}

Envelope envelope_for(const CompiledEffect& effect, const ParameterValues& values, Ticks clock, Widening widening) {
    Envelope envelope = effect.envelope;
    const bool is_exact = widening == Widening::Exact;
    for (std::uint64_t left = effect.sizing_parameters; left != 0; left &= left - 1) {
        const int channel = std::countr_zero(left);
        const float value = values[channel];
        if (float& max = envelope.max[channel]; value > max) max = is_exact ? value : rounded_up(value);
        if (float& min = envelope.min[channel]; value < min) min = is_exact ? value : -rounded_up(-value);
    }
    while (clock >= effect.outgrown_at && clock >= to_ticks(envelope.horizon)) envelope.horizon *= 2;
    return envelope;
}

}  // namespace brazier
