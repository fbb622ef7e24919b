#include "render/cpu/programs/scalars.h"

#include <utility>

#include "effect/arithmetic.h"

namespace brazier::cpu {
namespace {

std::uint64_t pair_at(const Call& call, std::size_t first, std::size_t lane) {
    return call[first][lane] | (std::uint64_t{call[first + 1][lane]} << 32U);
}

/// Of a call whose first inputs are a ClockValue.
Ticks clock_at(const Call& call, std::size_t lane) {
    const float offset = float_at(call[2], lane);
    return static_cast<Ticks>(pair_at(call, 0, lane) + (std::abs(offset) < 1e18F ? static_cast<Ticks>(offset) : 0));
}

double wide_at(const Call& call, std::size_t first, std::size_t lane) {
    return double{float_at(call[first], lane)} + float_at(call[first + 1], lane);
}

void set_wide(const Call& call, std::size_t first, std::size_t lane, double value) {
    const auto high = static_cast<float>(value);
    set_floats(call, first, lane, {high, static_cast<float>(value - high)});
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

Value ticks_between(const ClockValue& earlier, const ClockValue& later) {
    const Kernel kernel = [](const Call& call) {
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const auto ticks = static_cast<Ticks>(pair_at(call, 2, lane) - pair_at(call, 0, lane));
            set_floats(call, 4, lane, {static_cast<float>(ticks)});
        }
    };
    return apply<1>(scalar(kernel), {earlier.low, earlier.high, later.low, later.high}, {-1e19F, 1e19F})[0];
}

WideValue wide_seconds(const ClockValue& clock) {
    const Kernel kernel = [](const Call& call) {
        for (std::size_t lane = 0; lane < call.count; ++lane) set_wide(call, 3, lane, to_seconds(clock_at(call, lane)));
    };
    return apply<2>(scalar(kernel), {clock.low, clock.high, clock.offset}, {-1e13F, 1e13F});
}

Value phase_at(const ClockValue& clock, std::uint64_t step) {
    const Kernel kernel = [](const Call& call) {
        const std::uint64_t per_tick = pair_at(call, 3, 0);
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const std::uint64_t turns = static_cast<std::uint64_t>(clock_at(call, lane)) * per_tick;
            set_floats(call, 5, lane, {static_cast<float>(static_cast<std::int32_t>(turns >> 40U)) * 0x1p-24F});
        }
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
        Ticks known = kNever;
        TrackKey key;
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            if (const Ticks own = clock_at(call, lane); std::exchange(known, own) != own)
                key = static_cast<const EmitterTrack*>(call.constants->object)->at(own);
            set_floats(
                call, 3, lane,
                {key.position.x, key.position.y, key.position.z, key.scale.x, key.scale.y, key.scale.z, key.shear.x,
                 key.shear.y, key.shear.z, key.rotation.x, key.rotation.y, key.rotation.z, key.rotation.w});
        }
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

std::array<Value3, 2> surface_start(Value address, const Value3& draws) {
    const Kernel kernel = [](const Call& call) {
        const CellBuffer& heap = *static_cast<const CellBuffer*>(call.context);
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const StreamCells surface{.heap = heap, .address = call[0][lane]};
            const auto triangle_at = [&](std::uint32_t number) {
                return surface.read<TriangleRecord>(kCells<SurfaceRecord>, number);
            };
            const vec3 drawn = vector_at(call, 1, lane);
            std::uint32_t low = 0;
            for (std::uint32_t high = surface.read<SurfaceRecord>(0).triangles; high - low > 1;) {
                const std::uint32_t middle = (low + high) / 2;
                (triangle_at(middle).share_before <= drawn.x ? low : high) = middle;
            }
            const TriangleRecord triangle = triangle_at(low);
            const vec3 weights = drawn.y + drawn.z > 1 ? 1.0F - drawn : drawn;
            const vec3 point = triangle.corner + (weights.y * triangle.edge_a) + (weights.z * triangle.edge_b);
            const vec3 normal = glm::cross(triangle.edge_a, triangle.edge_b);
            set_floats(call, 4, lane, {point.x, point.y, point.z, normal.x, normal.y, normal.z});
        }
    };
    const auto v = apply<6>(scalar(kernel), {address, draws.x, draws.y, draws.z});
    return {Value3(v[0], v[1], v[2]), unit_or({v[3], v[4], v[5]}, kUp)};
}

}  // namespace brazier::cpu
