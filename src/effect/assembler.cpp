#include "effect/assembler.h"

#include <array>

#include "effect/evaluate.h"
#include "effect/records.h"

namespace brazier {
namespace {

/// The nearest float, and what that leaves.
vec2 widened(double value) {
    const auto high = static_cast<float>(value);
    return {high, static_cast<float>(value - high)};
}

Op wide_form(Op op) {
    switch (op) {
        case Op::Curve: return Op::WideCurve;
        case Op::Noise: return Op::WideNoise;
        case Op::Floor: return Op::WideFloor;
        case Op::Fract: return Op::WideFract;
        case Op::Abs: return Op::WideAbs;
        case Op::Reciprocal: return Op::WideReciprocal;
        case Op::Add: return Op::WideAdd;
        case Op::Multiply: return Op::WideMultiply;
        case Op::Min: return Op::WideMin;
        case Op::Max: return Op::WideMax;
        default: return Op::WideMod;
    }
}

}  // namespace

void Assembler::store(const Expr& expr, std::size_t slot) {
    has_room_for_wide_ = expr.mixed_depth() <= kStackDepth;
    emit(expr);
    program.back().code += static_cast<std::uint32_t>(slot + 1) << 8U;
}

void Assembler::instruct(Op op, std::uint32_t operand, double scale, double bias) {
    program.push_back({.code = static_cast<std::uint32_t>(op),
                       .operand = operand,
                       .scale = static_cast<float>(scale),
                       .bias = static_cast<float>(bias)});
}

std::uint32_t Assembler::add_curve(const Curve& curve) {
    const auto [known, is_new] = curves_.try_emplace(&curve);
    if (!is_new) return known->second;
    std::vector<PieceRecord> pieces;
    for (const auto& [start, end, c] : curve.pieces()) {
        pieces.push_back({.start = static_cast<float>(start),
                          .end = static_cast<float>(end),
                          .pieces = static_cast<std::uint32_t>(curve.pieces().size()),
                          .coefficients = vec4(c[0], c[1], c[2], c[3])});
    }
    return known->second = tables.append<PieceRecord>(pieces);
}

std::uint32_t Assembler::add_wide_curve(const Curve& curve) {
    const auto [known, is_new] = wide_curves_.try_emplace(&curve);
    if (!is_new) return known->second;
    std::vector<WidePieceRecord> pieces;
    for (const auto& [start, end, c] : curve.pieces()) {
        pieces.push_back({.start = widened(start),
                          .width = static_cast<float>(end - start),
                          .pieces = static_cast<std::uint32_t>(curve.pieces().size()),
                          .coefficients = vec4(c[0], c[1], c[2], c[3])});
    }
    return known->second = tables.append<WidePieceRecord>(pieces);
}

void Assembler::place_tables(std::uint32_t cell) {
    for (InstructionRecord& instruction : program) {
        const auto op = static_cast<Op>(instruction.code & 255U);
        if (op == Op::Curve || op == Op::WideCurve || op == Op::Phase || op == Op::BirthPhase)
            instruction.operand += cell;
    }
}

void Assembler::emit(const Expr& expr, double scale, double bias) {
    const Op op = expr.op();
    if (op == Op::Constant) {
        instruct(op, 0, 1, bias + apply(Op::Multiply, scale, expr.value()));
    } else if (const auto derived = derived_.find(expr)) {
        instruct(expr.uses(Op::Parameter) ? Op::Parameter : Op::BirthParameter, first_derived_ + *derived, scale, bias);
    } else if (expr.needs_wide() && has_room_for_wide_) {
        emit_wide(expr);
        instruct(Op::Add, 0, scale, bias);
    } else if (op == Op::Multiply && expr.second().constant()) {
        emit(expr.first(), apply(Op::Multiply, scale, expr.second().value()), bias);
    } else if (op == Op::Add && expr.second().constant()) {
        emit(expr.first(), scale, bias + apply(Op::Multiply, scale, expr.second().value()));
    } else if (is_binary(op)) {
        const auto depth = has_room_for_wide_ ? &Expr::mixed_depth : &Expr::depth;
        const bool swapped = (expr.second().*depth)() > (expr.first().*depth)();
        emit(swapped ? expr.second() : expr.first());
        emit(swapped ? expr.first() : expr.second());
        instruct(op, flag_if(swapped, OperandFlag::Swapped), scale, bias);
    } else {
        if (!is_input(op)) emit(expr.first());
        instruct(op, operand_of(expr), scale, bias);
    }
}

void Assembler::emit_wide_constant(double value) {
    instruct(Op::Constant, 0, 1, widened(value).x);
    instruct(Op::Constant, 0, 1, widened(value).y);
}

void Assembler::emit_wide(const Expr& expr) {
    const Op op = expr.op();
    if (!expr.can_be_wide()) {
        emit(expr);
        instruct(Op::Constant);
    } else if (op == Op::Constant) {
        emit_wide_constant(expr.value());
    } else if (is_time(op)) {
        instruct(op == Op::BirthTime ? Op::WideBirthTime : Op::WideTime);
    } else if (is_binary(op)) {
        const bool swapped = expr.second().wide_depth() > expr.first().wide_depth();
        emit_wide(swapped ? expr.second() : expr.first());
        emit_wide(swapped ? expr.first() : expr.second());
        instruct(wide_form(op), flag_if(swapped, OperandFlag::Swapped));
    } else {
        emit_wide(expr.first());
        instruct(wide_form(op), op == Op::Curve ? add_wide_curve(expr.curve()) : expr.operand());
    }
}

std::uint32_t Assembler::operand_of(const Expr& expr) {
    switch (expr.op()) {
        case Op::Curve: return add_curve(expr.curve());
        case Op::Phase:
        case Op::BirthPhase: return tables.append_one(std::array<std::uint64_t, 2>{phase_step(expr.value()), 0});
        default: return expr.operand();
    }
}

}  // namespace brazier
