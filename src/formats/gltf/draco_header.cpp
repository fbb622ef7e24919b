// Follows the Draco Bitstream Specification, version 2.2, which is the one that glTF names.
#include "formats/gltf/draco_header.h"

#include <algorithm>

#include "core/text.h"

namespace brazier::gltf {
namespace {

class DracoHeader {
public:
    explicit DracoHeader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) fail(ErrorCode::BadFile, "the Draco mesh is cut short");
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    unsigned byte() { return static_cast<unsigned char>(take(1)[0]); }

    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 35; shift += 7) {
            const unsigned next = byte();
            value |= std::uint64_t{next & 0x7fU} << shift;
            if (next < 0x80) return value;
        }
        fail(ErrorCode::BadFile, "the Draco mesh is damaged");
    }

    void skip_metadata() {
        for (std::uint64_t attributes = varint(); attributes > 0; --attributes) {
            varint();
            skip_element();
        }
        skip_element();
    }

private:
    /// With all those within it, each of which follows its name.
    void skip_element() {
        for (std::uint64_t pending = 1;; take(byte())) {
            for (std::uint64_t entries = varint(); entries > 0; --entries) {
                take(byte());
                take(varint());
            }
            pending += varint();
            if (--pending == 0) return;
        }
    }

    std::string_view rest_;
};

}  // namespace

double measure_draco(std::string_view bytes) {
    constexpr unsigned kTriangularMesh = 1;
    constexpr unsigned kEdgebreaker = 1;
    constexpr unsigned kHasMetadata = 0x80;
    constexpr double kUsualAttributes = 8;
    DracoHeader header(bytes);
    if (header.take(5) != "DRACO") fail(ErrorCode::BadFile, "this is not a Draco mesh");
    const unsigned major = header.byte();
    if (const unsigned minor = header.byte(); major != 2 || minor != 2)
        fail(ErrorCode::BadFile, "the Draco mesh is of version ", major, ".", minor, ", and glTF needs 2.2");
    if (header.byte() != kTriangularMesh) fail(ErrorCode::BadFile, "the Draco data has no triangles");
    const unsigned method = header.byte();
    if (method > kEdgebreaker) fail(ErrorCode::BadFile, "the Draco mesh is damaged");
    header.byte();
    if ((header.byte() & kHasMetadata) != 0) header.skip_metadata();
    if (method == kEdgebreaker) header.byte();
    const std::uint64_t first_count = header.varint();
    const auto size = static_cast<double>(std::max(first_count, header.varint()));
    // Edgebreaker keeps a table of all the corners for each attribute.
    return method == kEdgebreaker ? size * std::max(1.0, header.byte() / kUsualAttributes) : size;
}

}  // namespace brazier::gltf
