// The loops that do the CPU back end's arithmetic. Each applies one operation to a batch of particles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "brazier/draw_list.hpp"

namespace brazier::cpu {

/// One value of one particle: a float's bits, an integer, or a mask of all ones or all zeros.
using Word = std::uint32_t;

/// One word of a struct.
inline Word word_at(const void* values, std::size_t number) {
    Word value = 0;
    std::memcpy(&value, static_cast<const char*>(values) + (number * sizeof(Word)), sizeof(Word));
    return value;
}

/// The most particles in a batch. Its rows should fit the first-level cache.
inline constexpr std::size_t kBatchLanes = 256;
/// The words in the widest vector. A kernel may read and write so many past a batch's last particle.
inline constexpr std::size_t kVectorLanes = 16;

/// Where a value is, for each particle of a batch.
struct Register {
    static constexpr std::size_t kVarying = ~std::size_t{0};

    Word* words = nullptr;
    std::size_t lanes = 0;  ///< kVarying, or zero if all share one value, which is then repeated kVectorLanes times.

    [[nodiscard]] Word operator[](std::size_t lane) const { return words[lane & lanes]; }
};

enum class Code : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    MultiplyAdd,       // a × b + c
    MultiplySubtract,  // c − a × b
    Min,
    Max,
    Clamp,
    Sqrt,  // Of zero, if it is negative.
    Floor,
    Round,
    Less,
    LessOrEqual,
    Equal,
    Select,  // A mask, the value where it is set, and the other.
    And,
    Or,
    Xor,
    IntegerSubtract,
    ShiftLeft,  // By `number`.
    ShiftRight,
    ToFloat,  // Of a signed integer.
    ToInteger,
    Difference,  // As a float, of two 64-bit integers that are each a low word and a high one.
    Derive,      // As in core/hash.h.
    Random,      // `number` is the counter.
    CosSin,      // Of turns. It has two results.
    Exp2,
    Log2,
    RoughLog2,  // To four digits.
    ToLinear,
    ToDisplay,
    Rotate,   // A quaternion and a vector.
    Piece,    // From a number, its piece of a curve and its share of that. The table has starts, and inverse widths.
    Cubic,    // From those two, the curve's value. The table has each coefficient, and `number` counts them.
    Coast,    // From a drag and a time: decay, coast and push, as `advance` in motion.wgsl has them.
    Respond,  // From drag, life, age and a velocity: travel and velocity. The table has pulls, and paces.
    Curl,     // As `curl_noise` in fields.wgsl.
    PackHalves,
    PackLight,   // As PackHalves, and quicker. What is below zero becomes zero, and the least halves are rough.
    PackSnorms,  // Two numbers, and what to multiply them by to make them 16-bit integers.
    // These read the view.
    ToView,  // A vector, which is a point if `number` is 1.
    InView,  // A sphere in view space. `number` counts the planes to test.
    // These have no kernel here.
    Input,
    Result,  // One of an operation's several.
    Scalar,  // It brings its own.
};

/// Rows of one length, which is a power of two and at least 2 × kVectorLanes. Only the first `entries` of each count.
struct Table {
    const float* values = nullptr;
    std::uint32_t entries = 0, stride = 0;
};

struct ViewMatrices {
    std::array<std::array<float, 4>, 3> to_view{};  ///< Rows.
    /// In view space, of unit length, facing in: two with no Y, two with no X, and then two with neither.
    std::array<std::array<float, 4>, 6> planes{};
};

struct Call;
using Kernel = void (*)(const Call& call);

/// What a kernel takes besides particles' values.
struct Constants {
    std::uint32_t number = 0;
    Table table;
    const void* object = nullptr;  ///< For a Scalar.
};

struct Call {
    const Register* registers = nullptr;
    const std::uint16_t* operands = nullptr;  ///< Its inputs, and then its results.
    const Constants* constants = nullptr;
    const ViewMatrices* view = nullptr;
    const void* context = nullptr;  ///< For a Scalar.
    std::size_t count = 0;

    [[nodiscard]] const Register& operator[](std::size_t operand) const { return registers[operands[operand]]; }
};

/// Moves one column of a run of particles, or one value for them all, to a row of a batch.
struct Transfer {
    std::uint32_t source = 0;
    Word* row = nullptr;
};

/// A program's results for `Kernels::emit`: the words of a DrawRecord, and then these.
enum RecordResult : std::uint8_t { kKept = 16, kSortKey, kCoverage, kRecordResults };

struct Emitted {
    std::size_t records = 0;
    float coverage = 0;
};

/// A sort key, and the number of its record.
struct SortEntry {
    Word key, record;
};

/// Spheres in columns, each padded to whole vectors.
struct Spheres {
    const float *x, *y, *z, *radius;
    const float* pixels;       ///< It reaches so many pixels farther.
    const float* depth_slack;  ///< It reaches so much farther past the near and far planes.
    std::size_t count;
};

/// The kernels for one instruction set.
struct Kernels {
    std::array<Kernel, static_cast<std::size_t>(Code::Input)> by_code;

    /// Copies `count` words of each source column to a row, from lane `at` on.
    void (*gather)(const Word* columns, std::size_t stride, std::span<const Transfer> transfers, std::size_t at,
                   std::size_t count);
    /// The same, for one value of each.
    void (*spread)(const void* values, std::span<const Transfer> transfers, std::size_t at, std::size_t count);
    /// Copies back exactly `count` words.
    void (*scatter)(const Register& from, std::size_t at, Word* to, std::size_t count);
    /// Writes the records of the particles that are kept, and their keys unless that is null. Records are aligned to
    /// cache lines. If it `bypasses_cache`, `finish_stores` must follow before another thread reads them.
    Emitted (*emit)(const Register* results, std::size_t count, DrawRecord* records, Word* keys, bool bypasses_cache);
    /// Copies records in the order of the entries, likewise.
    void (*arrange)(const DrawRecord* from, std::span<const SortEntry> entries, DrawRecord* to, bool bypasses_cache);
    void (*finish_stores)();
    /// Lists the lanes at which `times` is not after `now`, as times that wrap compare.
    std::size_t (*find_due)(const Word* times, std::size_t count, Word now, Word* found);
    /// The least of them, counted from `now`. There must be some.
    std::int32_t (*soonest)(const Word* times, std::size_t count, Word now);
    /// Lists likewise the spheres that reach inside six planes. `pixel` is a plane that gives a pixel's width.
    std::size_t (*find_in_view)(const Spheres& spheres, std::span<const std::array<float, 4>, 6> planes,
                                const std::array<float, 4>& pixel, Word* found);

    [[nodiscard]] Kernel operator[](Code code) const { return by_code[static_cast<std::size_t>(code)]; }
};

/// For the best instruction set that this processor has.
const Kernels& best_kernels();

}  // namespace brazier::cpu
