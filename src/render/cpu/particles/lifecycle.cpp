#include "render/cpu/particles/lifecycle.h"

#include "core/hash.h"

namespace brazier::cpu {
namespace {

/// The dead among the living are removed at most so many times in a life, and only if one in so many is dead.
constexpr Ticks kSweepsPerLife = 6;
constexpr std::uint32_t kLivingPerDead = 8;

/// An emitter's key, at one of its play's places.
Word key_at(const EmitterRecord& record, Word place) {
    return record.places != 0 ? brazier::derive(record.key, place) : record.key;
}

bool fires(const StreamRecord& stream, Word shot_key) {
    return stream.probability >= 1 ||
           brazier::unit_random(shot_key, static_cast<Word>(Salt::Chance)) < stream.probability;
}

}  // namespace

bool Lifecycle::needs_update(EmitterState& emitter) {
    const Ticks clock = emitter.values.clock;
    if (emitter.is_fresh || clock >= std::min(emitter.next_birth, emitter.next_death)) return true;
    emitter.needs_steps = emitter.needs_steps || clock != emitter.updated_at;
    emitter.updated_at = clock;
    return false;
}

double Lifecycle::late_births(const EmitterState& emitter) {
    const StreamRecord& stream = emitter.subject().record;
    if (stream.linger == 0) return 0;
    const Ticks since = emitter.is_fresh ? stream.delay - stream.lead : emitter.updated_at;
    const Ticks late = std::min(emitter.values.clock - since - stream.longest_life, stream.linger);
    if (late <= 0) return 0;
    if (stream.births == Births::Child)
        return static_cast<double>(emitter.family->emissions.size()) * emitter.subject().link.per_event;
    return static_cast<double>(emitter.record.capacity) * emitter.record.place_count * static_cast<double>(late) /
           static_cast<double>(stream.longest_life + stream.linger);
}

void Lifecycle::update(StreamState& stream, std::span<const Run> runs, const CellBuffer& heap, std::uint32_t stride) {
    const Subject& subject = stream.subject();
    stride_ = subject.record.linger > 0 ? stride : 1;
    nursery_.begin(stream, heap, emitters_.pool());
    for (const Run& run : runs) {
        EmitterState& emitter = *run.emitter;
        const Ticks clock = emitter.values.clock;
        const bool after_gap =
            emitter.is_fresh || clock - emitter.updated_at > subject.record.longest_life + subject.record.linger;
        if (emitter.is_fresh) {
            emitter.next_number = 0;
            emitter.next_sweep = clock;
            emitter.updated_at = emitter.next_birth = -kNever;
        }
        if (after_gap) {
            remove_first(emitter, emitter.particles.size());
        } else if (!subject.has_events()) {
            remove_dead(emitter);
        }
        if (clock >= emitter.next_birth || after_gap) add_births(emitter, heap, after_gap);
        emitter.needs_steps = emitter.needs_steps || clock != emitter.updated_at;
        emitter.updated_at = clock;
        emitter.is_fresh = false;
    }
    nursery_.finish();
    for (const Run& run : runs) plan_next(*run.emitter);
}

void Lifecycle::plan_next(EmitterState& emitter) const {
    const Subject& subject = emitter.subject();
    const Columns& particles = emitter.particles;
    const Ticks clock = emitter.values.clock;
    const Word* const deaths = particles.column(StreamPrograms::kDeathColumn);
    emitter.next_death = particles.size() == 0 ? kNever : clock + 1;
    if (particles.size() == 0 || subject.coarse_bits > 0) return;
    if (!subject.is_reborn_in_place()) {
        const Ticks oldest = clock + static_cast<std::int32_t>(deaths[0] - emitter.coarse(clock));
        emitter.next_death = std::max(std::min(oldest, emitter.next_sweep), clock + 1);
    } else if (particles.size() <= kBatchLanes) {
        // A larger population has a birth in nearly every frame.
        const Ticks soonest = clock + std::max(kernels_.soonest(deaths, particles.size(), emitter.coarse(clock)), 1);
        if (emitter.next_birth == clock + 1) emitter.next_birth = soonest;
        emitter.next_death = soonest;
    }
}

void Lifecycle::add_births(EmitterState& emitter, const CellBuffer& heap, bool after_gap) {
    const Subject& subject = emitter.subject();
    const StreamRecord& stream = subject.record;
    const Ticks to_clock = stream.delay - stream.lead;
    const Ticks now = emitter.values.clock - to_clock;
    const Span span{.now = now,
                    .last_birth = std::min(stream.last_birth, emitter.stopped_at - to_clock),
                    .oldest = now - stream.longest_life - stream.linger,
                    .to_clock = to_clock,
                    .dead = now - stream.longest_life};
    const Schedule schedule(heap, subject, emitter.record);
    nursery_.turn_to(emitter);
    emitter.next_birth = kNever;
    if (emitter.record.capacity == 0) return;
    if (stream.births == Births::Child) {
        add_children(emitter, schedule);
    } else if (emitter.stopped_at < stream.delay || span.last_birth < span.oldest - kStepMargin) {
        remove_first(emitter, emitter.particles.size());
    } else if (emitter.values.clock < stream.delay) {
        emitter.next_birth = stream.delay;
    } else {
        // What was prewarmed shows all at once.
        const bool begins = after_gap || emitter.updated_at < stream.delay;
        if (begins) emitter.updated_at = -kNever;
        if (subject.is_reborn_in_place()) {
            renew_population(emitter, schedule, span, emitter.particles.size() == 0);
        } else if (stream.births == Births::Population) {
            add_population(emitter, schedule, span);
        } else if (stream.births == Births::Burst) {
            add_shots(emitter, schedule, span, begins);
        } else {
            add_flow(emitter, schedule, span, begins);
        }
    }
}

void Lifecycle::date(BirthValues& birth, const EmitterState& emitter, const Span& span, Ticks due, Ticks born) {
    birth.clock = born + span.to_clock;
    // A birth that waits for a step still takes the place that its emitter had when it was due.
    birth.frame_clock = due + span.to_clock;
    birth.surface = emitter.surface;
    if (emitter.subject().is(StreamFlag::NeedsBirthCycle)) birth.cycle = cycle_at(emitter.subject().record, born);
}

Word Lifecycle::jumps_before(EmitterState& emitter, Ticks frame_clock) {
    const Ticks last = std::exchange(emitter.last_frame_clock, frame_clock);
    if (emitter.has_path && emitter.subject().shape == RecordShape::Segment &&
        nursery_.history().jumped_between(last, frame_clock))
        ++emitter.jumps;
    return emitter.jumps;
}

void Lifecycle::renew_population(EmitterState& emitter, const Schedule& schedule, const Span& span, bool all) {
    const EmitterRecord& record = emitter.record;
    const std::uint32_t count = record.slots * record.place_count;
    emitter.next_birth = emitter.values.clock + 1;
    BirthValues birth;
    const auto renew = [&](std::uint32_t number) {
        const Word slot = record.place_count == 1 ? number : number / record.place_count;
        const Word place = number - (slot * record.place_count);
        birth.play_key = birth.shot_key = key_at(record, place);
        const Schedule::Life life = schedule.life_at(birth.play_key, slot, span.now);
        date(birth, emitter, span, life.start, life.start);
        birth.rebirth = emitter.coarse(birth.clock + life.length);
        birth.key = life.key;
        birth.index = life.start >= 0 && life.start <= span.last_birth ? static_cast<float>(slot) : INFINITY;
        birth.life = std::max(seconds_of(life.length), 1e-7F);
        nursery_.add(birth, place, number);
    };
    if (all) {
        emitter.particles.append(emitters_.pool(), count, count);
        for (std::uint32_t number = 0; number < count; ++number) renew(number);
        return;
    }
    for (const Word number : find_due(emitter)) {
        // The coarse clock may bring it up a little early, and a simulated one would then begin again.
        if (emitter.subject().coarse_bits > 0) {
            const Word place = number % record.place_count;
            const Ticks start = schedule.life_at(key_at(record, place), number / record.place_count, span.now).start;
            if (start + span.to_clock <= emitter.updated_at) continue;
        }
        renew(number);
    }
}

void Lifecycle::add_population(EmitterState& emitter, const Schedule& schedule, const Span& span) {
    const EmitterRecord& record = emitter.record;
    const std::int64_t kept = std::max(record.capacity / std::max(record.slots, 1U), 1U);
    const Ticks after = std::max({span.oldest, emitter.updated_at - span.to_clock, Ticks{-1}});
    BirthValues birth;
    for (std::uint32_t number = 0; number < record.slots * record.place_count; ++number) {
        const Word slot = number / record.place_count;
        const Word place = number % record.place_count;
        birth.play_key = birth.shot_key = key_at(record, place);
        birth.index = static_cast<float>(slot);
        Schedule::Life life = schedule.life_at(birth.play_key, slot, span.now);
        emitter.next_birth = std::min(emitter.next_birth, life.start + life.length + span.to_clock);
        const Ticks earliest = number % stride_ == 0 ? after : std::max(after, span.dead);
        for (std::int64_t back = 0; back < kept && life.start > earliest; ++back) {
            date(birth, emitter, span, life.start, life.start);
            birth.key = life.key;
            birth.life = std::max(seconds_of(life.length), 1e-7F);
            const auto turn = static_cast<Word>(static_cast<Word>(life.number + (2 * kept)) % kept);
            birth.slot = ((slot + (record.slots * turn)) * record.place_count) + place;
            if (life.start <= span.last_birth) nursery_.add(birth, place);
            life = schedule.life_at(birth.play_key, slot, life.start - 1);
        }
    }
}

void Lifecycle::add_shots(EmitterState& emitter, const Schedule& schedule, const Span& span, bool after_gap) {
    const EmitterRecord& record = emitter.record;
    const StreamRecord& stream = emitter.subject().record;
    if (record.slots == 0) return;
    // Each place has its own jitter, so a shot is looked at again for as long as any of them may be to come.
    const Ticks spread = record.places != 0 ? stream.shot_jitter : 0;
    const Ticks updated = emitter.updated_at - span.to_clock;
    std::uint64_t shot =
        std::max(emitter.next_number, after_gap ? schedule.first_shot_after(span.oldest - stream.shot_jitter) : 0);
    const std::uint64_t end = schedule.first_shot_after(std::min(span.now, span.last_birth) + stream.shot_jitter);
    const std::uint64_t last = shot + std::max(record.capacity / record.slots, 1U) + 1;
    const Word shots_kept = std::max(record.pool_slots / record.slots, 1U);
    emitter.next_number = shot;
    BirthValues birth;
    for (; shot < std::min(end, last); ++shot) {
        const auto count = static_cast<Word>(shot);
        bool is_over = true;
        for (Word place = 0; place < record.place_count; ++place) {
            birth.play_key = key_at(record, place);
            birth.shot_key = brazier::derive(birth.play_key, count);
            const Ticks due = schedule.time_of_shot(shot, birth.shot_key);
            const Ticks born = schedule.on_its_step(due);
            const Ticks shows_at = std::max(due, born);
            is_over = is_over && shows_at <= span.now;
            if (shows_at > span.now || shows_at <= updated || due < 0 || due > span.last_birth || born <= span.oldest ||
                !fires(stream, birth.shot_key))
                continue;
            date(birth, emitter, span, due, born);
            const Word first_serial = (count * (record.slots + 1)) + jumps_before(emitter, birth.frame_clock);
            for (Word index = 0; index < record.slots; index += born <= span.dead ? stride_ : 1) {
                birth.key = brazier::derive(~birth.shot_key, index);
                birth.index = static_cast<float>(index);
                birth.slot = (((count % shots_kept * record.slots) + index) * record.place_count) + place;
                birth.serial = first_serial + index;
                nursery_.add(birth, place);
            }
        }
        if (is_over && emitter.next_number == shot) ++emitter.next_number;
    }
    if (shot < end) emitter.next_number = end;
    const Ticks next = schedule.time_of_shot(emitter.next_number,
                                             brazier::derive(record.key, static_cast<Word>(emitter.next_number))) -
                       (2 * spread);
    if (next <= span.last_birth) emitter.next_birth = next + span.to_clock;
}

void Lifecycle::add_flow(EmitterState& emitter, const Schedule& schedule, const Span& span, bool after_gap) {
    const EmitterRecord& record = emitter.record;
    if (record.segments[3] == 0) return;
    std::uint64_t number = std::max(emitter.next_number, schedule.first_number_kept());
    if (after_gap || emitter.is_cut) {
        const std::uint64_t first = schedule.numbers_between(span.oldest, std::min(span.now, span.last_birth))[0];
        number = std::max(number, first);
        // Short of room, the oldest give way.
        const StreamPrograms& programs = emitter.stream->programs;
        const bool is_coarse = emitter.subject().coarse_bits > 0;
        const Word* const births = emitter.particles.column(is_coarse ? programs.column_of(&BirthValues::coarse_clock)
                                                                      : programs.column_of(&BirthValues::clock));
        const Word oldest = emitter.coarse(schedule.on_its_step(schedule.time_of_birth(first)) + span.to_clock);
        std::uint32_t gone = 0;
        while (gone < emitter.particles.size() && static_cast<std::int32_t>(births[gone] - oldest) < 0) ++gone;
        remove_first(emitter, gone);
    }
    BirthValues birth;
    const std::uint64_t end = std::min(record.end_number, number + record.capacity + 2);
    for (; number < end; ++number) {
        const Ticks due = schedule.time_of_birth(number);
        const Ticks born = schedule.on_its_step(due);
        if (due > span.last_birth) break;
        if (std::max(due, born) > span.now) {
            emitter.next_birth = std::max(due, born) + span.to_clock;
            break;
        }
        if (due < 0 || born <= span.oldest) continue;
        const auto count = static_cast<Word>(number);
        date(birth, emitter, span, due, born);
        birth.index = static_cast<float>(count % kIndexPeriod);
        birth.serial = count + jumps_before(emitter, birth.frame_clock);
        for (Word place = 0; place < record.place_count; ++place) {
            birth.play_key = birth.shot_key = key_at(record, place);
            birth.key = brazier::derive(~birth.play_key, count);
            if (emitter.family) birth.slot = (count % std::max(record.pool_slots, 1U) * record.place_count) + place;
            nursery_.add(birth, place);
        }
        if (born <= span.dead) number = std::min(number + stride_, end) - 1;
    }
    emitter.next_number = number;
    if (number == end && end < record.end_number) {
        // More are due than it has room for, so those that it cannot keep are skipped.
        emitter.next_number =
            std::max(number, schedule.numbers_between(span.oldest, std::min(span.now, span.last_birth))[0]);
        emitter.next_birth = emitter.values.clock + 1;
    }
}

void Lifecycle::add_children(EmitterState& emitter, const Schedule& schedule) {
    // There may be some dead among those that it has.
    std::int64_t room = (std::int64_t{2} * emitter.record.capacity) - emitter.particles.size();
    std::erase_if(emitter.family->emissions, [&](Emission& emission) {
        const bool has_more = emission.due > emitter.values.clock || emit(emitter, schedule, emission, room);
        if (has_more) emitter.next_birth = std::min(emitter.next_birth, emission.due);
        return !has_more;
    });
}

bool Lifecycle::emit(EmitterState& emitter, const Schedule& schedule, Emission& emission, std::int64_t& room) {
    const Subject& subject = emitter.subject();
    const StreamRecord& stream = subject.record;
    const SimulationRecord& link = subject.link;
    const Ticks clock = emitter.values.clock;
    const bool is_lifelong = link.moment == Moment::Life;
    const float late = subject.is(StreamFlag::Stepped) ? 1.0F / kStepsPerSecond : 0;
    BirthValues birth{.frame_clock = emission.frame_clock,
                      .play_key = emitter.record.key,
                      .surface = emitter.surface,
                      .parents_anchor = emission.anchor,
                      .position = emission.position,
                      .velocity = emission.velocity,
                      .tint = emission.tint,
                      .frame = emission.frame};
    for (; emission.shot * link.per_shot < link.per_event; ++emission.shot, emission.wait = NAN) {
        if (std::isnan(emission.wait)) emission.wait = is_lifelong ? 0 : schedule.emission_time(emission.shot);
        const float wait = emission.wait;
        if (wait >= kNoBirth) break;
        birth.clock = emission.clock + static_cast<Ticks>(std::min(wait, 1e7F) * float{kTicksPerSecond});
        if (birth.clock > clock) {
            emission.due = birth.clock;
            return true;
        }
        birth.shot_key = brazier::derive(emission.key, emission.shot);
        if (clock - birth.clock >= stream.longest_life + stream.linger || !fires(stream, birth.shot_key)) continue;
        birth.cycle =
            std::max(emission.since + wait - late - seconds_of(stream.delay), 0.0F) / seconds_of(stream.duration);
        for (Word index = 0; index < link.per_shot && room > 0; ++index, --room) {
            const Word member = (emission.shot * link.per_shot) + index;
            if (clock - birth.clock >= stream.longest_life && (emission.first_slot + member) % stride_ != 0) continue;
            birth.index = static_cast<float>(link.way == static_cast<Word>(Births::Burst) ? index : member);
            birth.key = brazier::derive(~birth.shot_key, member);
            birth.slot = emission.first_slot + member;
            nursery_.add(birth, emission.place);
        }
    }
    return false;
}

std::span<const Word> Lifecycle::find_due(const EmitterState& emitter) {
    const Columns& particles = emitter.particles;
    found_.fit(particles.size());
    const Word now = emitter.coarse(emitter.values.clock);
    return {found_.data(),
            kernels_.find_due(particles.column(StreamPrograms::kDeathColumn), particles.size(), now, found_.data())};
}

void Lifecycle::remove_dead(EmitterState& emitter) {
    Columns& particles = emitter.particles;
    if (particles.size() == 0 || emitter.subject().is_reborn_in_place()) return;
    const Word now = emitter.coarse(emitter.values.clock);
    const Word* const deaths = particles.column(StreamPrograms::kDeathColumn);
    std::uint32_t dead = 0;
    while (dead < particles.size() && static_cast<std::int32_t>(deaths[dead] - now) <= 0) ++dead;
    remove_first(emitter, dead);
    if (emitter.values.clock < emitter.next_sweep || particles.size() == 0) return;

    emitter.next_sweep = emitter.values.clock + (emitter.subject().record.longest_life / kSweepsPerLife);
    const std::span<const Word> found = find_due(emitter);
    if (found.size() * kLivingPerDead < particles.size()) return;
    if (emitter.subject().has_children) {
        for (const Word particle : found) release(emitter, particle);
    }
    particles.remove(found);
}

void Lifecycle::remove_first(EmitterState& emitter, std::uint32_t count) {
    if (count == 0) return;
    for (std::uint32_t particle = 0; particle < count && emitter.subject().has_children; ++particle)
        release(emitter, particle);
    emitter.particles.remove_first(count);
    if (emitter.particles.size() == 0) emitter.particles.clear();
}

void Lifecycle::release(EmitterState& parent, std::uint32_t particle) {
    const Word anchor = parent.particles.column(parent.stream->programs.column_of(&BirthValues::anchor))[particle];
    parent.family->free_anchors.push_back(anchor);
    emitters_.for_each_child(parent, [anchor](const EmitterState& child) {
        if (anchor < child.family->rings.size()) child.family->rings[anchor].is_open = false;
    });
}

}  // namespace brazier::cpu
