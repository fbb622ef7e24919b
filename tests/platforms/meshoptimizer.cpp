// Stands in for meshoptimizer in a cross-build. It welds vertices, but does not reorder, simplify or decode.
#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <string_view>

namespace {

std::string_view bytes_at(const void* first, std::size_t number, std::size_t stride, std::size_t size) {
    return {static_cast<const char*>(first) + (number * stride), size};
}

}  // namespace

std::size_t meshopt_generateVertexRemap(unsigned* places, const unsigned* indices, std::size_t index_count,
                                        const void* vertices, std::size_t count, std::size_t size) {
    std::map<std::string_view, unsigned> distinct;
    std::fill_n(places, count, ~0U);
    for (std::size_t at = 0; at < index_count; ++at)
        places[indices[at]] =
            distinct.emplace(bytes_at(vertices, indices[at], size, size), distinct.size()).first->second;
    return distinct.size();
}

void meshopt_generatePositionRemap(unsigned* twins, const float* positions, std::size_t count, std::size_t stride) {
    std::map<std::string_view, unsigned> firsts;
    for (unsigned number = 0; number < count; ++number)
        twins[number] = firsts.emplace(bytes_at(positions, number, stride, 3 * sizeof(float)), number).first->second;
}

void meshopt_remapVertexBuffer(void* to, const void* from, std::size_t count, std::size_t size,
                               const unsigned* places) {
    for (std::size_t number = 0; number < count; ++number) {
        if (places[number] != ~0U)
            bytes_at(from, number, size, size).copy(static_cast<char*>(to) + (places[number] * size), size);
    }
}

void meshopt_remapIndexBuffer(unsigned* to, const unsigned* from, std::size_t count, const unsigned* places) {
    std::transform(from, from + count, to, [places](unsigned index) { return places[index]; });
}

void meshopt_optimizeVertexCache(unsigned* to, const unsigned* from, std::size_t count, std::size_t /*vertices*/) {
    if (to != from) std::copy_n(from, count, to);
}

float meshopt_simplifyScale(const float* /*positions*/, std::size_t /*count*/, std::size_t /*stride*/) { return 1; }

std::size_t meshopt_simplifyWithAttributes(unsigned* to, const unsigned* from, std::size_t count, const float*,
                                           std::size_t, std::size_t, const float*, std::size_t, const float*,
                                           std::size_t, const unsigned char*, std::size_t, float, unsigned, float*) {
    std::copy_n(from, count, to);
    return count;
}

int meshopt_decodeVertexBuffer(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) { return -1; }
int meshopt_decodeIndexBuffer(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) { return -1; }
int meshopt_decodeIndexSequence(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) { return -1; }
void meshopt_decodeFilterOct(void*, std::size_t, std::size_t) {}
void meshopt_decodeFilterQuat(void*, std::size_t, std::size_t) {}
void meshopt_decodeFilterExp(void*, std::size_t, std::size_t) {}
void meshopt_decodeFilterColor(void*, std::size_t, std::size_t) {}
