// From expressions to a stack program and its tables.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "effect/derived_values.h"

namespace brazier {

/// Lays records end to end, in cells.
class CellWriter {
public:
    static constexpr std::size_t kBytes = 16;

    /// Returns the cell at which they begin.
    template <class Record>
    std::uint32_t append(std::span<const Record> records) {
        const auto cell = static_cast<std::uint32_t>(bytes.size() / kBytes);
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
    /// Among a play's parameters, the derived values begin at the float `first_derived`.
    Assembler(const DerivedValues& derived, std::uint32_t first_derived)
        : derived_(derived), first_derived_(first_derived) {}

    /// Adds the instructions that compute `expr` into a slot.
    void store(const Expr& expr, std::size_t slot);
    void instruct(Op op, std::uint32_t operand = 0, double scale = 1, double bias = 0);
    /// Returns its cell among the tables.
    std::uint32_t add_curve(const Curve& curve);
    /// Makes the operands that name tables count from the start of the stream.
    void place_tables(std::uint32_t cell);

    std::vector<InstructionRecord> program;
    CellWriter tables;

private:
    void emit(const Expr& expr, double scale = 1, double bias = 0);
    void emit_wide(const Expr& expr);
    void emit_wide_constant(double value);
    std::uint32_t add_wide_curve(const Curve& curve);
    std::uint32_t operand_of(const Expr& expr);

    const DerivedValues& derived_;
    std::uint32_t first_derived_;
    bool has_room_for_wide_ = true;  ///< On the stack, for the slot at hand.
    std::map<const Curve*, std::uint32_t> curves_, wide_curves_;
};

}  // namespace brazier
