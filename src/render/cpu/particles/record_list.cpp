#include "render/cpu/particles/record_list.h"

#include "core/ranges.h"
#include "gpu/coverage.h"
#include "render/cpu/particles/sort_key.h"

namespace brazier::cpu {
namespace {

/// Copying so many sorted records into place is worth a thread.
constexpr std::size_t kCopiesPerThread = 32768;
/// More than 8 MiB of records would not stay in the cache, and are quicker to write past it.
constexpr std::size_t kCachedRecords = 131072;
/// Records with few vertices share a draw with those that have more, and leave the rest of theirs unused. So many
/// unused ones cost about as much as the draw that they save.
constexpr std::uint64_t kVerticesPerDraw = 16384;
/// The layer of a play whose order is zero, and of the host's own objects.
constexpr Word kUsualLayer = Word{kHighestPlayOrder + 1} << kDepthBits;

/// Streams with the same one always share a command.
auto state_of(const DrawCommand& command) {
    return std::tuple(command.mesh, command.blend, command.writes_depth, command.reads_color);
}

/// Of an emitter's particles, those that the frame budget leaves.
float share_in_budget(const EmitterState& emitter, const Thinning& thinning) {
    const std::uint32_t priority = (emitter.flags >> kPlayPriorityShift) % kPlayPriorities;
    if (priority > thinning.priority || emitter.subject().looks(LookFlag::Segment)) return 1;
    const float spared = float{kNeverThinned} / static_cast<float>(std::max(emitter.record.capacity, kNeverThinned));
    return std::max(priority == thinning.priority ? thinning.share : thinning.least_share, spared);
}

/// Likewise, those that its distance leaves.
float share_shown(const EmitterState& emitter, const ViewValues& view) {
    const vec2 thinning = emitter.subject().record.thinning;
    if (thinning.y == 0 || emitter.record.places != 0) return 1;
    const float distance = glm::length((view.axes * emitter.pose.position) + view.origin) / emitter.pose.scale;
    const float u = std::clamp((distance - thinning.x) / std::max(thinning.y - thinning.x, 1e-20F), 0.0F, 1.0F);
    return 1 - (u * u * (3 - (2 * u)));
}

/// One record in so many is kept, so that they cannot stall a GPU.
std::size_t thinning_stride(double pixels, const Viewport& viewport) {
    const double most =
        std::min(double{gpu::kMaxCoveredViews} * viewport.width * viewport.height, double{gpu::kMaxCoveredPixels});
    return pixels > most ? static_cast<std::size_t>(std::min(std::ceil(pixels / most), 1e9)) : 1;
}

}  // namespace

DrawCommand RecordList::command_for(const StreamState& stream) const {
    const Subject& subject = stream.subject();
    const bool multiplies = subject.looks(LookFlag::Multiply) || subject.looks(LookFlag::Subtract);
    return {.vertices = has_octagons_ && subject.shape == RecordShape::Sprite ? kOctagonVertices : stream.vertices,
            .mesh = subject.shape == RecordShape::WholeMesh ? subject.look_address : 0,
            .blend = multiplies ? ListBlend::Multiply : ListBlend::Premultiplied,
            .writes_depth = writes_depth(stream),
            .reads_depth = subject.looks(LookFlag::Soft) || (subject.looks(LookFlag::Decal) && projects_),
            .reads_color = subject.looks(LookFlag::Distort)};
}

DrawList RecordList::build(const ListView& view, const ViewSetup& setup, Variant variant, const Frame& frame) {
    commands_.clear();
    thinning_ = frame.thinning;
    size_ = dropped_ = 0;
    plan(view, setup, variant);
    evaluate(setup, frame.heap);
    const Coverage covered = coverage();
    has_octagons_ = covered.pixels > static_cast<double>(covered.records) * gpu::kOctagonPixels;
    const std::size_t stride = thinning_stride(covered.pixels, view.viewport);
    close_gaps(stride > 1);
    append_sorted(view.splits);
    if (stride > 1) thin(stride);
    DrawList list;
    list.records = {records_.data(), size_};
    list.commands = commands_;
    list.has_octagons = has_octagons_;
    return list;
}

void RecordList::plan(const ListView& view, const ViewSetup& setup, Variant variant) {
    const std::span<StreamState*> streams = emitters_.selected();
    has_depth_ = view.has_depth;
    projects_ = !view.options.flat_decals;
    sorts_ = !view.splits.empty() || std::ranges::any_of(streams, [this](const StreamState* stream) {
        const auto has_items = [](const EmitterState* emitter) { return RecordWriter::items_of(*emitter) > 0; };
        return !stream->subject().looks(LookFlag::Additive) && !writes_depth(*stream) &&
               std::ranges::any_of(stream->selected, has_items);
    });
    // The sort keeps this order at equal depths, where a stream's place in its effect decides.
    std::ranges::sort(streams, {}, [this](const StreamState* stream) {
        const bool has_own_draw = !is_sorted(*stream) && stream->subject().shape == RecordShape::WholeMesh;
        return std::tuple(!writes_depth(*stream), !has_own_draw, stream->subject().record.sort_bits & kLastPlace,
                          stream->serial);
    });
    ++views_;
    sorter_.clear_levels();
    work_.clear();
    for (StreamState* stream : streams) add_work(*stream, setup, variant);
}

void RecordList::add_work(StreamState& stream, const ViewSetup& setup, Variant variant) {
    const Subject& subject = stream.subject();
    const std::uint32_t levels = is_sorted(stream) ? subject.record.sort_bits >> kLevelsShift : 0;
    bool has_items = false;
    for (EmitterState* emitter : stream.selected) {
        if (RecordWriter::items_of(*emitter) == 0) continue;
        has_items = true;
        variant.pose = std::max(variant.pose, emitter->pose_kind);
        const float in_budget = share_in_budget(*emitter, thinning_);
        variant.is_dimmed = variant.is_dimmed || emitter->values.fade < 1 || in_budget < 1;
        emitter->values.share = in_budget * share_shown(*emitter, setup.values);
        if (levels == 0) continue;
        EmitterState& first = emitters_[emitter->first_emitter];
        if (std::exchange(first.levels_view, views_) != views_) first.values.first_level = sorter_.add_levels(levels);
        emitter->values.first_level = first.values.first_level;
    }
    if (!has_items) return;
    stream.program = &stream.programs.draw(variant);
    const bool is_joined = subject.shape == RecordShape::Segment;
    const std::uint64_t cost = (stream.program->cost() + (is_joined ? stream.programs.segments().cost() : 0)) *
                               RecordWriter::records_per_item(subject);
    for (EmitterState* emitter : stream.selected) {
        if (emitter->values.share > 0) work_.add(*emitter, RecordWriter::items_of(*emitter), cost, !is_joined);
    }
}

void RecordList::evaluate(const ViewSetup& setup, const CellBuffer& heap) {
    // Each part begins where those before it would end if they kept everything.
    part_count_ = work_.divide(workers_.threads());
    if (parts_.size() < part_count_) parts_.resize(part_count_);
    std::uint64_t direct = 0;
    std::uint64_t unsorted = 0;
    for (std::uint32_t number = 0; number < part_count_; ++number) {
        parts_[number].direct = {.next = static_cast<std::size_t>(direct)};
        parts_[number].unsorted = {.next = static_cast<std::size_t>(unsorted)};
        for_each_stream(work_.part(number), [&](const StreamState& stream, std::span<const Run> runs) {
            for (const Run& run : runs)
                (is_sorted(stream) ? unsorted : direct) +=
                    std::uint64_t{run.count} * RecordWriter::records_per_item(stream.subject());
        });
    }
    if (direct + unsorted > INT32_MAX) throw std::bad_alloc();
    records_.fit(static_cast<std::size_t>(direct + unsorted));
    unsorted_.fit(static_cast<std::size_t>(unsorted));
    keys_.fit(static_cast<std::size_t>(unsorted));
    first_levels_.fit(static_cast<std::size_t>(unsorted));
    streams_.fit(static_cast<std::size_t>(unsorted));

    workers_.run(part_count_, [&](Worker& worker, std::uint32_t number) {
        Part& part = parts_[number];
        part.direct_sections.clear();
        part.unsorted_sections.clear();
        part.direct.records = records_.data();
        part.unsorted.records = unsorted_.data();
        part.unsorted.keys = keys_.data();
        part.direct.bypasses_cache = part.unsorted.bypasses_cache = direct + unsorted > kCachedRecords;
        for_each_stream(work_.part(number), [&](StreamState& stream, std::span<const Run> runs) {
            RecordCursor& cursor = is_sorted(stream) ? part.unsorted : part.direct;
            const std::size_t first = cursor.next;
            part.unsorted.levels =
                (stream.subject().record.sort_bits >> kLevelsShift) != 0 ? first_levels_.data() : nullptr;
            worker.writer.draw(stream, runs, setup, heap, cursor);
            if (cursor.next == first) return;
            (is_sorted(stream) ? part.unsorted_sections : part.direct_sections)
                .push_back({.stream = &stream, .first = first, .count = cursor.next - first});
        });
        kernels_.finish_stores();
    });
}

bool RecordList::can_join(const DrawCommand& last, const DrawCommand& next, std::size_t count) const {
    if (last.blend != next.blend || last.writes_depth != next.writes_depth || last.reads_color != next.reads_color)
        return false;
    const std::uint64_t drawn = (std::uint64_t{last.count} + count) * std::max(last.vertices, next.vertices);
    return drawn <=
           allowance_ + (std::uint64_t{next.vertices} * count) + (next.mesh != last_mesh_ ? kVerticesPerDraw : 0);
}

void RecordList::add_command(const StreamState& stream, std::size_t count, float depth, bool may_merge) {
    DrawCommand command = command_for(stream);
    command.first = static_cast<std::uint32_t>(size_);
    command.depth = depth;
    const std::uint64_t vertices = std::uint64_t{command.vertices} * count;
    if (may_merge && !commands_.empty() && can_join(commands_.back(), command, count)) {
        DrawCommand& last = commands_.back();
        last.vertices = std::max(last.vertices, command.vertices);
        if (last.mesh != command.mesh) last.mesh = 0;
        allowance_ += vertices + (command.mesh != last_mesh_ ? kVerticesPerDraw : 0);
    } else {
        commands_.push_back(command);
        allowance_ = vertices;
    }
    last_mesh_ = command.mesh;
    commands_.back().count += static_cast<std::uint32_t>(count);
    commands_.back().reads_depth = commands_.back().reads_depth || command.reads_depth;
    size_ += count;
}

void RecordList::close_gaps(bool keeps_order) {
    sections_.clear();
    for (const Part& part : std::span(parts_).first(part_count_))
        sections_.insert(sections_.end(), part.direct_sections.begin(), part.direct_sections.end());
    for (auto first = sections_.begin(); first != sections_.end();) {
        const auto state = state_of(command_for(*first->stream));
        const auto end = std::find_if(first, sections_.end(), [&](const Section& section) {
            return state_of(command_for(*section.stream)) != state;
        });
        std::size_t next = size_;
        for (const Section& section : std::span(first, end))
            add_command(*section.stream, section.count, writes_depth(*section.stream) ? INFINITY : 0, true);
        for (const bool in_order = keeps_order || writes_depth(*first->stream); in_order && first != end; ++first) {
            const DrawRecord* const from = &records_[first->first];
            if (first->first != next) std::copy(from, from + first->count, &records_[next]);
            next += first->count;
        }
        // Light adds up in any order, so a command's last records fill its gaps and the rest stay.
        for (auto last = end - 1; next < size_;) {
            if (first->first <= next) {
                next += first->count;
                ++first;
                continue;
            }
            const std::size_t count = std::min({first->first - next, last->count, size_ - next});
            last->count -= count;
            std::copy_n(&records_[last->first + last->count], count, &records_[next]);
            next += count;
            if (last->count == 0 && last != first) --last;
        }
        first = end;
    }
}

void RecordList::append_sorted(std::span<const float> splits) {
    sections_.clear();
    for (const Part& part : std::span(parts_).first(part_count_))
        sections_.insert(sections_.end(), part.unsorted_sections.begin(), part.unsorted_sections.end());
    if (sections_.empty()) return;
    const std::span<SortEntry> entries = sorter_.sort(sections_, keys_.data(), first_levels_.data());
    const auto differs = [this](const Section& section) {
        return state_of(command_for(*section.stream)) != state_of(command_for(*sections_[0].stream));
    };
    is_mixed_ = std::ranges::any_of(sections_, differs);
    if (is_mixed_) {
        for (const Section& section : sections_) std::fill_n(&streams_[section.first], section.count, section.stream);
    }

    DrawRecord* const sorted = records_.data() + size_;
    splits_.assign(splits.begin(), splits.end());
    std::ranges::sort(splits_, std::greater());
    auto first = entries.begin();
    for (std::size_t passed = 0; passed <= splits_.size(); ++passed) {
        const bool is_last = passed == splits_.size();
        const auto end =
            is_last ? entries.end()
                    : std::ranges::lower_bound(first, entries.end(), kUsualLayer | depth_key(splits_[passed]).word(),
                                               {}, &SortEntry::key);
        add_sorted_commands({first, end}, {.low = is_last ? -INFINITY : std::nextafter(splits_[passed], INFINITY),
                                           .high = passed > 0 ? splits_[passed - 1] : INFINITY});
        first = end;
    }

    const auto parts =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(entries.size() / kCopiesPerThread, 1, workers_.threads()));
    workers_.run(parts, [&](Worker& /*worker*/, std::uint32_t part) {
        const std::size_t from = entries.size() / parts * part;
        const std::size_t count = part + 1 == parts ? entries.size() - from : entries.size() / parts;
        kernels_.arrange(unsorted_.data(), entries.subspan(from, count), sorted + from,
                         entries.size() > kCachedRecords);
        kernels_.finish_stores();
    });
}

void RecordList::add_sorted_commands(std::span<SortEntry> entries, Range depths) {
    const auto depth_of = [depths](const SortEntry& entry) {
        return std::min(std::max(distance_of(entry.key), depths.low), depths.high);
    };
    if (entries.empty()) return;
    if (!is_mixed_) {
        add_command(*sections_[0].stream, entries.size(), depth_of(entries[0]), false);
        for (const Section& section : sections_) add_command(*section.stream, 0, 0, true);
        return;
    }
    group_additive(entries);
    for (auto first = entries.begin(); first != entries.end();) {
        const StreamState* const stream = streams_[first->record];
        const auto end =
            std::find_if(first, entries.end(), [&](SortEntry entry) { return streams_[entry.record] != stream; });
        add_command(*stream, static_cast<std::size_t>(end - first), depth_of(*first), first != entries.begin());
        first = end;
    }
}

void RecordList::group_additive(std::span<SortEntry> entries) {
    const auto is_additive_mesh = [](const Section& section) {
        return section.stream->subject().looks(LookFlag::Additive) &&
               section.stream->subject().shape == RecordShape::WholeMesh;
    };
    if (std::ranges::none_of(sections_, is_additive_mesh)) return;
    const auto is_additive = [this](SortEntry entry) {
        return streams_[entry.record]->subject().looks(LookFlag::Additive);
    };
    const auto is_sprite = [this](SortEntry entry) {
        return streams_[entry.record]->subject().shape != RecordShape::WholeMesh;
    };
    for (auto first = entries.begin(); first != entries.end();) {
        first = std::find_if(first, entries.end(), is_additive);
        const auto end = std::find_if_not(first, entries.end(), is_additive);
        // Each stream's records have numbers that are together.
        std::ranges::sort(std::partition(first, end, is_sprite), end, {}, &SortEntry::record);
        first = end;
    }
}

RecordList::Coverage RecordList::coverage() const {
    Coverage sum;
    for (const Part& part : std::span(parts_).first(part_count_)) {
        sum.pixels += part.direct.coverage + part.unsorted.coverage;
        for (const auto* sections : {&part.direct_sections, &part.unsorted_sections}) {
            for (const Section& section : *sections) sum.records += section.count;
        }
    }
    return sum;
}

void RecordList::thin(std::size_t stride) {
    std::size_t kept = 0;
    for (DrawCommand& command : commands_) {
        const std::size_t end = std::size_t{command.first} + command.count;
        std::size_t next = (command.first + stride - 1) / stride * stride;
        command.first = static_cast<std::uint32_t>(kept);
        for (; next < end; next += stride) records_[kept++] = records_[next];
        command.count = static_cast<std::uint32_t>(kept) - command.first;
    }
    std::erase_if(commands_, [](const DrawCommand& command) { return command.count == 0; });
    dropped_ = std::exchange(size_, kept) - kept;
}

void RecordList::trim() {
    sorter_.trim();
    records_.trim();
    unsorted_.trim();
    keys_.trim();
    first_levels_.trim();
    streams_.trim();
}

}  // namespace brazier::cpu
