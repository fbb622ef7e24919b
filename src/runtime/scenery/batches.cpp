#include "runtime/scenery/batches.h"

#include <algorithm>

#include "core/faults.h"
#include "core/integers.h"
#include "core/ranges.h"
#include "core/text.h"

namespace brazier {

void Batches::set_mesh(std::uint32_t instance, const std::shared_ptr<const LoadedMesh>& mesh) {
    if (instance >= seats_.size()) seats_.resize(std::size_t{instance} + 1);
    if (seats_[instance].batch != nullptr && seats_[instance].batch->mesh == mesh) return;
    remove(instance);
    Batch& batch = batches_[mesh->handle.id];
    if (batch.users++ == 0) batch.mesh = mesh;
    seats_[instance].batch = &batch;
}

void Batches::remove(std::uint32_t instance) {
    if (instance >= seats_.size() || seats_[instance].batch == nullptr) return;
    set_traits(instance, {}, false);
    Batch* batch = std::exchange(seats_[instance].batch, nullptr);
    if (--batch->users == 0) batches_.erase(std::uint64_t{batch->mesh->handle.id});
}

void Batches::renumber(std::uint32_t from, std::uint32_t to) {
    const Seat& seat = seats_[to] = std::exchange(seats_[from], {});
    for (const std::size_t kind : {kOpaque, kBlended}) {
        if (seat.places[kind] != kAbsent)
            heap_.set_word((4 * seat.batch->lists[kind].block.address()) + seat.places[kind], to);
    }
}

void Batches::shrink(std::uint32_t end) {
    seats_.resize(std::min<std::size_t>(seats_.size(), end));
    seats_.shrink_to_fit();
    for (auto& [id, batch] : batches_) {
        for (List& list : batch.lists) {
            if (list.count >= list.block.cells()) continue;
            if_there_is_room([&] {
                Block smaller(heap_, ceil_div(list.count, 2));
                heap_.copy(list.block.address(), smaller.address(), smaller.cells());
                list.block = std::move(smaller);
            });
            planned_ = false;
        }
    }
}

void Batches::offer_blocks(std::vector<Block*>& blocks) {
    blocks.push_back(&table_);
    for (auto& [id, batch] : batches_) {
        for (List& list : batch.lists) blocks.push_back(&list.block);
    }
    planned_ = false;
}

void Batches::set_traits(std::uint32_t instance, const MaterialTraits& traits, bool extended) {
    set_listed(instance, kOpaque, traits.opaque);
    set_listed(instance, kBlended, traits.blended);
    Seat& seat = seats_[instance];
    const auto count = [this](bool& own, bool wanted, std::uint32_t& total) {
        if (std::exchange(own, wanted) == wanted) return;
        wanted ? ++total : --total;
        planned_ = false;
    };
    count(seat.special, traits.opaque && traits.special, seat.batch->special);
    count(seat.extended, extended, seat.batch->extended);
}

void Batches::set_listed(std::uint32_t instance, std::size_t kind, bool listed) {
    Seat& seat = seats_[instance];
    if (listed == (seat.places[kind] != kAbsent)) return;
    auto& [block, count] = seat.batch->lists[kind];
    if (listed) {
        if (count == 4 * block.cells()) {
            Block larger(heap_, std::max(2 * block.cells(), 1U));
            heap_.copy(block.address(), larger.address(), block.cells());
            block = std::move(larger);
        }
        heap_.set_word((4 * block.address()) + count, instance);
        seat.places[kind] = count++;
    } else {
        const std::uint32_t last = heap_.word((4 * block.address()) + --count);
        heap_.set_word((4 * block.address()) + seat.places[kind], last);
        seats_[last].places[kind] = seat.places[kind];
        seat.places[kind] = kAbsent;
    }
    const std::uint32_t triangles = kind == kBlended ? seat.batch->mesh->record().triangles[0] : 0;
    blended_triangles_ = listed ? blended_triangles_ + triangles : blended_triangles_ - triangles;
    planned_ = false;
}

void Batches::check_blended() const {
    if (blended_triangles_ > kMaxBlendedTriangles)
        fail(ErrorCode::OverLimit, "transparent instances would have ", blended_triangles_, " triangles, and at most ",
             kMaxBlendedTriangles, " can be sorted");
}

void Batches::plan_opaque(const Batch& batch, BatchRecord& record) {
    const MeshRecord& mesh = batch.mesh->record();
    record.first = plan_.spans;
    record.first_draw = static_cast<std::uint32_t>(plan_.draws.size());
    std::uint32_t speck_triangles = 0;
    for (std::uint32_t level = 0; level < mesh.levels; ++level) {
        plan_.draws.push_back({.level = level, .special = batch.special > 0, .extended = batch.extended > 0});
        if (mesh.triangles[level] <= kMaxSpeckTriangles)
            speck_triangles = std::max(speck_triangles, mesh.triangles[level]);
    }
    if (mesh.triangles[0] > kMaxSpeckTriangles)
        plan_.dense_triangles += std::uint64_t{record.count} * mesh.triangles[0];
    ++plan_.opaque_batches;
    plan_.members += record.count;
    plan_.spans += ceil_div(record.count, kMembersPerSpan);
    plan_.speck_triangles += std::uint64_t{record.count - batch.special} * speck_triangles;
}

const Batches::Plan& Batches::plan() {
    if (planned_) return plan_;
    check_blended();
    const auto max_cells = static_cast<std::uint32_t>(2 * batches_.size() * kCells<BatchRecord>);
    if (table_.cells() < max_cells) table_ = Block(heap_, 2 * max_cells);
    plan_ = {.table = table_.address(), .draws = std::move(plan_.draws)};
    plan_.draws.clear();

    Address next = table_.address();
    for (const std::size_t kind : {kOpaque, kBlended}) {
        for (const auto& [id, batch] : batches_) {
            const List& list = batch.lists[kind];
            if (list.count == 0) continue;
            plan_.extended |= batch.extended > 0;
            BatchRecord record{.mesh = batch.mesh->address(), .members = list.block.address(), .count = list.count};
            if (kind == kOpaque) {
                plan_opaque(batch, record);
            } else {
                record.first = plan_.blended_triangles;
                plan_.blended_triangles += list.count * batch.mesh->record().triangles[0];
                ++plan_.blended_batches;
            }
            heap_.write(std::exchange(next, next + kCells<BatchRecord>), record);
        }
    }
    planned_ = true;
    return plan_;
}

}  // namespace brazier
