// The instructions that the GPU interprets for each particle, and the slots that they fill.
#pragma once

#include <cstdint>

namespace brazier {

enum class Op : std::uint32_t {
    // These push a value.
    Constant,
    Progress,  // Age over life.
    Age,
    Life,
    Index,
    Cycle,  // How far the emitter is through its duration, from 0 to 1.
    BirthCycle,
    U,  // Of a mesh's corner.
    V,
    Time,  // The play's seconds.
    BirthTime,
    Random,  // Operand: a salt.
    ShotRandom,
    PlayRandom,
    Parameter,  // Operand: four times the parameter's number, plus the channel. Derived values follow the last.
    BirthParameter,
    Phase,  // The fraction of (clock * frequency). Operand: the cell that holds turns per tick, times 2^64.
    BirthPhase,
    Count,  // Of a shot or a population. Each stream puts its own in its place before it is compiled.
    Clock,  // Grows without limit, so it must become a Phase before it can be compiled.

    // These replace the top value.
    Curve,  // Operand: the cell where it begins.
    Noise,  // Operand: a salt.
    Sine,   // Of turns, not radians.
    Floor,  // Operand: OperandFlags, as for Fract.
    Fract,
    Abs,
    Sqrt,
    Reciprocal,
    Exp,
    Log,

    // These join the top two, in either order.
    Add,
    Multiply,
    Min,
    Max,
    // And these in an order, which an OperandFlag gives.
    Step,  // An edge, and a value.
    Mod,
    Power,

    Survive,  // Ends the program unless the particle is alive. Life and Count are known by then.
    End,

    // These take and give wide numbers, and have no scale, bias or slot. A wide number is the sum of two entries of
    // the stack, of which the smaller is on top. So pushing a zero widens a value, and Add narrows it again.
    WideTime,
    WideBirthTime,
    WideCurve,  // Operand: the cell where its WidePieceRecords begin.
    WideNoise,
    WideFloor,
    WideFract,
    WideAbs,
    WideReciprocal,
    WideAdd,
    WideMultiply,
    WideMin,
    WideMax,
    WideMod,
};

enum class OperandFlag : std::uint32_t {
    Swapped = 1,  // The first of two values is on top.
    Exact = 2,    // It takes no slack.
};

/// A value that misses a whole number or an edge by at most 2 to the minus this, of its own size, has only been rounded
/// and counts as on it. That is the slack of Floor, Fract, Step and Mod.
inline constexpr std::uint32_t kSlackBits = 21;
inline constexpr std::uint32_t kWideSlackBits = 42;
/// No slack is more than 2 to the minus this.
inline constexpr std::uint32_t kMostSlackBits = 4;
/// Results stop at 2 to this power, so that none is infinite. To divide by less than its reciprocal is to divide by
/// zero.
inline constexpr std::uint32_t kHugeBits = 120;

/// Every instruction ends by scaling and biasing its result, so a range is a single one.
struct alignas(16) InstructionRecord {
    std::uint32_t code = 0;  // The Op, plus 256 times one more than the slot that receives the result.
    std::uint32_t operand = 0;
    float scale = 1;
    float bias = 0;
};

/// The parts of a program that follow Survive.
enum class Part : std::uint32_t { Birth = 1, Step = 2, Drawing = 4 };

/// Values that the stack can hold. Deeper operands are computed first, so it takes 512 leaves to need more.
inline constexpr std::uint32_t kStackDepth = 9;

/// What an emitter's fields come to. A vector begins at a multiple of four. Angles are in turns.
enum class Slot : std::uint32_t {
    Life = 0,
    Count = 1,
    Speed = 2,
    Drag = 3,
    Extent = 4,  // A box's size, a radius and a tube's radius, or the place on a path.
    Thickness = 7,
    Along = 8,  // Where round the shape.
    Angle = 9,
    Scatter = 10,
    Outward = 11,
    Velocity = 12,
    Pace = 15,  // Scales the speed curve.
    Gravity = 16,
    Orbit = 19,
    CurvedGravity = 20,  // Scales the gravity curves.
    Rotation = 23,
    Force = 24,
    Frame = 27,
    CurvedForce = 28,
    Stretch = 31,
    Offset = 32,
    Brightness = 35,
    Size = 36,
    Cruise = 39,
    Color = 40,
    Opacity = 43,
    Core = 44,
    Pan = 47,  // From 0 to 1 through kPanSeconds.
    Outer = 48,
    LightRange = 51,
    Scroll = 52,
    Dissolve = 54,
    Distortion = 55,
    ShapeGrowth = 56,  // The shape's scale less 1, along the axes where it varies.
    LightIntensity = 59,
    Turns = 60,  // An axis and an angle for each.
    // Only a step reads the rest. In one, Gravity, Force, Pace and Orbit are values of the moment, not scales of
    // tables.
    SpeedLimit = 76,
    Damping = 77,
    Wind = 78,
    Bounce = 80,
    Friction = 81,
    Radius = 82,
    Affectors = 84,  // For each: a position and an amount, then a direction and one more.
};

inline constexpr std::uint32_t kDrawingCells = 19;
inline constexpr std::uint32_t kSlotCells = 37;

}  // namespace brazier
