#include "effect/assemble.h"

#include <map>

#include "effect/surface.h"

namespace brazier {
namespace {

constexpr std::size_t kCellBytes = 16;

/// When a slot's value is needed, which is the order of a program's parts.
enum class Need : std::uint8_t { Always, Birth, Step, Drawing };

Need need_of(Slot slot) {
    if (slot <= Slot::Count) return Need::Always;
    if (slot == Slot::Rotation || slot == Slot::Frame || slot == Slot::Stretch) return Need::Drawing;
    if (slot == Slot::Drag || slot == Slot::Cruise || slot >= Slot::SpeedLimit) return Need::Step;
    if (slot < Slot::Pace) return Need::Birth;
    return slot < Slot::Offset ? Need::Step : Need::Drawing;
}

class Block {
public:
    /// Returns the cell at which they begin.
    template <class Record>
    std::uint32_t append(std::span<const Record> records) {
        const auto cell = static_cast<std::uint32_t>(bytes.size() / kCellBytes);
        const auto added = std::as_bytes(records);
        bytes.insert(bytes.end(), added.begin(), added.end());
        return cell;
    }

    template <class Record>
    std::uint32_t append_one(const Record& record) {
        return append(std::span(&record, 1));
    }

    std::vector<std::byte> bytes;
};

class Assembler {
public:
    void store(const Expr& expr, std::size_t slot) {
        emit(expr);
        program.back().code += static_cast<std::uint32_t>(slot + 1) << 8U;
    }

    void instruct(Op op, std::uint32_t operand = 0) {
        program.push_back({.code = static_cast<std::uint32_t>(op), .operand = operand});
    }

    /// Returns its cell among the tables.
    std::uint32_t add_curve(const Curve& curve) {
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

    /// Makes the operands that name tables count from the start of the stream.
    void place_tables(std::uint32_t cell) {
        for (InstructionRecord& instruction : program) {
            const auto op = static_cast<Op>(instruction.code & 255U);
            if (op == Op::Curve || op == Op::Phase || op == Op::BirthPhase) instruction.operand += cell;
        }
    }

    std::vector<InstructionRecord> program;
    Block tables;

private:
    void emit(const Expr& expr, double scale = 1, double bias = 0) {
        const Op op = expr.op();
        if (op == Op::Multiply && expr.second().constant()) {
            emit(expr.first(), scale * expr.second().value(), bias);
        } else if (op == Op::Add && expr.second().constant()) {
            emit(expr.first(), scale, bias + (scale * expr.second().value()));
        } else {
            if (is_binary(op)) {
                const bool second_is_deeper = expr.second().depth() > expr.first().depth();
                emit(second_is_deeper ? expr.second() : expr.first());
                emit(second_is_deeper ? expr.first() : expr.second());
            } else if (!is_input(op)) {
                emit(expr.first());
            }
            instruct(op, operand_of(expr));
            program.back().scale = static_cast<float>(scale);
            program.back().bias = static_cast<float>(bias + (op == Op::Constant ? scale * expr.value() : 0));
        }
    }

    std::uint32_t operand_of(const Expr& expr) {
        switch (expr.op()) {
            case Op::Constant: return 0;
            case Op::Curve: return add_curve(expr.curve());
            case Op::Phase:
            case Op::BirthPhase: return tables.append_one(std::array<std::uint64_t, 2>{phase_step(expr.value()), 0});
            default: return expr.operand();
        }
    }

    std::map<const Curve*, std::uint32_t> curves_;
};

}  // namespace

std::vector<std::byte> assemble(const CompiledEffect& effect, const Stream& stream) {
    Assembler assembler;
    StreamRecord record = stream.record;
    const auto& slots = stream.slots.all();
    std::vector<float> constants(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        constants[slot] = static_cast<float>(slots[slot].constant().value_or(0));
        if (!slots[slot].is(0)) record.constant_cells = static_cast<std::uint32_t>((slot / 4) + 1);
    }
    constants.resize(std::size_t{4} * record.constant_cells);
    const auto store = [&](Need need) {
        const std::size_t before = assembler.program.size();
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            // A population's lives come from its schedule.
            const bool scheduled = static_cast<Slot>(slot) == Slot::Life && record.births == Births::Population;
            if (need_of(static_cast<Slot>(slot)) == need && !slots[slot].constant() && !scheduled)
                assembler.store(slots[slot], slot);
        }
        return static_cast<std::uint32_t>(assembler.program.size() - before);
    };
    store(Need::Always);
    assembler.instruct(Op::Survive);
    record.birth_instructions = store(Need::Birth);
    record.step_instructions = store(Need::Step);
    store(Need::Drawing);
    assembler.instruct(Op::End);

    const auto tables = static_cast<std::uint32_t>(((sizeof(StreamRecord) + sizeof(LookRecord)) / kCellBytes) +
                                                   record.constant_cells + assembler.program.size());
    assembler.place_tables(tables);
    if (has(record, StreamFlag::Simulated)) {
        record.simulation = tables + assembler.tables.append_one(stream.simulation);
        assembler.tables.append<AffectorRecord>(stream.affectors);
    }
    if (has(stream.look, LookFlag::Triangle))
        record.mesh = tables + assembler.tables.append<CornerRecord>(effect.model.emitters[stream.emitter].mesh);
    if (!stream.motion.empty()) record.motion = tables + assembler.tables.append<MotionRecord>(stream.motion);
    if (stream.warp) {
        record.warp = tables + assembler.add_curve(stream.warp->forward);
        record.unwarp = tables + assembler.add_curve(stream.warp->inverse);
    }
    if (const auto& triangles = effect.model.emitters[stream.emitter].shape.triangles; !triangles.empty()) {
        record.surface = tables + assembler.tables.append<std::byte>(assemble(triangles));
    }

    Block block;
    block.append_one(record);
    block.append_one(stream.look);
    block.append<float>(constants);
    block.append<InstructionRecord>(assembler.program);
    block.append<std::byte>(assembler.tables.bytes);
    return std::move(block.bytes);
}

std::vector<std::byte> assemble(std::span<const TriangleRecord> triangles) {
    Block block;
    block.append_one(
        SurfaceRecord{.triangles = static_cast<std::uint32_t>(triangles.size()), .radius = surface_radius(triangles)});
    block.append(triangles);
    return std::move(block.bytes);
}

}  // namespace brazier
