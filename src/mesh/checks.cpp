#include "mesh/checks.h"

#include <algorithm>

#include "core/linear_algebra.h"
#include "core/text.h"

namespace brazier {
namespace {

constexpr float kLargest = 1e12F;
constexpr std::size_t kMaxCorners = 1U << 28U;
constexpr std::uint32_t kMaxJoints = 1024;

template <class Item>
auto numbers_of(const Item& item) {
    return to_glm(item);
}

vec3 numbers_of(const Model::Tangent& tangent) { return to_glm(tangent.direction); }

template <class Item>
void check_array(std::span<const Item> items, std::string_view name, std::size_t positions) {
    if (!items.empty() && items.size() != positions)
        fail(ErrorCode::BadArgument, "the mesh has ", positions, " positions, but ", items.size(), " ", name, "s");
    for (std::size_t number = 0; number < items.size(); ++number) {
        const auto item = numbers_of(items[number]);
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

void check_part_details(const Model::Part& part) {
    check_array<Model::Tangent>(part.tangents, "tangent", part.geometry.positions.size());
    check_array<Vec2>(part.second_uvs, "second UV", part.geometry.positions.size());
}

void check_skin(const MeshData& data, const MeshOptions& options) {
    const auto& [joints, weights] = std::pair(options.joints, options.weights);
    if (joints.empty() && weights.empty()) return;
    check_weights(joints, weights, data.positions.size());
    for (std::size_t number = 0; number < joints.size(); ++number) {
        if (weights[number] > 0 && joints[number] >= kMaxJoints)
            fail(ErrorCode::OverLimit, "joint ", number, " is ", joints[number], ", but a mesh can have at most ",
                 kMaxJoints);
    }
}

void check_weights(std::span<const std::uint32_t> joints, std::span<const float> weights, std::size_t positions) {
    const std::size_t wanted = 4 * positions;
    if (joints.size() != wanted || weights.size() != wanted)
        fail(ErrorCode::BadArgument, "the mesh needs ", wanted, " joints and weights, four for each position, but has ",
             joints.size(), " and ", weights.size());
    for (std::size_t number = 0; number < wanted; ++number) {
        if (!(weights[number] >= 0 && weights[number] <= kLargest))
            fail(ErrorCode::BadArgument, "weight ", number, " of the mesh is ", weights[number]);
        if (number % 4 == 3 && std::ranges::max(weights.subspan(number - 3, 4)) == 0)
            fail(ErrorCode::BadArgument, "position ", number / 4, " of the mesh has no weight");
    }
}

void check_vectors(std::span<const Vec3> items, std::string_view name, std::size_t positions) {
    check_array(items, name, positions);
}

void check_numbers(std::span<const float> numbers, std::string_view name) {
    for (std::size_t number = 0; number < numbers.size(); ++number) {
        if (!(std::abs(numbers[number]) <= kLargest))
            fail(ErrorCode::BadArgument, name, " ", number, " is ",
                 std::isfinite(numbers[number]) ? "too large" : "not finite");
    }
}

void check_joint_matrices(std::span<const float> matrices) {
    if (matrices.size() % 16 != 0)
        fail(ErrorCode::BadArgument, "the joints have ", matrices.size(), " numbers, which is not a multiple of 16");
    for (std::size_t number = 0; number < matrices.size(); ++number) {
        if (!(std::abs(matrices[number]) <= kLargest))
            fail(ErrorCode::BadArgument, "the matrix of joint ", number / 16, " is ",
                 std::isfinite(matrices[number]) ? "too large" : "not finite");
    }
}

}  // namespace brazier
