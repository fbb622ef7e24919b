#include "render/cpu/particles/look_table.h"

namespace brazier::cpu {

RecordShape shape_of(const Stream& stream) {
    if (has(stream.look, LookFlag::Segment)) return RecordShape::Segment;
    if (!has(stream.look, LookFlag::Triangle)) return RecordShape::Sprite;
    return has(stream.record, StreamFlag::PerCorner) ? RecordShape::Triangle : RecordShape::WholeMesh;
}

std::uint32_t vertices_of(const Stream& stream) {
    return shape_of(stream) == RecordShape::WholeMesh ? 3 * stream.record.pieces : 6;
}

Block LookTable::add(const LoadedStream& loaded, const CellBuffer& heap) {
    constexpr std::uint32_t kHeadCells = kCells<LookRecord> + kCells<TailRecord> + kCells<ShapeRecord>;
    const Stream& stream = *loaded.stream;
    const std::uint32_t triangles = has(stream.look, LookFlag::Triangle) ? stream.record.pieces : 0;
    const std::uint32_t corner_cells = 3 * triangles * kCells<CornerRecord>;
    Block block(cells_, kHeadCells + corner_cells);
    const Address corners = block.address() + kHeadCells;
    cells_.write(block.address(), stream.look);
    cells_.write(block.address() + kCells<LookRecord>, stream.tail);
    cells_.write(corners - kCells<ShapeRecord>, ShapeRecord{.shape = shape_of(stream),
                                                            .stream_flags = stream.record.flags,
                                                            .corners = corners,
                                                            .triangles = triangles});
    const Address mesh = loaded.block.address() + heap.read<StreamRecord>(loaded.block.address()).mesh;
    cells_.write_bytes(corners, std::as_bytes(heap.cells().subspan(mesh, corner_cells)));
    cells_.clear_changes();
    ++revision_;
    return block;
}

}  // namespace brazier::cpu
