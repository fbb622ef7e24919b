#include "render/cpu/programs/scalars.h"

#include "effect/arithmetic.h"

namespace brazier::cpu {
namespace {

/// For a call whose first inputs are a ClockValue, and whose results from `first_result` on are `results_at(clock)`.
/// Neighbours mostly have one clock.
template <class ResultsAt>
void for_each_clock(const Call& call, std::size_t first_result, const ResultsAt& results_at) {
    const Register low = call[0];
    const Register high = call[1];
    const Register offset = call[2];
    for (std::size_t first = 0, end = 0; first < call.count; first = end) {
        const std::array<Word, 3> own{low[first], high[first], offset[first]};
        while (end < call.count && low[end] == own[0] && high[end] == own[1] && offset[end] == own[2]) ++end;
        const auto more = std::bit_cast<float>(own[2]);
        const std::uint64_t clock =
            (own[0] | (std::uint64_t{own[1]} << 32U)) + (std::abs(more) < 1e18F ? static_cast<Ticks>(more) : 0);
        for (std::size_t result = first_result; const float value : results_at(static_cast<Ticks>(clock))) {
            Word* const row = call[result++].words;
            std::fill(row + first, row + end, std::bit_cast<Word>(value));
        }
    }
}

std::array<float, 2> widened(double value) {
    const auto high = static_cast<float>(value);
    return {high, static_cast<float>(value - high)};
}

double wide_at(const Call& call, std::size_t first, std::size_t lane) {
    return double{float_at(call[first], lane)} + float_at(call[first + 1], lane);
}

void set_wide(const Call& call, std::size_t first, std::size_t lane, double value) {
    set_floats(call, first, lane, {widened(value)[0], widened(value)[1]});
}

Op narrow_form(Op op) {
    switch (op) {
        case Op::WideFloor: return Op::Floor;
        case Op::WideFract: return Op::Fract;
        case Op::WideAbs: return Op::Abs;
        case Op::WideReciprocal: return Op::Reciprocal;
        case Op::WideAdd: return Op::Add;
        case Op::WideMultiply: return Op::Multiply;
        case Op::WideMin: return Op::Min;
        case Op::WideMax: return Op::Max;
        default: return Op::Mod;
    }
}

}  // namespace

WideValue wide_seconds(const ClockValue& clock) {
    const Kernel kernel = [](const Call& call) {
        for_each_clock(call, 3, [](Ticks own) { return widened(to_seconds(own)); });
    };
    return apply<2>(scalar(kernel), {clock.low, clock.high, clock.offset}, {-1e13F, 1e13F});
}

Value phase_at(const ClockValue& clock, std::uint64_t step) {
    const Kernel kernel = [](const Call& call) {
        const std::uint64_t per_tick = call[3][0] | (std::uint64_t{call[4][0]} << 32U);
        for_each_clock(call, 5, [per_tick](Ticks own) {
            const std::uint64_t turns = static_cast<std::uint64_t>(own) * per_tick;
            return std::array{static_cast<float>(static_cast<std::int32_t>(turns >> 40U)) * 0x1p-24F};
        });
    };
    const Value low = Value::bits(static_cast<Word>(step));
    const Value high = Value::bits(static_cast<Word>(step >> 32U));
    return apply<1>(scalar(kernel), {clock.low, clock.high, clock.offset, low, high}, {0, 1})[0];
}

WideValue apply_wide(Op op, const WideValue& a, const WideValue& b) {
    const Kernel kernel = [](const Call& call) {
        const auto own = static_cast<Op>(call.constants->number);
        for (std::size_t lane = 0; lane < call.count; ++lane)
            set_wide(call, 4, lane, brazier::apply(own, wide_at(call, 0, lane), wide_at(call, 2, lane), kWideSlack));
    };
    return apply<2>(scalar(kernel, nullptr, static_cast<std::uint32_t>(narrow_form(op))), {a[0], a[1], b[0], b[1]});
}

std::array<Value, 2> split_wide(const WideValue& x) {
    const Kernel kernel = [](const Call& call) {
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const double value = std::fmin(std::fmax(wide_at(call, 0, lane), -1e14), 1e14);
            call[2].words[lane] = static_cast<Word>(static_cast<std::int64_t>(std::floor(value)));
            set_floats(call, 3, lane, {static_cast<float>(value - std::floor(value))});
        }
    };
    return apply<2>(scalar(kernel), {x[0], x[1]});
}

Value sample_wide_curve(Graph& graph, std::vector<WidePieceRecord> pieces, const WideValue& x) {
    using Pieces = std::vector<WidePieceRecord>;
    const Kernel kernel = [](const Call& call) {
        const Pieces& all = *static_cast<const Pieces*>(call.constants->object);
        const auto start_of = [](const WidePieceRecord& piece) { return double{piece.start.x} + piece.start.y; };
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const double at = wide_at(call, 0, lane);
            const WidePieceRecord& piece =
                *(std::ranges::upper_bound(all.begin() + 1, all.end(), at, {}, start_of) - 1);
            const auto into = static_cast<float>(at - start_of(piece));
            const float u = into >= piece.width ? 1 : std::max(into / std::max(piece.width, 1e-30F), 0.0F);
            const vec4 c = piece.coefficients;
            set_floats(call, 2, lane, {c.x + (u * (c.y + (u * (c.z + (u * c.w)))))});
        }
    };
    return apply<1>(scalar(kernel, graph.keep(std::make_shared<Pieces>(std::move(pieces)))), {x[0], x[1]})[0];
}

Value raise(Value base, Value exponent) {
    const Kernel kernel = [](const Call& call) {
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const double result = brazier::apply(Op::Power, float_at(call[0], lane), float_at(call[1], lane));
            set_floats(call, 2, lane, {static_cast<float>(result)});
        }
    };
    return apply<1>(scalar(kernel), {base, exponent})[0];
}

Matrix3 TrackValue::axes() const {
    return matrix_of(rotation) *
           Matrix3{{scale.x, 0, 0}, Value3(shear.x, 1, 0) * scale.y, Value3(shear.y, shear.z, 1) * scale.z};
}

Value3 TrackValue::undo(const Value3& v) const {
    Value3 own = unrotate(rotation, v);
    own.y = own.y - (shear.z * own.z);
    own.x = own.x - (shear.x * own.y) - (shear.y * own.z);
    return each_part([](Value part, Value size) { return choose(abs(size) < 1e-6F, 0, part / size); }, own, scale);
}

TrackValue track_at(const EmitterTrack& track, const ClockValue& clock) {
    const Kernel kernel = [](const Call& call) {
        for_each_clock(call, 3, [&call](Ticks own) {
            const TrackKey key = static_cast<const EmitterTrack*>(call.constants->object)->at(own);
            return std::array{key.position.x, key.position.y, key.position.z, key.scale.x, key.scale.y,
                              key.scale.z,    key.shear.x,    key.shear.y,    key.shear.z, key.rotation.x,
                              key.rotation.y, key.rotation.z, key.rotation.w};
        });
    };
    const auto v = apply<13>(scalar(kernel, &track), {clock.low, clock.high, clock.offset});
    // What no key changes is a literal, so that nothing is spent on it.
    const auto or_steady = [&track](auto TrackKey::* field, int part, Value varying) {
        const float first = (track.keys.front().*field)[part];
        const auto is_first = [&](const TrackKey& key) { return (key.*field)[part] == first; };
        return std::ranges::all_of(track.keys, is_first) ? Value(first) : varying;
    };
    const auto vector = [&](vec3 TrackKey::* field, std::size_t first) {
        return Value3(or_steady(field, 0, v[first]), or_steady(field, 1, v[first + 1]),
                      or_steady(field, 2, v[first + 2]));
    };
    const bool turns = std::ranges::any_of(track.keys, [](const TrackKey& key) { return key.rotation != kUnturned; });
    return {.position = vector(&TrackKey::position, 0),
            .scale = vector(&TrackKey::scale, 3),
            .shear = vector(&TrackKey::shear, 6),
            .rotation = turns ? Rotation{.axis = {v[9], v[10], v[11]}, .w = v[12]} : Rotation{}};
}

}  // namespace brazier::cpu
