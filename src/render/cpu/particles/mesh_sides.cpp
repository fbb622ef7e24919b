#include "render/cpu/particles/mesh_sides.h"

#include "render/cpu/particles/sort_key.h"

namespace brazier::cpu {
namespace {

/// The mean depth of a ball's near half, seen from afar, over its radius.
constexpr float kMeanWall = 2.0F / 3;

/// How far in depth a metre of the mesh's own space reaches, at most.
float depth_scale(const DrawRecord& record) {
    const auto low = [](Word word) { return static_cast<float>(static_cast<std::int16_t>(word)) / 32767; };
    const auto& words = record.words;
    return glm::length(vec3(low(words[5]), low(words[6] >> 16U), low(words[14]))) * std::bit_cast<float>(words[3]);
}

}  // namespace

void part_mesh_sides(const Subject& subject, std::size_t first, RecordCursor& cursor) {
    const std::size_t count = cursor.next - first;
    // From the last, so that none is overwritten before it is read.
    for (std::size_t number = count; number-- > 0;) {
        const std::size_t from = first + number;
        const std::size_t back = first + (2 * number);
        DrawRecord record = cursor.records[from];
        record.words[15] = static_cast<Word>(Sides::Front);
        cursor.records[back + 1] = record;
        record.words[15] = static_cast<Word>(Sides::Back);
        cursor.records[back] = record;
        if (cursor.levels != nullptr) cursor.levels[back] = cursor.levels[back + 1] = cursor.levels[from];
        if (cursor.keys == nullptr) continue;

        const Word key = cursor.keys[from];
        const float wall = kMeanWall * subject.mesh_hollow * depth_scale(record);
        cursor.keys[back] = std::min(with_distance(key, distance_of(key) + wall), key);
        cursor.keys[back + 1] = std::max(with_distance(key, distance_of(key) - wall), key);
    }
    cursor.next += count;
}

}  // namespace brazier::cpu
