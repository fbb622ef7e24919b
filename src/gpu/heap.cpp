#include "gpu/heap.h"

#include <algorithm>
#include <bit>

#include "core/text.h"
#include "gpu/encoder.h"
#include "gpu/shader_source.h"

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kFirstCells = 1U << 15U;
/// Sprites name their looks in 23 bits.
constexpr std::uint32_t kMostCells = 1U << 23U;
constexpr std::uint32_t kScatterThreads = 64;
constexpr std::uint32_t kWordsPerChange = 5;

std::size_t size_class(std::uint32_t cells) {
    return static_cast<std::size_t>(std::bit_width(std::max(cells, 1U) - 1));
}

}  // namespace

Block::Block(Heap& heap, std::uint32_t cells) : heap_(&heap), address_(heap.allocate(cells)), cells_(cells) {}

Block::Block(Heap& heap, std::span<const std::byte> bytes)
    : Block(heap, static_cast<std::uint32_t>(bytes.size() / sizeof(Cell))) {
    heap.write_bytes(address_, bytes);
}

Block::~Block() {
    if (heap_ != nullptr) heap_->release(address_, cells_);
}

void Block::swap(Block& other) noexcept {
    std::swap(heap_, other.heap_);
    std::swap(address_, other.address_);
    std::swap(cells_, other.cells_);
}

Heap::Heap(Device& device)
    : device_(device),
      layout_(device.compute_layout({Binding::Read, Binding::Write})),
      pipeline_(device.pipeline(ComputeDesc{.label = "scatter",
                                            .source = shader_source({"gpu/heap_scatter.wgsl"}),
                                            .entry = "scatter",
                                            .layout = layout_.object.ref()})) {
    release(allocate(1), 1);
    device_.reserve(buffer_, "heap", cells_.size() * sizeof(Cell));
    device_.reserve(changes_, "heap changes", kFirstCells);
    bind_group_ = device_.bind(layout_, {changes_.ref(), buffer_.ref()});
}

Address Heap::allocate(std::uint32_t cells) {
    const std::size_t size = size_class(std::min(cells, kMostCells));
    if (const Address block = first_free_[size]; block != 0) {
        first_free_[size] = next_free_[block];
        return block;
    }
    const std::uint32_t end = top_ + (1U << size);
    if (end > kMostCells)
        fail(ErrorCode::OverLimit, "effects, plays and their paths would take more than ",
             kMostCells * sizeof(Cell) >> 20U, " MiB");
    if (end > cells_.size()) {
        const std::uint32_t capacity = std::max(std::bit_ceil(end), kFirstCells);
        cells_.resize(capacity);
        is_changed_.resize(capacity);
        next_free_.resize(capacity);
        changed_.reserve(capacity);
        packed_.reserve(std::size_t{capacity} * kWordsPerChange);
    }
    return std::exchange(top_, end);
}

void Heap::release(Address address, std::uint32_t cells) {
    next_free_[address] = std::exchange(first_free_[size_class(cells)], address);
}

bool Heap::crowded() const { return top_ > kMostCells / 2; }

void Heap::write_bytes(Address address, std::span<const std::byte> bytes) {
    for (; !bytes.empty(); bytes = bytes.subspan(sizeof(Cell)), ++address) {
        if (std::memcmp(&cells_[address], bytes.data(), sizeof(Cell)) == 0) continue;
        std::memcpy(&cells_[address], bytes.data(), sizeof(Cell));
        if (!is_changed_[address]) changed_.push_back(address);
        is_changed_[address] = true;
    }
}

void Heap::copy(Address from, Address to, std::uint32_t cells) {
    write_bytes(to, std::as_bytes(std::span(cells_).subspan(from, cells)));
}

void Heap::flush() {
    const bool grown = device_.reserve(buffer_, "heap", cells_.size() * sizeof(Cell));
    if (grown) {
        ++generation_;
        bind_group_ = device_.bind(layout_, {changes_.ref(), buffer_.ref()});
    }
    const bool list_is_longer = (changed_.size() + 1) * kWordsPerChange > std::size_t{top_} * 4;
    if (grown || (list_is_longer && !changed_.empty())) {
        device_.write(buffer_, 0, std::span(cells_).first(top_));
    } else if (!changed_.empty()) {
        scatter();
    }
    for (const Address address : changed_) is_changed_[address] = false;
    changed_.clear();
}

void Heap::scatter() {
    packed_.assign(1, static_cast<std::uint32_t>(changed_.size()));
    for (const Address address : changed_) {
        packed_.push_back(address);
        packed_.insert(packed_.end(), cells_[address].begin(), cells_[address].end());
    }
    if (device_.reserve(changes_, "heap changes", std::span(packed_).size_bytes())) {
        bind_group_ = device_.bind(layout_, {changes_.ref(), buffer_.ref()});
    }
    device_.write(changes_, 0, std::span(packed_));

    Encoder encoder(device_);
    ComputePass(encoder, "scatter")
        .dispatch({.pipeline = pipeline_.ref(), .bind_group = bind_group_.ref()},
                  groups_for(changed_.size(), kScatterThreads));
    encoder.submit();
}

}  // namespace brazier::gpu
