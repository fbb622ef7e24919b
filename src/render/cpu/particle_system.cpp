#include "render/cpu/particle_system.h"

#include <cstring>

#include "core/text.h"
#include "render/cpu/particles/record_list.h"
#include "render/cpu/particles/simulator.h"

namespace brazier::cpu {
namespace {

/// Memory that has not been needed for so many frames is given back.
constexpr std::uint32_t kFramesPerTrim = 256;

bool has_particles(const EmitterState& emitter) {
    return !emitter.is(PlayFlag::Hidden) && emitter.subject().record.births != Births::Trail;
}

/// Whether a view takes the emitter's play, by its layers and its distance.
bool is_chosen(const EmitterState& emitter, const DrawOptions& options, const ViewValues& view) {
    if (((emitter.is(PlayFlag::Layered) ? emitter.layers : 1) & options.play_layers) == 0) return false;
    if (options.plays_from == DrawOptions{}.plays_from && options.plays_to == DrawOptions{}.plays_to) return true;
    const float ahead = -((view.axes * emitter.pose.position) + view.origin).z;
    return ahead >= options.plays_from && ahead < options.plays_to;
}

}  // namespace

struct ParticleSystem::Impl {
    explicit Impl(const RendererOptions& given) : options(given), emitters(given), workers(given.cpu, emitters) {}

    /// Takes the frame's changes, and then runs `action`. Throws OutOfMemory, after which all is worked out afresh.
    template <class Action>
    void with_frame(const Frame& frame, const Action& action) {
        try {
            emitters.update(frame, likely);
            action();
        } catch (const std::bad_alloc&) {
            emitters.forget_all();
            fail(ErrorCode::OutOfMemory, "there is no memory for so many particles; lower the world's particle_budget");
        }
    }

    /// Selects the emitters with particles for which `is_wanted` holds, and brings them up to date.
    template <class IsWanted>
    void select(const Frame& frame, const IsWanted& is_wanted) {
        simulator.step_shown(frame);
        emitters.select_all(frame.now,
                            [&](const EmitterState& emitter) { return has_particles(emitter) && is_wanted(emitter); });
        simulator.update_selected(frame.heap);
    }

    void select_play(const Frame& frame, std::uint32_t first_emitter) {
        simulator.step_shown(frame);
        for (Word number = first_emitter; number != EmitterInstance::kNone; number = frame.emitters[number].next) {
            if (emitters[number].stream != nullptr && has_particles(emitters[number]))
                emitters.select(number, frame.now);
        }
        simulator.update_selected(frame.heap);
    }

    void select_shining(const Frame& frame, const ViewSetup& view) {
        simulator.step_shining(frame);
        for (const Word number : emitters.bounds().find_shining(view)) {
            if (has_particles(emitters[number])) emitters.select(number, frame.now);
        }
        simulator.update_selected(frame.heap);
    }

    /// The records that `program_of(stream, pose)` gives for the selected emitters. Valid until the next call.
    template <class ProgramOf>
    std::span<const DrawRecord> record_selected(const CellBuffer& heap, const ProgramOf& program_of) {
        work.clear();
        std::size_t particles = 0;
        for (StreamState* stream : emitters.selected()) {
            PoseKind pose = PoseKind::Moved;
            for (EmitterState* emitter : stream->selected) {
                pose = std::max(pose, emitter->pose_kind);
                particles += emitter->particles.size();
                work.add(*emitter, emitter->particles.size(), 1, true);
            }
            stream->program = &program_of(*stream, pose);
        }
        scratch.fit(particles);
        RecordCursor cursor{.records = scratch.data()};
        workers.run(work.divide(1), [&](Worker& worker, std::uint32_t part) {
            for_each_stream(work.part(part), [&](const StreamState& stream, std::span<const Run> runs) {
                worker.writer.write(stream, runs, no_view, heap, cursor);
            });
        });
        return {scratch.data(), cursor.next};
    }

    void count(const Frame& frame) {
        select(frame, [](const EmitterState& /*emitter*/) { return true; });
        for (StreamState* stream : emitters.selected()) {
            census.begin(stream->programs.census(), no_view, frame.heap);
            work.clear();
            for (EmitterState* emitter : stream->selected) work.add(*emitter, emitter->particles.size(), 1, true);
            if (work.divide(1) == 0) continue;
            census.for_batches(work.part(0), [this] {
                census.run();
                for (std::size_t lane = 0; lane < census.size(); ++lane) {
                    tally.living += census.result(0)[lane] & 1U;
                    tally.lights += census.result(1)[lane] & 1U;
                }
            });
        }
    }

    const RendererOptions& options;
    Emitters emitters;
    Workers workers;
    Simulator simulator{emitters, workers};
    RecordList records{emitters, workers};
    WorkList work;
    Buffer<DrawRecord> scratch;
    Batch census;
    ViewSetup no_view;
    Variant likely;  ///< That of the latest view.
    Tally tally;
    std::uint32_t frames = 0;
};

ParticleSystem::ParticleSystem(const RendererOptions& options) : impl_(std::make_unique<Impl>(options)) {}

ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::prepare(std::span<const LoadedStream> streams, const CellBuffer& heap) {
    impl_->emitters.prepare(streams, heap, impl_->likely);
}

void ParticleSystem::begin_frame() {
    impl_->simulator.begin_frame();
    if (++impl_->frames % kFramesPerTrim != 0) return;
    impl_->emitters.trim();
    impl_->records.trim();
    impl_->scratch.trim();
    for (const auto& worker : impl_->workers.all()) {
        worker->lifecycle.trim();
        worker->writer.trim();
    }
}

void ParticleSystem::find_events(const Frame& frame) {
    impl_->with_frame(frame, [&] { impl_->simulator.step_reporting(frame); });
}

void ParticleSystem::deliver_events(ParticleEvents& events) { impl_->simulator.deliver_events(events); }

std::vector<Particle> ParticleSystem::read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) {
    std::vector<Particle> particles;
    impl_->with_frame(frame, [&] {
        if (first_emitter) {
            impl_->select_play(frame, *first_emitter);
        } else {
            impl_->select(frame, [](const EmitterState& /*emitter*/) { return true; });
        }
        const auto dump = [](StreamState& stream, PoseKind /*pose*/) -> const Program& {
            return stream.programs.dump();
        };
        for (const DrawRecord& record : impl_->record_selected(frame.heap, dump)) {
            const auto found = std::bit_cast<DumpValues>(record);
            const EmitterState& emitter = impl_->emitters[found.emitter];
            particles.push_back({.play = {emitter.play},
                                 .emitter = emitter.stream->emitter,
                                 .id = found.key,
                                 .position = to_public(found.position),
                                 .size = to_public(found.size),
                                 .size_in_pixels = emitter.subject().is(StreamFlag::PixelSize),
                                 .color = to_color(found.color),
                                 .rotation = found.rotation * 360,
                                 .frame = found.frame,
                                 .age = found.age,
                                 .life = found.life});
        }
    });
    return particles;
}

DrawList ParticleSystem::list(const ListView& view, const Frame& frame) {
    Impl& own = *impl_;
    const ViewSetup setup(view, frame.lights.uniform());
    own.likely = {.in_display_space = view.options.color_space == ColorSpace::Display,
                  .in_fog = setup.values.fog_density != 0 || setup.values.depth_fog != vec3(0)};
    own.tally = {};
    DrawList list;
    own.with_frame(frame, [&] {
        if (own.options.measure) own.count(frame);
        own.simulator.step_shown(frame);
        for (const Word number : own.emitters.bounds().find_in_view(setup)) {
            if (is_chosen(own.emitters[number], view.options, setup.values)) own.emitters.select(number, frame.now);
        }
        own.simulator.update_selected(frame.heap);
        list = own.records.build(view, setup, own.likely, frame);
    });
    own.tally.overload = {.dropped = own.records.dropped(), .skipped_births = own.simulator.skipped_births()};
    return list;
}

void ParticleSystem::list_lights(const Frame& frame, std::vector<ListLight>& lights, const ListView* view) {
    if (!frame.emitters.workload().has(Work::Lights)) return;
    impl_->with_frame(frame, [&] {
        if (view != nullptr) {
            impl_->select_shining(frame, ViewSetup(*view, frame.lights.uniform()));
        } else {
            impl_->select(frame,
                          [](const EmitterState& emitter) { return emitter.subject().is(StreamFlag::EmitsLight); });
        }
        const auto shining = [](StreamState& stream, PoseKind pose) -> const Program& {
            return stream.programs.lights(pose);
        };
        for (const DrawRecord& record : impl_->record_selected(frame.heap, shining))
            lights.push_back(std::bit_cast<std::array<ListLight, 2>>(record)[0]);
    });
}

const LookTable& ParticleSystem::looks() const { return impl_->emitters.looks(); }

ParticleSystem::Tally ParticleSystem::tally() const { return impl_->tally; }

}  // namespace brazier::cpu
