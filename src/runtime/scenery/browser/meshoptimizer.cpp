// The part of meshoptimizer that scenery uses. Its npm package has the simplifier, which the page provides, but cannot
// merge vertices or order triangles without moving both.
#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include <unordered_map>

#include "core/browser_import.h"

// Strides are in bytes.
BRAZIER_IMPORT("meshes", "scale") float scale_of(const float* positions, size_t vertices, size_t stride);
BRAZIER_IMPORT("meshes", "simplify")
size_t simplify(unsigned* result, const unsigned* indices, size_t corners, const float* positions, size_t vertices,
                size_t stride, const float* vertex_attributes, size_t vertex_attributes_stride,
                const float* attribute_weights, size_t attribute_count, const unsigned char* locks,
                size_t wanted_corners, float largest_error, bool permissive, float* error);

size_t meshopt_generateVertexRemap(unsigned* destination, const unsigned* indices, size_t index_count,
                                   const void* vertices, size_t vertex_count, size_t vertex_size) {
    std::unordered_map<std::string_view, unsigned> distinct;
    std::fill_n(destination, vertex_count, ~0U);
    for (size_t corner = 0; corner < index_count; ++corner) {
        const unsigned index = indices[corner];
        if (destination[index] != ~0U) continue;
        const std::string_view bytes(static_cast<const char*>(vertices) + (index * vertex_size), vertex_size);
        destination[index] = distinct.try_emplace(bytes, distinct.size()).first->second;
    }
    return distinct.size();
}

void meshopt_remapVertexBuffer(void* destination, const void* vertices, size_t vertex_count, size_t vertex_size,
                               const unsigned* remap) {
    for (size_t index = 0; index < vertex_count; ++index) {
        if (remap[index] == ~0U) continue;
        std::memcpy(static_cast<char*>(destination) + (remap[index] * vertex_size),
                    static_cast<const char*>(vertices) + (index * vertex_size), vertex_size);
    }
}

void meshopt_remapIndexBuffer(unsigned* destination, const unsigned* indices, size_t index_count,
                              const unsigned* remap) {
    std::transform(indices, indices + index_count, destination, [remap](unsigned index) { return remap[index]; });
}

/// Triangles stay in the order in which they came.
void meshopt_optimizeVertexCache(unsigned* destination, const unsigned* indices, size_t index_count,
                                 size_t /*vertex_count*/) {
    std::memmove(destination, indices, index_count * sizeof(unsigned));
}

void meshopt_generatePositionRemap(unsigned* destination, const float* vertex_positions, size_t vertex_count,
                                   size_t vertex_positions_stride) {
    std::unordered_map<std::string_view, unsigned> first;
    for (unsigned index = 0; index < vertex_count; ++index) {
        const char* position = reinterpret_cast<const char*>(vertex_positions) + (index * vertex_positions_stride);
        destination[index] = first.try_emplace({position, 3 * sizeof(float)}, index).first->second;
    }
}

float meshopt_simplifyScale(const float* vertex_positions, size_t vertex_count, size_t vertex_positions_stride) {
    return scale_of(vertex_positions, vertex_count, vertex_positions_stride);
}

size_t meshopt_simplifyWithAttributes(unsigned* destination, const unsigned* indices, size_t index_count,
                                      const float* vertex_positions, size_t vertex_count,
                                      size_t vertex_positions_stride, const float* vertex_attributes,
                                      size_t vertex_attributes_stride, const float* attribute_weights,
                                      size_t attribute_count, const unsigned char* vertex_lock,
                                      size_t target_index_count, float target_error, unsigned options,
                                      float* result_error) {
    return simplify(destination, indices, index_count, vertex_positions, vertex_count, vertex_positions_stride,
                    vertex_attributes, vertex_attributes_stride, attribute_weights, attribute_count, vertex_lock,
                    target_index_count, target_error, (options & meshopt_SimplifyPermissive) != 0, result_error);
}
