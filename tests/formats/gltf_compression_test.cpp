#include <brazier/gltf.hpp>

#include "formats/gltf/decoders.h"
#include "formats/gltf/draco_header.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

std::string urn_file(std::string_view ending) { return read_file(concat("tests/data/models/urn", ending)); }

Model load_urn(const std::string& bytes, Host host = {}) {
    host.read_file = [&bytes](std::string_view) { return bytes; };
    return load_gltf("urn.glb", host);
}

std::string urn_refusal(const std::string& bytes, const Host& host = {}) {
    return refusal(ErrorCode::BadFile, [&] { load_urn(bytes, host); });
}

/// An encoder may reorder vertices and triangles, and turn a triangle's corners round.
[[maybe_unused]] void expect_the_urn(const Model& model) {
    const Geometry plain = load_urn(urn_file(".glb")).parts.at(0).geometry;
    const Geometry& mesh = model.parts.at(0).geometry;
    const auto is_same = [&](std::uint32_t own, std::uint32_t other) {
        return near(to_glm(mesh.positions[own]), to_glm(plain.positions[other])) &&
               near(to_glm(mesh.normals.at(own)), to_glm(plain.normals[other]), 0.02F) &&
               near(to_glm(mesh.colors.at(own)), to_glm(plain.colors[other]), 0.01F) &&
               glm::distance(to_glm(mesh.uvs.at(own)), to_glm(plain.uvs[other])) < 1e-3F;
    };
    ASSERT_EQ(mesh.indices.size(), plain.indices.size());
    for (std::size_t wanted = 0; wanted < plain.indices.size(); wanted += 3) {
        int matches = 0;
        for (std::size_t start = 0; start < mesh.indices.size(); ++start) {
            const auto has_corner = [&](std::size_t corner) {
                return is_same(mesh.indices[(start / 3 * 3) + ((start + corner) % 3)], plain.indices[wanted + corner]);
            };
            matches += has_corner(0) && has_corner(1) && has_corner(2) ? 1 : 0;
        }
        EXPECT_EQ(matches, 1) << "triangle " << wanted / 3;
    }
    EXPECT_EQ(model.materials.at(0).color_map.image->rgba[0], 220);
    EXPECT_EQ(model.warnings, std::vector<std::string>());
}

/// How many of the files that differ from `bytes` in one byte past `from` are refused. Nothing worse may happen.
[[maybe_unused]] int count_refused_changes(const std::string& bytes, std::size_t from) {
    int refused = 0;
    for (std::size_t at = from; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
        try {
            load_urn(changed);
        } catch (const Error& error) {
            EXPECT_TRUE(mentions(error.what(), "urn.glb"));
            ++refused;
        }
    }
    return refused;
}

#ifndef BRAZIER_STAND_INS
TEST(GltfCompression, MeshoptGivesThePlainFilesTrianglesUnderBothItsNames) {
    expect_the_urn(load_urn(urn_file("-meshopt.gltf")));
    const std::string glb = urn_file("-meshopt-khr.glb");
    expect_the_urn(load_urn(glb));
    EXPECT_GT(count_refused_changes(glb, glb.find("IEND") + 8), 20);
}
#endif

TEST(GltfCompression, AMeshoptViewThatItsDecoderCannotTakeIsRefusedByItsField) {
    const auto fault = [](std::string_view part, std::string_view by) {
        return urn_refusal(replaced(urn_file("-meshopt.gltf"), part, by));
    };
    EXPECT_TRUE(mentions(fault(R"("TRIANGLES","count":72)", R"("TRIANGLES","count":71)"), "count: triangles need"));
    EXPECT_TRUE(mentions(fault(R"("byteStride":2,)", R"("byteStride":3,)"), "byteStride: with this mode and filter"));
    EXPECT_TRUE(mentions(fault(R"("TRIANGLES")", R"("TRIANGLES","filter":"COLOR")"), "filter: indices cannot"));
    EXPECT_TRUE(mentions(fault(R"("TRIANGLES")", R"("ATTRIBUTES","filter":"QUATERNION")"), "it must be 8"));
    EXPECT_TRUE(mentions(fault(R"("TRIANGLES","count":72)", R"("TRIANGLES","count":999999999)"), "more than 512 MiB"));
    EXPECT_TRUE(mentions(fault(R"("byteLength":42)", R"("byteLength":30)"), "the compressed data is damaged"));
}

#if BRAZIER_DRACO
TEST(GltfCompression, DracoGivesThePlainFilesTrianglesAndRefusesDamageAndExcess) {
    const std::string glb = urn_file("-draco.glb");
    expect_the_urn(load_urn(glb));
    EXPECT_GT(count_refused_changes(glb, glb.find("DRACO")), 20);
    EXPECT_TRUE(mentions(urn_refusal(replaced(glb, R"("COLOR_0":3)", R"("COLOR_0":7)")), "lacks an attribute"));
    EXPECT_TRUE(mentions(urn_refusal(std::string(glb).replace(glb.find("DRACO") + 12, 4, "\xff\xff\xff\x7f")),
                         "more than 4194304 triangles"));
}

TEST(GltfCompression, ADracoMeshThatDeclaresGigabytesOfAttributesIsRefusedBeforeRoomIsMade) {
    using namespace std::string_literals;
    // One triangle among 2^21 points, each with 255 floats.
    const std::string mesh = "DRACO\2\2\1\0\0\0\1\x80\x80\x80\1\1"s + std::string(12, '\0') + "\1\1\0\x09\xff\0\0\0"s;
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { gltf::decode_draco(mesh, {}); }), "has 534773760 numbers"));
}
#else
TEST(GltfCompression, ABuildWithoutDracoSaysSo) {
    EXPECT_TRUE(
        mentions(urn_refusal(urn_file("-draco.glb")),
                 R"("KHR_draco_mesh_compression", for which there is no decoder; build Brazier with BRAZIER_DRACO)"));
}
#endif

TEST(GltfCompression, ADracoHeaderIsMeasuredPastItsMetadata) {
    using namespace std::string_literals;
    // An attribute has an entry and an element within its own, and the file has an empty element.
    const std::string metadata = "\1\7\1\1k\2vv\1\1s\0\0\0\0"s;
    const std::string header = "DRACO\2\2\1\1\0\x80"s + metadata + "\0\x05\xac\x02\3"s;
    EXPECT_EQ(gltf::measure_draco(header), 300);
    EXPECT_EQ(gltf::measure_draco(replaced(header, "\3", "\x50")), 3000);
    EXPECT_EQ(gltf::measure_draco("DRACO\2\2\1\0\0\0\x09\x04"s), 9);
    for (std::size_t kept = 0; kept < header.size(); ++kept)
        EXPECT_TRUE(
            mentions(refusal(ErrorCode::BadFile, [&] { gltf::measure_draco(header.substr(0, kept)); }), "cut short"));
}

TEST(GltfCompression, MeshesThatCannotBeDecodedAreNeverBlankThoughTheirExtensionIsNotRequired) {
    const auto unknown = [](std::string_view ending, std::string_view name) {
        const std::string optional = replaced(urn_file(ending), "extensionsRequired", "extensionsMaybeNot");
        return urn_refusal(replaced(optional, name, concat("ABC", name.substr(3))));
    };
    EXPECT_TRUE(mentions(unknown("-draco.glb", "KHR_draco"), R"(compressed with "ABC_draco_mesh_compression")"));
    EXPECT_TRUE(mentions(unknown("-meshopt-khr.glb", "KHR_meshopt"), "an earlier buffer is the"));
}

TEST(GltfCompression, Ktx2GoesThroughTheHostsTranscoderOrIsNamed) {
    const std::string glb = urn_file("-ktx2.glb");
    const Host host{.transcode_ktx2 = [](std::string_view bytes, Image& image) {
        std::ranges::fill(image.rgba, static_cast<std::uint8_t>(bytes.size()));
        return true;
    }};
    EXPECT_EQ(load_urn(glb, host).materials.at(0).color_map.image->rgba, std::vector<std::uint8_t>(256, 236));
    EXPECT_TRUE(mentions(urn_refusal(glb),
                         R"(no transcoder for KTX2; give one, or export the model without "KHR_texture_basisu")"));
    EXPECT_TRUE(mentions(load_urn(replaced(glb, "extensionsRequired", "extensionsMaybeNot")).warnings.at(0),
                         "KTX2 images are left out"));

    EXPECT_TRUE(mentions(urn_refusal(glb, {.transcode_ktx2 = [](std::string_view, Image&) { return false; }}),
                         "images[0]: the KTX2 is damaged"));
    const auto shrink = [](std::string_view, Image& image) {
        image.rgba.resize(4);
        return true;
    };
    EXPECT_TRUE(mentions(urn_refusal(glb, {.transcode_ktx2 = shrink}), "images[0]"));
    std::string huge = glb;
    huge[glb.find("KTX 20") + 22] = 1;
    EXPECT_TRUE(mentions(urn_refusal(huge, host), "16777224"));
}

}  // namespace
}  // namespace brazier::test
