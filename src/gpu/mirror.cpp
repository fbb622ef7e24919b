#include "gpu/mirror.h"

#include <algorithm>

#include "core/text.h"
#include "gpu/encoder.h"

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kFirstCells = 1U << 12U;
constexpr std::uint32_t kScatterThreads = 64;
constexpr std::uint32_t kWordsPerChange = 5;
/// So that one large edit does not leave a large list behind.
constexpr std::size_t kMaxChanges = 1U << 16U;

}  // namespace

void Scatterer::rebuild() {
    layout = device.compute_layout({Binding::Read, Binding::Write});
    pipeline = device.kernel("scatter", layout, {"gpu/scatter.wgsl"});
}

Mirror::Mirror(const Scatterer& scatterer, std::string_view contents, std::uint32_t max_cells, Usage usage)
    : scatterer_(scatterer),
      device_(scatterer.device),
      contents_(contents),
      max_cells_(max_cells_on(scatterer.device.limits(), max_cells)),
      usage_(usage) {
    reserve_changes(kFirstCells);
    reserve(kFirstCells);
}

std::uint32_t Mirror::max_cells_on(const Limits& limits, std::uint32_t wanted) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, limits.storage_bytes / sizeof(Cell)));
}

void Mirror::reserve(std::uint64_t end) {
    if (end <= cells_.size()) return;
    if (end > max_cells_)
        fail(ErrorCode::OverLimit, contents_, " would take more than ", max_cells_ * sizeof(Cell) >> 20U, " MiB");
    // By a quarter, so that little of a large buffer is spare.
    const std::size_t step = std::max<std::size_t>(cells_.size() / 4, kFirstCells);
    // Now, so that it is the call which needs the memory that fails for want of it, and not every frame after.
    resize(std::clamp<std::size_t>(cells_.size() + step, end, max_cells_));
}

void Mirror::shrink(std::uint32_t end) {
    end = std::max(end, kFirstCells);
    if (cells_.size() - end <= std::max<std::size_t>(cells_.size() / 4, kFirstCells)) return;
    if (if_there_is_room([&] { resize(end); }))
        std::erase_if(changed_, [end](Address address) { return address >= end; });
}

void Mirror::resize(std::size_t cells) {
    Object other = device_.buffer(contents_, cells * sizeof(Cell), usage_);
    if (buffer_.bytes() > 0) {
        Encoder encoder(device_);
        encoder.copy(buffer_, other, std::min(buffer_.bytes(), other.bytes()));
        encoder.submit();
    }
    replace_buffer(std::move(other));
    cells_.resize(cells);
    is_changed_.resize(cells);
    changed_.reserve(cells_.capacity());
    packed_.reserve(1 + (std::min(cells_.capacity(), kMaxChanges) * kWordsPerChange));
}

void Mirror::set_word(std::uint32_t number, std::uint32_t value) {
    Cell cell = cells_[number / 4];
    cell[number % 4] = value;
    write(number / 4, cell);
}

void Mirror::write_bytes(Address address, std::span<const std::byte> bytes) {
    for (; !bytes.empty(); bytes = bytes.subspan(sizeof(Cell)), ++address) {
        if (std::memcmp(&cells_[address], bytes.data(), sizeof(Cell)) == 0) continue;
        std::memcpy(&cells_[address], bytes.data(), sizeof(Cell));
        if (!is_changed_[address]) changed_.push_back(address);
        is_changed_[address] = true;
    }
}

void Mirror::copy(Address from, Address to, std::uint32_t cells) {
    write_bytes(to, std::as_bytes(std::span(cells_).subspan(from, cells)));
}

void Mirror::replace_buffer(Object buffer) {
    buffer_ = std::move(buffer);
    ++generation_;
    bind();
}

void Mirror::bind() {
    const bool has_both = buffer_.ref() != nullptr && changes_.ref() != nullptr;
    bind_group_ = has_both ? device_.bind(scatterer_.layout, {changes_.ref(), buffer_.ref()}) : Object();
}

void Mirror::rebuild() {
    changes_ = {};
    replace_buffer(device_.buffer(contents_, cells_.size() * sizeof(Cell), usage_));
    device_.write(buffer_, 0, std::span(cells_));
    reserve_changes(kFirstCells);
    ++revision_;
}

bool Mirror::reserve_changes(std::size_t count) {
    return if_there_is_room([&] {
        if (device_.reserve(changes_, "changes", 4 * (1 + (count * kWordsPerChange)))) bind();
    });
}

void Mirror::flush() {
    if (changed_.empty()) return;
    ++revision_;

    const auto [first, last] = std::ranges::minmax(changed_);
    const std::size_t range = last + 1 - first;
    if (range * 4 <= changed_.size() * kWordsPerChange || !reserve_changes(std::min(changed_.size(), kMaxChanges))) {
        device_.write(buffer_, first * sizeof(Cell), std::span(cells_).subspan(first, range));
    } else {
        for (std::size_t done = 0; done < changed_.size(); done += kMaxChanges)
            scatter(std::span(changed_).subspan(done, std::min(changed_.size() - done, kMaxChanges)));
    }
    for (const Address address : changed_) is_changed_[address] = false;
    changed_.clear();
}

void Mirror::scatter(std::span<const Address> addresses) {
    packed_.assign(1, static_cast<std::uint32_t>(addresses.size()));
    for (const Address address : addresses) {
        packed_.push_back(address);
        packed_.insert(packed_.end(), cells_[address].begin(), cells_[address].end());
    }
    device_.write(changes_, 0, std::span(packed_));

    Encoder encoder(device_);
    ComputePass(encoder, "scatter")
        .dispatch({.pipeline = scatterer_.pipeline.ref(), .bind_group = bind_group_.ref()},
                  groups_for(addresses.size(), kScatterThreads));
    encoder.submit();
}

}  // namespace brazier::gpu
