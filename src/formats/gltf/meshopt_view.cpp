#include "formats/gltf/meshopt_view.h"

#include "formats/gltf/decoders.h"
#include "formats/gltf/file.h"

namespace brazier::gltf {
namespace {

/// The decoder takes these on trust.
void check_stream(const Node& extension, const MeshoptStream& stream) {
    using Mode = MeshoptStream::Mode;
    using Filter = MeshoptStream::Filter;
    const auto& [bytes, count, stride, mode, filter] = stream;
    if (mode == Mode::Triangles && count % 3 != 0) extension["count"].refuse("triangles need a multiple of 3");
    const auto require_stride = [&](bool holds, std::string_view rule) {
        if (!holds) extension["byteStride"].refuse("with this mode and filter, it must be ", rule);
    };
    if (mode != Mode::Attributes) {
        if (filter != Filter::None) extension["filter"].refuse("indices cannot have one");
        require_stride(stride == 2 || stride == 4, "2 or 4");
    } else if (filter == Filter::Octahedral || filter == Filter::Color) {
        require_stride(stride == 4 || stride == 8, "4 or 8");
    } else if (filter == Filter::Quaternion) {
        require_stride(stride == 8, "8");
    } else {
        require_stride(stride % 4 == 0, "a multiple of 4");
    }
}

}  // namespace

std::string decode_meshopt_view(const Node& extension, std::string_view bytes) {
    constexpr auto kModes = std::to_array<std::string_view>({"ATTRIBUTES", "TRIANGLES", "INDICES"});
    constexpr auto kFilters =
        std::to_array<std::string_view>({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"});
    const Node filter = extension["filter"];
    const MeshoptStream stream{.bytes = bytes,
                               .count = static_cast<std::size_t>(extension["count"].integer(1, kMaxBytes)),
                               .stride = static_cast<std::size_t>(extension["byteStride"].integer(1, 256)),
                               .mode = static_cast<MeshoptStream::Mode>(extension["mode"].choice(kModes)),
                               .filter = static_cast<MeshoptStream::Filter>(filter ? filter.choice(kFilters) : 0)};
    check_stream(extension, stream);
    extension.spend(LoadBudget::Of::Bytes, static_cast<double>(stream.count) * static_cast<double>(stream.stride));
    std::string decoded(stream.count * stream.stride, '\0');
    if (!decode_meshopt(stream, decoded.data())) extension.refuse("the compressed data is damaged");
    return decoded;
}

}  // namespace brazier::gltf
