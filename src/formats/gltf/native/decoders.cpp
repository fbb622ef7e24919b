#include "formats/gltf/decoders.h"

#include <meshoptimizer.h>

#if BRAZIER_DRACO
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#endif

#include "core/text.h"

namespace brazier::gltf {

bool has_decoder(Compression compression) { return BRAZIER_DRACO != 0 || compression != Compression::Draco; }

std::string_view how_to_get_a_decoder() { return "build Brazier with BRAZIER_DRACO"; }

bool decode_meshopt(const MeshoptStream& stream, char* decoded) {
    using Mode = MeshoptStream::Mode;
    using Filter = MeshoptStream::Filter;
    const auto& [bytes, count, stride, mode, filter] = stream;
    const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
    if (mode == Mode::Triangles) return meshopt_decodeIndexBuffer(decoded, count, stride, source, bytes.size()) == 0;
    if (mode == Mode::Indices) return meshopt_decodeIndexSequence(decoded, count, stride, source, bytes.size()) == 0;
    if (meshopt_decodeVertexBuffer(decoded, count, stride, source, bytes.size()) != 0) return false;
    switch (filter) {
        case Filter::None: break;
        case Filter::Octahedral: meshopt_decodeFilterOct(decoded, count, stride); break;
        case Filter::Quaternion: meshopt_decodeFilterQuat(decoded, count, stride); break;
        case Filter::Exponential: meshopt_decodeFilterExp(decoded, count, stride); break;
        case Filter::Color: meshopt_decodeFilterColor(decoded, count, stride); break;
    }
    return true;
}

#if BRAZIER_DRACO

namespace {

/// As many as a load has the steps to read.
constexpr std::uint64_t kMaxDracoNumbers = 1U << 26U;

/// Draco makes room for whatever attributes a mesh declares, before it finds whether they are there.
template <class Decoder>
class BoundedDecoder final : public Decoder {
public:
    bool decode(std::string_view bytes, draco::Mesh& mesh) {
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        const bool is_whole = this->Decode(draco::DecoderOptions(), &buffer, &mesh).ok();
        if (numbers_ > kMaxDracoNumbers)
            fail(ErrorCode::BadFile, "the Draco mesh has ", numbers_, " numbers, and the most is ", kMaxDracoNumbers);
        return is_whole;
    }

protected:
    bool DecodeAllAttributes() override {
        const draco::PointCloud& points = *this->point_cloud();
        for (int number = 0; number < points.num_attributes(); ++number)
            numbers_ += std::uint64_t{points.num_points()} * points.attribute(number)->num_components();
        return numbers_ <= kMaxDracoNumbers && Decoder::DecodeAllAttributes();
    }

private:
    std::uint64_t numbers_ = 0;
};

}  // namespace

std::optional<DracoMesh> decode_draco(std::string_view bytes, std::span<const DracoAttribute> wanted) {
    constexpr std::size_t kMethodAt = 8;
    draco::Mesh mesh;
    const bool is_sequential = bytes.at(kMethodAt) == draco::MESH_SEQUENTIAL_ENCODING;
    if (!(is_sequential ? BoundedDecoder<draco::MeshSequentialDecoder>().decode(bytes, mesh)
                        : BoundedDecoder<draco::MeshEdgebreakerDecoder>().decode(bytes, mesh)))
        return std::nullopt;

    DracoMesh decoded;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) decoded.indices.push_back(corner.value());
    }
    for (const auto [id, type] : wanted) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (attribute == nullptr || attribute->num_components() > 4) return std::nullopt;
        std::vector<double>& numbers = decoded.attributes.emplace_back();
        const bool is_whole = with_component_type(type, [&]<class Stored>(Stored) {
            std::array<Stored, 4> row{};
            for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
                if (!attribute->ConvertValue(attribute->mapped_index(point), row.data())) return false;
                numbers.insert(numbers.end(), row.begin(), row.begin() + attribute->num_components());
            }
            return true;
        });
        if (!is_whole) return std::nullopt;
    }
    return decoded;
}

#else

std::optional<DracoMesh> decode_draco(std::string_view /*bytes*/, std::span<const DracoAttribute> /*wanted*/) {
    return std::nullopt;
}

#endif

}  // namespace brazier::gltf
