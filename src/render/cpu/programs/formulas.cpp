#include "render/cpu/programs/formulas.h"

#include <utility>

#include "effect/arithmetic.h"
#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

// These are those of arithmetic.wgsl.
constexpr auto kLargest = static_cast<float>(kHuge);
constexpr auto kRounding = static_cast<float>(kFloatRounding);
constexpr float kMostSlack = 1.0F / (1U << kMostSlackBits);

Value held(Value x) { return clamp(x, -kLargest, kLargest); }

Value whole_part(Value x, bool exact) {
    return floor(exact ? x : x + clamp(abs(x) * kRounding, kRounding, kMostSlack));
}

Value reciprocal(Value x) { return choose(abs(x) < 1 / kLargest, 0, 1 / x); }

Value reached(Value edge, Value x) { return choose(x >= edge - min(abs(edge) * kRounding, kMostSlack), 1, 0); }

Value modulo(Value x, Value period) {
    return clamp(x - (period * whole_part(held(x * reciprocal(period)), false)), min(period, 0), max(period, 0));
}

Value raised(Value base, Value exponent) {
    if (!exponent.is_literal()) {
        const bool is_plain = base.range().low > 0;
        return is_plain ? exp2(min(log2(base) * exponent, float{kHugeBits})) : raise(base, exponent);
    }
    const float power = exponent.range().low;
    const float whole = std::round(power);
    if (std::abs(power - whole) > kFloatSlack.at(power))
        return choose(base > 0, exp2(min(log2(max(base, 0x1p-126F)) * exponent, float{kHugeBits})), 0);
    Value factor = whole < 0 ? reciprocal(base) : base;
    Value result = 1;
    for (auto bits = static_cast<std::uint32_t>(std::min(std::abs(whole), 0x1p31F)); bits != 0; bits >>= 1U) {
        if ((bits & 1U) != 0) result = held(result * factor);
        factor = held(factor * factor);
    }
    return result;
}

/// At `u` of the way from one knot to the next.
Value noise(Value cell, Value u, Value key) {
    const auto tangent = [key](Value knot, Value distance) {
        const Value knot_key = derive(key, knot);
        const Value height = choose(equal(to_float(knot), 0), 0, unit_random(knot_key, 0U) - 0.5F);
        return height + (((unit_random(knot_key, 1U) * 2) - 1) * distance);
    };
    return mix(tangent(cell, u), tangent(integer_subtract(cell, Value::mask(true)), u - 1), u * u * (3 - (u * 2)));
}

Value sample_curve(Graph& graph, const StreamCells& cells, std::uint32_t offset, Value x) {
    std::vector<std::vector<float>> spans(2);
    std::vector<std::vector<float>> terms(4);
    for (std::uint32_t number = 0; number < cells.read<PieceRecord>(offset).pieces; ++number) {
        auto piece = cells.read<PieceRecord>(offset, number);
        vec4& c = piece.coefficients;
        // A piece with no width has reached its end at its start.
        if (piece.end <= piece.start && number > 0) c = {c.x + c.y + c.z + c.w, 0, 0, 0};
        if (piece.end <= piece.start && number == 0) piece.start -= std::max(std::abs(piece.start) * 0x1p-22F, 1e-30F);
        spans[0].push_back(piece.start);
        spans[1].push_back(1 / std::max(piece.end - piece.start, 1e-30F));
        for (int term = 0; term < 4; ++term) terms[term].push_back(c[term]);
    }
    if (spans[0].size() == 1) return polynomial(graph, terms, 0, saturate((x - spans[0][0]) * spans[1][0]));
    const Table table = graph.table(spans, std::numeric_limits<float>::infinity());
    const auto [piece, share] =
        apply<2>({.code = Code::Piece, .constants = {.table = table}}, {x}, {.low = 0, .high = 1});
    return polynomial(graph, terms, piece, share);
}

class Interpreter {
public:
    Interpreter(const Subject& subject, const StreamCells& cells, const Inputs& inputs, const Instant& instant)
        : subject_(subject), cells_(cells), inputs_(inputs), instant_(instant) {}

    SlotValues run() && {
        constexpr std::uint32_t kConstants = kCells<StreamRecord> + kCells<LookRecord> + kCells<TailRecord>;
        const std::uint32_t constant_cells = subject_.record.constant_cells;
        for (std::uint32_t slot = 0; slot < 4 * constant_cells; ++slot)
            slots_.all[slot] = Value::bits(cells_.read<std::array<Cell, 1>>(kConstants, slot / 4)[0][slot % 4]);
        if (subject_.record.births == Births::Population)
            slots_[Slot::Life] = inputs_.word(&BirthValues::life, 0, {.low = 1e-7F, .high = 1e13F});

        for (std::uint32_t next = kConstants + constant_cells;; ++next) {
            const auto instruction = cells_.read<InstructionRecord>(next);
            const auto op = static_cast<Op>(instruction.code & 255U);
            if (op == Op::End) return slots_;
            if (op > Op::End) run_wide(op, instruction.operand);
            if (op >= Op::Survive) continue;
            const Value result = op < Op::Curve ? read(op, instruction.operand) : compute(op, instruction.operand);
            stack_.push_back(held((result * instruction.scale) + instruction.bias));
            if (const std::uint32_t slot = instruction.code >> 8U; slot != 0) slots_.all[slot - 1] = pop();
        }
    }

private:
    Value pop() {
        const Value top = stack_.back();
        stack_.pop_back();
        return top;
    }

    WideValue pop_wide() {
        const Value rest = pop();
        return {pop(), rest};
    }

    [[nodiscard]] Value key() const { return inputs_.word(&BirthValues::key); }
    [[nodiscard]] ClockValue clock(bool is_now) const {
        return is_now ? instant_.clock : inputs_.clock(&BirthValues::clock);
    }

    [[nodiscard]] Value read(Op op, std::uint32_t operand) const {
        const Value age = instant_.age_ticks / float{kTicksPerSecond};
        switch (op) {
            case Op::Progress: return saturate(age / slots_[Slot::Life]);
            case Op::Age: return age;
            case Op::Life: return slots_[Slot::Life];
            case Op::Index: return inputs_.word(&BirthValues::index);
            case Op::Cycle: return instant_.cycle;
            case Op::BirthCycle: return instant_.birth_cycle;
            case Op::U: return instant_.u;
            case Op::V: return instant_.v;
            case Op::Time:
            case Op::BirthTime: return wide_seconds(clock(op == Op::Time))[0];
            case Op::Random: return unit_random(key(), operand);
            case Op::ShotRandom: return unit_random(inputs_.word(&BirthValues::shot_key), operand);
            case Op::PlayRandom: return unit_random(inputs_.word(&BirthValues::play_key), operand);
            case Op::Parameter: return inputs_.word(Source::Parameter, operand, {-kLargest, kLargest});
            case Op::BirthParameter: return inputs_.word(Source::BirthParameter, operand, {-kLargest, kLargest});
            case Op::Phase:
            case Op::BirthPhase:
                return phase_at(clock(op == Op::Phase), cells_.read<std::array<std::uint64_t, 2>>(operand)[0]);
            default: return 0;
        }
    }

    Value compute(Op op, std::uint32_t operand) {
        const bool exact = (operand & flag_if(true, OperandFlag::Exact)) != 0;
        Value b = pop();
        Value a = op >= Op::Add ? pop() : b;
        if (op >= Op::Add && (operand & flag_if(true, OperandFlag::Swapped)) != 0) std::swap(a, b);
        switch (op) {
            case Op::Curve: return sample_curve(inputs_.graph(), cells_, operand, a);
            case Op::Noise:
                a = clamp(a, -1e9F, 1e9F);
                return noise(to_integer(floor(a)), fract(a), derive(key(), Value::bits(operand)));
            case Op::Sine: return cos_sin(a)[1];
            case Op::Floor: return whole_part(a, exact);
            case Op::Fract: return clamp(a - whole_part(a, exact), 0, 1);
            case Op::Abs: return abs(a);
            case Op::Sqrt: return sqrt(a);
            case Op::Reciprocal: return reciprocal(a);
            case Op::Exp: return exp(min(a, 80));
            case Op::Log: return log2(max(a, 1e-30F)) * std::numbers::ln2_v<float>;
            case Op::Add: return held(a + b);
            case Op::Multiply: return held(a * b);
            case Op::Min: return min(a, b);
            case Op::Max: return max(a, b);
            case Op::Step: return reached(a, b);
            case Op::Mod: return modulo(a, b);
            default: return raised(a, b);
        }
    }

    void run_wide(Op op, std::uint32_t operand) {
        WideValue result;
        if (op < Op::WideCurve) {
            result = wide_seconds(clock(op == Op::WideTime));
        } else if (op == Op::WideCurve) {
            std::vector<WidePieceRecord> pieces(cells_.read<WidePieceRecord>(operand).pieces);
            for (std::uint32_t number = 0; number < pieces.size(); ++number)
                pieces[number] = cells_.read<WidePieceRecord>(operand, number);
            result[0] = sample_wide_curve(inputs_.graph(), std::move(pieces), pop_wide());
        } else if (op == Op::WideNoise) {
            const auto [cell, rest] = split_wide(pop_wide());
            result[0] = noise(cell, rest, derive(key(), Value::bits(operand)));
        } else {
            const WideValue top = pop_wide();
            const WideValue other = op >= Op::WideAdd ? pop_wide() : top;
            const bool swapped = (operand & flag_if(true, OperandFlag::Swapped)) != 0;
            result = swapped ? apply_wide(op, top, other) : apply_wide(op, other, top);
        }
        stack_.insert(stack_.end(), result.begin(), result.end());
    }

    const Subject& subject_;
    const StreamCells& cells_;
    const Inputs& inputs_;
    const Instant& instant_;
    SlotValues slots_;
    std::vector<Value> stack_;
};

}  // namespace

SlotValues run_formulas(const Subject& subject, const StreamCells& cells, const Inputs& inputs,
                        const Instant& instant) {
    return Interpreter(subject, cells, inputs, instant).run();
}

Value polynomial(Graph& graph, std::vector<std::vector<float>> terms, Value piece, Value share) {
    const auto is_steady = [](const std::vector<float>& term) {
        return std::ranges::min(term) == std::ranges::max(term);
    };
    while (terms.size() > 1 && is_steady(terms.back()) && terms.back()[0] == 0) terms.pop_back();
    if (std::ranges::all_of(terms, is_steady)) {
        Value sum = 0;
        for (std::size_t term = terms.size(); term-- > 0;) sum = (sum * share) + terms[term][0];
        return sum;
    }
    // A piece stays between its control points.
    Range range{.low = terms[0][0], .high = terms[0][0]};
    for (std::size_t number = 0; number < terms[0].size(); ++number) {
        vec4 c(0);
        for (int term = 0; std::cmp_less(term, terms.size()); ++term) c[term] = terms[term][number];
        for (const float control : {c.x, c.x + (c.y / 3), c.x + (((2 * c.y) + c.z) / 3), c.x + c.y + c.z + c.w})
            range = {.low = std::min(range.low, control), .high = std::max(range.high, control)};
    }
    const Constants constants{.number = static_cast<std::uint32_t>(terms.size()), .table = graph.table(terms)};
    return apply<1>({.code = Code::Cubic, .constants = constants}, {piece, share}, range)[0];
}

}  // namespace brazier::cpu
