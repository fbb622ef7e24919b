#include "render/webgpu/stores/mirror_buffer.h"

#include <algorithm>
#include <cstring>

#include "gpu/encoder.h"

namespace brazier {
namespace {

constexpr std::uint32_t kScatterThreads = 64;
/// An address and a cell.
constexpr std::uint32_t kWordsPerChange = 5;
/// In one list, so that one large edit does not leave a large list behind.
constexpr std::size_t kMaxChanges = 1U << 16U;

}  // namespace

ScatterKernel::ScatterKernel(gpu::Device& device)
    : pipeline(gpu::Shader(device, "gpu/scatter.wgsl").kernel("scatter")) {}

MirrorBuffer::MirrorBuffer(gpu::Device& device, const ScatterKernel& scatter, Store store, gpu::Usage usage)
    : device_(device), scatter_(scatter), store_(store), usage_(usage) {
    reserve_changes(CellBuffer::kMinCells);
    resize(CellBuffer::kMinCells);
}

void MirrorBuffer::resize(std::uint32_t cells) {
    const std::uint64_t bytes = std::uint64_t{cells} * sizeof(Cell);
    if (bytes == buffer_.bytes()) return;
    gpu::Object other = device_.buffer(contents_of(store_), bytes, usage_);
    if (buffer_.bytes() > 0) {
        gpu::Encoder encoder(device_);
        encoder.copy(buffer_, other, std::min(buffer_.bytes(), bytes));
        encoder.submit();
    }
    if (bytes < buffer_.bytes()) {
        changes_ = {};
        packed_ = std::vector<std::uint32_t>();
        reserve_changes(CellBuffer::kMinCells);
    }
    buffer_ = std::move(other);
    packed_.reserve(1 + (std::min<std::size_t>(cells, kMaxChanges) * kWordsPerChange));  // So that no frame allocates.
}

bool MirrorBuffer::reserve_changes(std::size_t count) {
    return if_there_is_room([&] { device_.reserve(changes_, "changes", 4 * (1 + (count * kWordsPerChange))); });
}

void MirrorBuffer::upload(CellBuffer& source) {
    const std::span<const Address> changes = source.changes();
    if (changes.empty()) return;
    ++revision_;

    const auto [first, last] = std::ranges::minmax(changes);
    const std::size_t range = last + 1 - first;
    const bool is_dense = range * 4 <= changes.size() * kWordsPerChange;
    if (is_dense || !reserve_changes(std::min(changes.size(), kMaxChanges))) {
        device_.write(buffer_, first * sizeof(Cell), source.cells().subspan(first, range));
    } else {
        for (std::size_t done = 0; done < changes.size(); done += kMaxChanges)
            scatter(source.cells(), changes.subspan(done, std::min(changes.size() - done, kMaxChanges)));
    }
    source.clear_changes();
}

void MirrorBuffer::scatter(std::span<const Cell> cells, std::span<const Address> addresses) {
    const std::size_t words = 1 + (addresses.size() * kWordsPerChange);
    if (packed_.size() < words) packed_.resize(words);
    packed_[0] = static_cast<std::uint32_t>(addresses.size());
    std::uint32_t* next = &packed_[1];
    for (const Address address : addresses) {
        *next = address;
        std::memcpy(next + 1, &cells[address], sizeof(Cell));
        next += kWordsPerChange;
    }
    device_.write(changes_, 0, std::span(packed_).first(words));

    gpu::Encoder encoder(device_);
    gpu::ComputePass(encoder, "scatter")
        .dispatch(scatter_.pipeline.bind({{"changes", changes_}, {"cells", buffer_}}),
                  ceil_div(addresses.size(), kScatterThreads));
    encoder.submit();
}

}  // namespace brazier
