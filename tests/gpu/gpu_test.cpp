#include <algorithm>
#include <random>

#include "gpu/connection.h"
#include "gpu/readback.h"
#include "gpu/sorter.h"
#include "render/webgpu/stores/mirror_buffer.h"
#include "runtime/memory/heap.h"
#include "support/support.h"

namespace brazier::test {
namespace {

class GpuLayer : public testing::Test {
protected:
    void TearDown() override { connection.check(); }

    template <class T>
    std::vector<T> read(const gpu::Object& buffer, std::size_t count) {
        gpu::Readback readback(device, "test", count * sizeof(T));
        gpu::Encoder encoder(device);
        encoder.copy(buffer, readback.buffer(), count * sizeof(T));
        encoder.submit();
        std::vector<T> values(count);
        readback.read_now(std::as_writable_bytes(std::span(values)));
        return values;
    }

    gpu::Connection connection{{}, true, false};
    gpu::Device device{connection.device()};
};

TEST_F(GpuLayer, TestsGetWebGpusDefaultLimits) {
    EXPECT_EQ(device.limits().storage_bytes, 128U << 20U);
    EXPECT_EQ(device.limits().texture_size, 8192U);
}

TEST_F(GpuLayer, AValidationErrorIsThrownAndSurvived) {
    const gpu::Object small = device.buffer("small", 16, gpu::Usage::Storage);
    gpu::Encoder encoder(device);
    encoder.clear(small, 64);
    EXPECT_TRUE(mentions(refusal(ErrorCode::GpuFailure, [&] { encoder.submit(); }), "WebGPU refused"));

    const std::array<std::uint32_t, 8> too_much{};
    device.write(small, 0, std::span(too_much));
    EXPECT_TRUE(mentions(refusal(ErrorCode::GpuFailure, [&] { connection.check(); }), "WebGPU reported"));
}

TEST_F(GpuLayer, SortIsStableAtAwkwardCounts) {
    gpu::Sorter sorter(device);
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    for (const std::uint32_t count : {1U, 255U, 2048U, 2049U, 70'001U}) {
        std::vector<std::array<std::uint32_t, 2>> pairs(count);
        for (std::uint32_t number = 0; number < count; ++number)
            pairs[number] = {static_cast<std::uint32_t>(random() % 500) * 0x01f35713U, number};
        const gpu::Object list = device.buffer("pairs", std::uint64_t{count} * 8, gpu::Usage::Storage);
        const gpu::Object spare = device.buffer("spare", list.bytes(), gpu::Usage::Storage);
        const gpu::Object size = device.buffer("count", 4, gpu::Usage::Storage);
        device.write(list, 0, std::span(pairs));
        device.write(size, 0, std::span(&count, 1));
        sorter.reserve(count);
        gpu::Encoder encoder(device);
        {
            gpu::ComputePass pass(encoder, "sort");
            sorter.record(pass, list, spare, size, count + 5000);
        }
        encoder.submit();
        std::ranges::sort(pairs);
        EXPECT_EQ((read<std::array<std::uint32_t, 2>>(list, count)), pairs) << count;
    }
}

struct Mirrored final : Backing {
    explicit Mirrored(gpu::Device& device)
        : scatter(device), mirror(device, scatter, Store::Heap, gpu::Usage::Storage) {}

    [[nodiscard]] Capacity capacity() const override { return {}; }
    void resize(Store /*store*/, std::uint32_t cells) override { mirror.resize(cells); }
    void resize_atlas(const AtlasSize& /*size*/) override {}

    ScatterKernel scatter;
    MirrorBuffer mirror;
};

TEST_F(GpuLayer, TheHeapUploadsOnlyWhatChanged) {
    Mirrored backing(device);
    Heap heap(backing, Store::Heap);
    const Block block(heap, 100'000);
    device.counters() = {};
    for (std::uint32_t cell = 0; cell < 100'000; ++cell)
        heap.write(block.address() + cell, Cell{cell % 1000 == 1 ? cell : 0});
    backing.mirror.upload(heap);
    EXPECT_EQ(device.counters().upload_bytes, 4U + (100 * 20));

    const auto cells = read<Cell>(backing.mirror.buffer(), block.address() + 100'000);
    for (std::uint32_t cell = 0; cell < 100'000; ++cell)
        ASSERT_EQ(cells[block.address() + cell][0], cell % 1000 == 1 ? cell : 0);
}

}  // namespace
}  // namespace brazier::test
