// Operations that go through a batch one particle at a time. They are rare, or need 64 bits, or call the host.
#pragma once

#include "render/cpu/programs/subject.h"

namespace brazier::cpu {

/// For a kernel of one's own.
inline float float_at(const Register& from, std::size_t lane) { return std::bit_cast<float>(from[lane]); }
inline vec3 vector_at(const Call& call, std::size_t first, std::size_t lane) {
    return {float_at(call[first], lane), float_at(call[first + 1], lane), float_at(call[first + 2], lane)};
}
inline void set_floats(const Call& call, std::size_t first, std::size_t lane, std::initializer_list<float> values) {
    for (const float value : values) call[first++].words[lane] = std::bit_cast<Word>(value);
}
inline Operation scalar(Kernel kernel, const void* object = nullptr, std::uint32_t number = 0) {
    return {.code = Code::Scalar, .constants = {.number = number, .table = {}, .object = object}, .kernel = kernel};
}

/// A wide number: a float, and the far smaller one that it leaves over.
using WideValue = std::array<Value, 2>;

WideValue wide_seconds(const ClockValue& clock);
/// `step` is turns for each tick, times 2^64.
Value phase_at(const ClockValue& clock, std::uint64_t step);

/// For the ops from WideFloor on.
WideValue apply_wide(Op op, const WideValue& a, const WideValue& b);
/// The low 32 bits of its whole part, and the rest.
std::array<Value, 2> split_wide(const WideValue& x);
Value sample_wide_curve(Graph& graph, std::vector<WidePieceRecord> pieces, const WideValue& x);
/// As `raised` in arithmetic.wgsl, for any exponent.
Value raise(Value base, Value exponent);

/// A TrackKey.
struct TrackValue {
    Value3 position, scale, shear;
    Rotation rotation;

    [[nodiscard]] Matrix3 axes() const;
    /// The vector that `axes` turns into this one.
    [[nodiscard]] Value3 undo(const Value3& v) const;
};

/// `track` must outlive the graph.
TrackValue track_at(const EmitterTrack& track, const ClockValue& clock);

}  // namespace brazier::cpu
