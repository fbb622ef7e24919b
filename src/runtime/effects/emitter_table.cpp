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
    free_.push_back(number);
    if (free_.size() == emitters_.size()) {
        emitters_.clear();
        free_.clear();
        workload_.emitters = 0;
    }
}

void EmitterTable::set_capacity(EmitterInstance& emitter, double candidates) {
    const std::uint64_t before = std::exchange(emitter.record.capacity, static_cast<std::uint32_t>(candidates));
    for (std::uint32_t work = emitter.loaded->work; work != 0; work &= work - 1)
        workload_.candidates[std::countr_zero(work)] += (emitter.record.capacity - before) * emitter.weight();
    if (const Stream& stream = *emitter.loaded->stream; has(stream.record, StreamFlag::Simulated))
        workload_.step_effort += (emitter.record.capacity - before) * emitter.record.place_count * stream.effort;
}

void EmitterTable::publish(std::uint32_t number) {
    EmitterInstance& emitter = emitters_[number];
    emitter.ledger.describe(emitter.record);
    heap_.write(address(number), emitter.record);
}

}  // namespace brazier
