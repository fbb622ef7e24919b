#include "render/cpu/particles/look_table.h"

namespace brazier::cpu {
namespace {

/// A LayeringRecord and all that follows it.
std::span<const Cell> layering_at(const CellBuffer& heap, Address address, bool is_there) {
    if (!is_there) return {};
    const auto record = heap.read<LayeringRecord>(address);
    return heap.cells().subspan(address, kCells<LayeringRecord> + (record.layers * kCells<PlacedLayer>)+(
                                                                      record.stops * kCells<RampStopRecord>));
}

}  // namespace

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
    const Address own_look = loaded.block.address() + kCells<StreamRecord>;
    auto look = heap.read<LookRecord>(own_look);
    const std::span layering = layering_at(heap, own_look + look.layering, has(look, LookFlag::Layered));
    Block block(cells_, kHeadCells + corner_cells + static_cast<std::uint32_t>(layering.size()));
    const Address corners = block.address() + kHeadCells;
    look.layering = kHeadCells + corner_cells;
    cells_.write(block.address(), look);
    cells_.write_bytes(corners + corner_cells, std::as_bytes(layering));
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
