// The decoders of compressed meshes. Natively they are libraries, and in a browser they are the page's.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/gltf/component_type.h"

namespace brazier::gltf {

enum class Compression : std::uint8_t { Meshopt, Draco };

bool has_decoder(Compression compression);
/// For a message.
std::string_view how_to_get_a_decoder();

struct MeshoptStream {
    enum class Mode : std::uint8_t { Attributes, Triangles, Indices };
    enum class Filter : std::uint8_t { None, Octahedral, Quaternion, Exponential, Color };

    std::string_view bytes;
    std::size_t count = 0, stride = 0;
    Mode mode = Mode::Attributes;
    Filter filter = Filter::None;
};

/// Writes `count` × `stride` bytes. Those two must suit the mode and the filter. False if it is damaged.
bool decode_meshopt(const MeshoptStream& stream, char* decoded);

struct DracoAttribute {
    std::uint32_t id = 0;
    ComponentType type = ComponentType::Float;
};

struct DracoMesh {
    std::vector<double> indices;                  ///< Three for each triangle.
    std::vector<std::vector<double>> attributes;  ///< Those wanted, as their types would store them.
};

/// Of a mesh that has been measured. Absent if it is damaged, or lacks an attribute. It may throw BadFile with the
/// cause alone.
std::optional<DracoMesh> decode_draco(std::string_view bytes, std::span<const DracoAttribute> wanted);

}  // namespace brazier::gltf
