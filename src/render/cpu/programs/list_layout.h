// What a draw list's records and its table of looks hold. The list's shaders share it.
#pragma once

#include "effect/records.h"
#include "runtime/memory/cell.h"

namespace brazier {

/// The words of a DrawRecord, by its shape. Places are floats in view space. Pairs have the first in the low half.
///
/// | Word | Sprite, Mesh                    | Segment              | Triangle                          |
/// |------|---------------------------------|----------------------|-----------------------------------|
/// | 0-2  | Centre                          | Start                | First corner                      |
/// | 3    | Scale of the axes               | End, to word 5       | Scale of the edges                |
/// | 4-6  | Right and up: six snorm16       | 6: along, 2 unorm16  | Edges to the other two: 6 snorm16 |
/// | 7    | Look << 9, and mip level × 32   | Look << 9, and the exponent of the colours' scale        |
/// | 8    | Frame × 256 << 12, and scroll × 4096                                                       |
/// | 9-10 | Halves: r, g, b, √opacity       | Colour of each end   | Colour of the first two corners   |
/// | 11   | The image's shift, as two unorm16                                                          |
/// | 12   | Halves: dissolve, and distortion less fade                                                 |
/// | 13   | Halves: core r, g               | Z of each across     | Colour of the third corner        |
/// | 14   | Core b, outer r                 | Across at the start  | Normals of the first two corners  |
/// | 15   | Outer g, b                      | Across at the end    | Third normal, triangle's number   |
///
/// So words 7 to 15 of a sprite are those that `unpack_paint` reads. A mesh has its third axis in words 13 and 14, as
/// three snorm16, and no mip level. Its word 15 is zero, or the Sides that this record has in place of its look's.
/// The colour of an end or a corner is four unorm8: the roots of r, g and b over their scale, and of opacity. The
/// scale is 2 to the power (exponent − 256) / 8. An across is half the ribbon's width, as halves: X and Y, and Z apart.
/// A normal is two octahedral snorm8. A look is the address of a LookRecord in the table.
enum class RecordShape : std::uint32_t { Sprite, Segment, Triangle, WholeMesh };

/// In word 10 of a sprite or a mesh, the sign of the root. Its colours are then sRGB, for the vertex shader to make
/// linear, since a GPU does that for nothing.
inline constexpr std::uint32_t kSrgbBit = 2147483648;

inline constexpr std::uint32_t kOctagonVertices = 18;

/// In the table, a look is a LookRecord, a TailRecord and one of these.
struct alignas(16) ShapeRecord {
    RecordShape shape = RecordShape::Sprite;
    std::uint32_t stream_flags = 0;
    std::uint32_t corners = 0;  // The address of a mesh's CornerRecords.
    std::uint32_t triangles = 0;
};

}  // namespace brazier
