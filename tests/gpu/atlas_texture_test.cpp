#include "render/webgpu/stores/atlas_texture.h"

#include "gpu/connection.h"
#include "gpu/encoder.h"
#include "gpu/readback.h"
#include "support/images.h"

namespace brazier::test {
namespace {

/// A device whose layers hold one image each.
struct NarrowAtlas final : Backing {
    [[nodiscard]] Capacity capacity() const override { return {.atlas_side = 64}; }
    void resize(Store /*store*/, std::uint32_t /*cells*/) override {}
    void resize_atlas(const AtlasSize& size) override { texture.resize(size); }

    gpu::Connection connection{{}, true, false};
    gpu::Device device{connection.device()};
    AtlasTexture texture{device};
};

TEST(AtlasTextures, KeepEveryLayerAsTheyGrow) {
    NarrowAtlas narrow;
    Atlas atlas(narrow);
    std::vector<std::shared_ptr<const Atlas::Entry>> entries;
    for (std::uint8_t shade = 1; shade <= 3; ++shade) {
        entries.push_back(atlas.add(painted(64, 64, [shade](auto, auto) { return Texel{shade, 0, 0, 255}; }), {}));
        narrow.texture.upload(atlas);
    }
    gpu::Readback readback(narrow.device, "test", 256);
    for (std::uint32_t layer = 0; layer < 3; ++layer) {
        EXPECT_EQ(entries[layer]->main.layer, layer);
        gpu::Encoder encoder(narrow.device);
        encoder.copy(
            {.texture = narrow.texture.texture().texture.ref(), .level = 6, .width = 1, .height = 1, .layer = layer},
            readback.buffer(), 256);
        encoder.submit();
        Texel texel{};
        readback.read_now(std::as_writable_bytes(std::span(texel)));
        EXPECT_EQ(texel[0], layer + 1);
    }
    narrow.connection.check();
}

}  // namespace
}  // namespace brazier::test
