#pragma once

#include "render/cpu/particles/record_writer.h"

namespace brazier::cpu {

/// Makes two of each of a cursor's meshes from `first` on: the triangles that face away, and the rest. They are sorted
/// at the mesh's far and near walls, so that what is inside a blast's sphere is drawn between them.
void part_mesh_sides(const Subject& subject, std::size_t first, RecordCursor& cursor);

}  // namespace brazier::cpu
