#include "runtime/effects/emitter_table.h"

#include <bit>

namespace brazier {
namespace {

constexpr std::uint32_t kFirstTableSize = 1024;

}  // namespace

void EmitterTable::grow() {
    const auto used = static_cast<std::uint32_t>(emitters_.size());
    const std::uint32_t size = std::max(2 * used, kFirstTableSize);
    Block table(heap_, size * kCells<EmitterRecord>);
    heap_.copy(table_.address(), table.address(), used * kCells<EmitterRecord>);
    table_ = std::move(table);
    workload_.table = table_.address();
    emitters_.reserve(size);
    free_.reserve(size);
    if (is_watched()) make_room_for_changes();
}

void EmitterTable::make_room_for_changes() {
    is_changed_.resize(std::max<std::size_t>(is_changed_.size(), table_.cells() / kCells<EmitterRecord>));
    changes_.reserve(is_changed_.size());
}

void EmitterTable::watch() {
    make_room_for_changes();
    for (std::uint32_t number = 0; number < emitters_.size(); ++number) note_change(number);
}

void EmitterTable::clear_changes() {
    for (const std::uint32_t number : changes_) is_changed_[number] = 0;
    changes_.clear();
}

std::uint32_t EmitterTable::add() {
    if (!free_.empty()) {
        const std::uint32_t number = free_.back();
        free_.pop_back();
        return number;
    }
    if (emitters_.size() * kCells<EmitterRecord> == table_.cells()) grow();
    emitters_.emplace_back();
    return workload_.emitters++;
}

void EmitterTable::remove(std::uint32_t number) {
    set_capacity(emitters_[number], 0);
    emitters_[number] = {};
    heap_.write(address(number), Cell{});  // One cell is enough to mark it free.
    note_change(number);
    free_.push_back(number);
    if (free_.size() == emitters_.size()) {
        emitters_.clear();
        free_.clear();
        workload_.emitters = 0;
    }
}

void EmitterTable::set_capacity(EmitterInstance& emitter, double candidates) {
    const std::uint64_t before = std::exchange(emitter.record.capacity, static_cast<std::uint32_t>(candidates));
    if (emitter.record.capacity == before) return;
    for (std::uint32_t work = emitter.work; work != 0; work &= work - 1)
        workload_.candidates[std::countr_zero(work)] += (emitter.record.capacity - before) * emitter.weight();
    if (const Stream& stream = *emitter.loaded->stream; has(stream.record, StreamFlag::Simulated))
        workload_.step_effort += (emitter.record.capacity - before) * emitter.record.place_count * stream.effort;
}

void EmitterTable::publish(std::uint32_t number) {
    EmitterInstance& emitter = emitters_[number];
    emitter.ledger.describe(emitter.record);
    heap_.write(address(number), emitter.record);
    note_change(number);
}

void EmitterTable::publish_family(const EmitterInstance& root) {
    for_family(root, [this](const EmitterInstance& emitter) {
        publish(static_cast<std::uint32_t>(&emitter - emitters_.data()));
    });
}

std::uint32_t EmitterTable::fitting_cells() const {
    const auto used = static_cast<std::uint32_t>(emitters_.size() - free_.size());
    return std::max(used + (used / 2), kFirstTableSize) * kCells<EmitterRecord>;
}

std::vector<std::uint32_t> EmitterTable::renumber() {
    ++renumberings_;
    if (spare_cells() > 0) {
        table_ = {};  // The cells that this frees are enough for the new one.
        table_ = Block(heap_, fitting_cells());
        note_moved();
    }
    const std::uint32_t size = table_.cells() / kCells<EmitterRecord>;
    std::vector<std::uint32_t> numbers(emitters_.size());
    std::vector<EmitterInstance> kept;
    kept.reserve(size);
    for (std::size_t old = 0; old < emitters_.size(); ++old) {
        numbers[old] = static_cast<std::uint32_t>(kept.size());
        if (emitters_[old].loaded != nullptr) kept.push_back(std::move(emitters_[old]));
    }
    for (EmitterInstance& emitter : kept) {
        for (std::uint32_t* link : {&emitter.next, &emitter.parent}) {
            if (*link != EmitterInstance::kNone) *link = numbers[*link];
        }
        for (std::uint32_t* link : {&emitter.record.first_child, &emitter.record.next_sibling}) {
            if (*link != 0) *link = numbers[*link - 1] + 1;
        }
    }
    emitters_ = std::move(kept);
    free_ = std::vector<std::uint32_t>();
    free_.reserve(size);
    workload_.emitters = static_cast<std::uint32_t>(emitters_.size());
    return numbers;
}

}  // namespace brazier
