// The page's decoders. Draco's answers late, so the page decodes what a DependencyScan finds before it loads.
#include "formats/gltf/decoders.h"

#include "core/browser_import.h"

BRAZIER_IMPORT("files", "hasDecoder") bool page_has_decoder(brazier::gltf::Compression compression);
BRAZIER_IMPORT("models", "decodeMeshopt")
bool page_decode_meshopt(char* decoded, std::size_t count, std::size_t stride, const char* bytes, std::size_t size,
                         brazier::gltf::MeshoptStream::Mode mode, brazier::gltf::MeshoptStream::Filter filter);
/// If the decoder failed, it abandons the load with the decoder's own message.
BRAZIER_IMPORT("models", "findMesh") void page_find_mesh(const char* bytes, std::size_t size);
/// Of an attribute of the mesh that was last found, or of its indices for -1. Returns their count. `numbers` may be
/// null.
BRAZIER_IMPORT("models", "copyNumbers") std::size_t page_copy_numbers(int id, double* numbers);

namespace brazier::gltf {

bool has_decoder(Compression compression) { return page_has_decoder(compression); }

std::string_view how_to_get_a_decoder() { return "give one in the option decoders"; }

bool decode_meshopt(const MeshoptStream& stream, char* decoded) {
    const auto& [bytes, count, stride, mode, filter] = stream;
    return page_decode_meshopt(decoded, count, stride, bytes.data(), bytes.size(), mode, filter);
}

std::optional<DracoMesh> decode_draco(std::string_view bytes, std::span<const DracoAttribute> wanted) {
    page_find_mesh(bytes.data(), bytes.size());
    const auto numbers_of = [](int id) {
        std::vector<double> numbers(page_copy_numbers(id, nullptr));
        page_copy_numbers(id, numbers.data());
        return numbers;
    };
    DracoMesh mesh{.indices = numbers_of(-1), .attributes = {}};
    for (const DracoAttribute& attribute : wanted)
        mesh.attributes.push_back(numbers_of(static_cast<int>(attribute.id)));
    return mesh;
}

}  // namespace brazier::gltf
