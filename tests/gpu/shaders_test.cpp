// The WGSL files themselves, and binding their variables by name.
#include <webgpu.h>

#include <filesystem>
#include <set>

#include "core/embedded.h"
#include "gpu/connection.h"
#include "gpu/encoder.h"
#include "gpu/native/convert.h"
#include "gpu/readback.h"
#include "gpu/shader.h"
#include "shader_variants.h"
#include "support/support.h"

namespace brazier::test {
namespace {

TEST(Shaders, EachFileCompilesAloneInEveryVariant) {
    gpu::Connection connection({}, true, false);
    int modules = 0;
    for (const EmbeddedFile& file : embedded_files()) {
        if (!is_wgsl(file.path) || file.path.find("/generated/") != std::string_view::npos) continue;
        for (const std::string& text : variants_of(file.path)) {
            WGPUShaderSourceWGSL wgsl{};
            wgsl.chain.sType = WGPUSType_ShaderSourceWGSL;
            wgsl.code = gpu::native(text);
            const WGPUShaderModuleDescriptor desc{.nextInChain = &wgsl.chain, .label = gpu::native(file.path)};
            wgpuShaderModuleRelease(wgpuDeviceCreateShaderModule(connection.device(), &desc));
            EXPECT_NO_THROW(connection.check()) << file.path;
            ++modules;
        }
    }
    EXPECT_GT(modules, 100);
}

TEST(Shaders, EveryFileIsPartOfAModule) {
    std::string code;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("src")) {
        if (entry.path().extension() == ".cpp") code += read_file(entry.path().string());
    }
    std::set<std::string_view> used;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.ends_with(".wgsl") && code.find(concat("\"", file.path, "\"")) != std::string::npos)
            add_with_includes(used, file.path);
    }
    for (const EmbeddedFile& file : embedded_files())
        EXPECT_TRUE(!is_wgsl(file.path) || used.contains(file.path)) << file.path;
}

TEST(Shaders, OnlyOneFileIndexesThePoolsBuffer) {
    // Any other would miss the cells that overflow it.
    for (const EmbeddedFile& file : embedded_files())
        EXPECT_EQ(find_embedded(file.path).value().find("pool[") != std::string_view::npos,
                  file.path.ends_with("/pool.wgsl"))
            << file.path;
}

TEST(Shaders, BindingsAreReadFromTheirDeclarations) {
    const auto kind_of = [](const gpu::Bindings& bindings, std::string_view name) {
        return bindings.kinds.at(std::ranges::find(bindings.names, name) - bindings.names.begin());
    };
    constexpr std::string_view kTiles = "render/webgpu/particles/tile_pass.wgsl";
    const gpu::Bindings tiles = gpu::shader_source(kTiles).bindings;
    EXPECT_EQ(kind_of(tiles, "view"), gpu::Binding::UniformSlot);
    EXPECT_EQ(kind_of(tiles, "environment"), gpu::Binding::Uniform);
    EXPECT_EQ(kind_of(tiles, "heap"), gpu::Binding::Read);
    EXPECT_EQ(kind_of(tiles, "tiles"), gpu::Binding::Write);
    EXPECT_EQ(kind_of(tiles, "scene_depth"), gpu::Binding::Depth);
    EXPECT_EQ(kind_of(gpu::shader_source(kTiles, {.defines = {"MULTISAMPLED"}}).bindings, "scene_depth"),
              gpu::Binding::MultisampledDepth);

    // This file declares its second slot before it includes its first.
    EXPECT_EQ(gpu::shader_source("render/webgpu/particles/simulate_pass.wgsl").bindings.names.back(), "generation");
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::GpuFailure, [] { gpu::shader_source("gpu/absent.wgsl"); }), "gpu/absent.wgsl"));
}

class BindGroups : public testing::Test {
protected:
    void TearDown() override { connection.check(); }

    gpu::Object storage() { return device.buffer("test", 32, gpu::Usage::Storage); }

    gpu::Connection connection{{}, true, false};
    gpu::Device device{connection.device()};
    gpu::Pipeline scatter = gpu::Shader(device, "gpu/scatter.wgsl").kernel("scatter");
    gpu::Object changes = storage(), cells = storage();
};

TEST_F(BindGroups, ANameThatIsMissingUnknownOrRepeatedIsRefused) {
    const auto error = [this](std::initializer_list<gpu::Resource> resources) {
        return refusal(ErrorCode::GpuFailure, [&] { static_cast<void>(scatter.bind(resources)); });
    };
    EXPECT_TRUE(mentions(error({{"changes", changes}}), R"(gpu/scatter.wgsl was given nothing for "cells")"));
    EXPECT_TRUE(mentions(error({{"changes", changes}, {"cells", gpu::Object()}}), R"(nothing for "cells")"));
    EXPECT_TRUE(
        mentions(error({{"changes", changes}, {"cels", cells}}), R"(no binding "cels"; did you mean "cells"?)"));
    EXPECT_TRUE(mentions(error({{"cells", changes}, {"cells", cells}}), R"("cells" twice)"));
}

TEST_F(BindGroups, OneIsKeptUntilItsResourceIsReplaced) {
    const auto change = std::to_array<std::uint32_t>({1, 0, 7, 0, 0, 0});  // One change: cell 0 becomes (7, 0, 0, 0).
    device.write(changes, 0, std::span(change));
    gpu::Readback readback(device, "test", 4);
    // Returns how many objects it made.
    const auto run = [&] {
        device.counters() = {};
        gpu::Encoder encoder(device);
        gpu::ComputePass(encoder, "test").dispatch(scatter.bind({{"cells", cells}, {"changes", changes}}), 1);
        encoder.copy(cells, readback.buffer(), 4);
        encoder.submit();
        std::uint32_t word = 0;
        readback.read_now(std::as_writable_bytes(std::span(&word, 1)));
        EXPECT_EQ(word, 7U);
        return device.counters().resources;
    };
    EXPECT_EQ(run(), 1U);
    for (int round = 0; round < 8; ++round) {
        EXPECT_EQ(run(), 0U);
        cells = {};  // First, so that the next buffer may get the same handle.
        cells = storage();
        EXPECT_EQ(run(), 1U);
    }
}

}  // namespace
}  // namespace brazier::test
