#include "mesh/checks.h"

#include "core/linear_algebra.h"
#include "core/text.h"

namespace brazier {
namespace {

constexpr float kLargest = 1e12F;
constexpr std::size_t kMaxCorners = 1U << 28U;

template <class Item>
void check_array(std::span<const Item> items, std::string_view name, std::size_t positions) {
    if (!items.empty() && items.size() != positions)
        fail(ErrorCode::BadArgument, "the mesh has ", positions, " positions, but ", items.size(), " ", name, "s");
    for (std::size_t number = 0; number < items.size(); ++number) {
        const auto item = to_glm(items[number]);
        for (int part = 0; part < item.length(); ++part) {
            if (!(std::abs(item[part]) <= kLargest))
                fail(ErrorCode::BadArgument, name, " ", number, " of the mesh is ",
                     std::isfinite(item[part]) ? "too large" : "not finite");
        }
    }
}

}  // namespace

void check_mesh(const MeshData& data) {
    const std::size_t positions = data.positions.size();
    const std::size_t corners = data.indices.empty() ? positions : data.indices.size();
    if (corners == 0) fail(ErrorCode::BadArgument, "the mesh has no triangles");
    if (corners % 3 != 0)
        fail(ErrorCode::BadArgument, "the mesh has ", corners, " corners, which is not a multiple of 3");
    if (std::max(corners, positions) > kMaxCorners)
        fail(ErrorCode::OverLimit, "the mesh has more than ", kMaxCorners, " corners");
    for (std::size_t number = 0; number < data.indices.size(); ++number) {
        if (data.indices[number] >= positions)
            fail(ErrorCode::BadArgument, "index ", number, " is ", data.indices[number], ", but the mesh has ",
                 positions, " positions");
    }
    check_array(data.positions, "position", positions);
    check_array(data.normals, "normal", positions);
    check_array(data.uvs, "UV", positions);
    check_array(data.colors, "colour", positions);
}

}  // namespace brazier
