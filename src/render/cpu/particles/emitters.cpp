#include "render/cpu/particles/emitters.h"

#include "render/cpu/particles/play_history.h"

namespace brazier::cpu {
namespace {

void measure_mesh(Subject& subject, const StreamCells& cells) {
    const std::uint32_t corners = 3 * subject.record.pieces;
    for (std::uint32_t number = 0; number < corners; ++number) {
        const vec3 position = cells.read<CornerRecord>(subject.record.mesh, number).position;
        subject.mesh_center += position / static_cast<float>(corners);
        subject.mesh_radius = std::max(subject.mesh_radius, glm::length(position));
    }
    subject.mesh_hollow = subject.mesh_radius;
    for (std::uint32_t first = 0; first < corners; first += 3) {
        const auto corner = [&](std::uint32_t end) {
            return cells.read<CornerRecord>(subject.record.mesh, first + end).position;
        };
        const vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (const float area = glm::length(normal); area > 1e-6F * subject.mesh_radius * subject.mesh_radius)
            subject.mesh_hollow =
                std::min(subject.mesh_hollow, std::abs(glm::dot(normal, corner(0) - subject.mesh_center)) / area);
    }
}

Subject subject_of(const LoadedStream& loaded, const StreamCells& cells, const RendererOptions& options) {
    const Stream& stream = *loaded.stream;
    const Ticks span = stream.record.longest_life + stream.record.linger;
    Subject subject{.record = cells.read<StreamRecord>(0),
                    .look = stream.look,
                    .link = stream.simulation,
                    .affectors = stream.affectors,
                    .track = stream.track,
                    .shape = shape_of(stream),
                    .coarse_bits = static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint64_t>(span) >> 29U)),
                    .has_children = loaded.has_children,
                    .has_lifelong_child = loaded.has_lifelong_child,
                    .is_followed = loaded.is_followed,
                    .options = &options.cpu};
    if (subject.looks(LookFlag::Triangle)) measure_mesh(subject, cells);
    if (const auto callback = options.functions.callback_of(stream.simulation.function))
        subject.motion = &options.cpu.motions[*callback];
    return subject;
}

/// Two runs of cells that differ in one word never have the same.
std::uint64_t digest_of(std::span<const Cell> cells) {
    std::uint64_t digest = 0;
    for (const Cell& cell : cells) {
        for (const Word word : cell) digest = std::rotl((digest ^ word) * 0x9e3779b97f4a7c15U, 29) + 1;
    }
    return digest;
}

/// Whether the particles that an emitter has had are those that it would have had with this record.
bool has_same_births(const EmitterState& state, const EmitterInstance& emitter) {
    const EmitterRecord& old = state.record;
    const EmitterRecord& record = emitter.record;
    const bool finds_room =
        record.capacity > old.capacity && (old.capacity == 0 || (state.is_cut && !emitter.is_simulated()));
    return state.edition == emitter.edition && old.epoch == record.epoch && old.slots == record.slots &&
           old.stagger == record.stagger && record.capacity != 0 && !finds_room;
}

}  // namespace

StreamState& Emitters::stream_for(const LoadedStream& loaded, const CellBuffer& heap, Variant likely) {
    std::unique_ptr<StreamState>& known = streams_[&loaded];
    if (known && !known->lifetime.expired()) return *known;

    Block look = looks_.add(loaded, heap);
    const StreamCells cells{.heap = heap, .address = loaded.block.address()};
    Subject subject = subject_of(loaded, cells, options_);
    subject.look_address = look.address();
    known = std::make_unique<StreamState>(std::move(subject), cells, likely);
    known->look = std::move(look);
    known->lifetime = loaded.lifetime;
    known->serial = ++serials_;
    known->emitter = loaded.stream->emitter;
    known->vertices = vertices_of(*loaded.stream);
    known->with_simulated_light = loaded.with_simulated_light;
    known->effort = loaded.stream->effort;
    return *known;
}

void Emitters::prepare(std::span<const LoadedStream> streams, const CellBuffer& heap, Variant likely) {
    deselect();  // A new stream may take the place of one that has been unloaded.
    for (const LoadedStream& loaded : streams) stream_for(loaded, heap, likely).programs.prepare(likely);
}

void Emitters::update(const Frame& frame, Variant likely) {
    EmitterTable& table = frame.emitters;
    deselect();
    if (!is_watching_) table.watch();
    is_watching_ = true;
    if (std::exchange(renumberings_, table.renumberings()) != table.renumberings()) follow_renumbering(table);
    if (table.changes().empty()) return;

    count_ = table.workload().emitters;
    most_ = std::max(most_, count_);
    if (states_.size() < count_) states_.resize(count_);
    bounds_.resize(count_);
    for (const std::uint32_t number : table.changes()) {
        if (number < count_ && table[number].loaded != nullptr) {
            update_one(frame, number, likely);
        } else if (number < states_.size()) {
            clear(states_[number]);
            states_[number].stream = nullptr;
            knows_simulated_ = false;
            if (number < count_) bounds_.hide(number);
        }
    }
    table.clear_changes();
    ++revision_;
}

void Emitters::follow_renumbering(const EmitterTable& table) {
    // A simulated particle would not come out the same again, if its parameters or the wind have changed.
    std::vector<EmitterState> old = std::exchange(states_, std::vector<EmitterState>(table.workload().emitters));
    std::unordered_map<std::uint32_t, EmitterState*> by_edition;
    for (EmitterState& state : old) {
        if (state.stream != nullptr) by_edition.emplace(state.edition, &state);
    }
    for (std::uint32_t number = 0; number < states_.size(); ++number) {
        const auto found = by_edition.find(table[number].edition);
        if (found != by_edition.end()) states_[number] = std::move(*found->second);
    }
    count_ = 0;
    bounds_.resize(0);
    knows_simulated_ = false;
}

void Emitters::clear(EmitterState& state) {
    state.particles = {};
    state.is_fresh = true;
    state.has_poses = false;
    state.jumps = 0;
    if (state.family) state.family->clear();
}

void Emitters::update_one(const Frame& frame, std::uint32_t number, Variant likely) {
    const EmitterInstance& emitter = frame.emitters[number];
    const PlayHistory history(frame.heap, emitter.record);
    const PlayRecord& play = history.record();
    EmitterState& state = states_[number];
    if (state.stream == nullptr || state.edition != emitter.edition) {
        likely.pose = kind_of(history.present_pose());
        state.stream = &stream_for(*emitter.loaded, frame.heap, likely);
        knows_simulated_ = false;
    }
    const Subject& subject = state.subject();
    if (!has_same_births(state, emitter)) clear(state);
    if (!state.family && (subject.has_children || !emitter.is_root())) state.family = std::make_unique<Family>();
    state.particles.widen(pool_, state.stream->programs.columns());

    state.record = emitter.record;
    state.edition = emitter.edition;
    state.play = emitter.play;
    state.is_cut = emitter.claim.waits;
    state.next_birth = -kNever;
    state.anchor_time = play.anchor_time;
    state.anchor_clock = play.anchor_clock;
    state.fade_end = play.fade_end;
    state.stopped_at = play.stopped_at;
    state.speed = play.speed;
    state.flags = play.flags;
    state.fade_rate = play.fade_rate;
    state.layers = play.layers[0];
    state.first_emitter = play.first_emitter;
    state.surface = play.surface != 0 ? play.surface : emitter.record.stream + subject.record.surface;
    state.parameters = history.parameters_at(kNever);
    state.parameters_digest = digest_of(frame.heap.cells().subspan(state.parameters, play.parameter_stride - 1));
    state.has_old_values = play.parameters[3] > 1;
    state.has_path = subject.is(StreamFlag::WorldSpace) && play.path[3] != 0;
    state.values.emitter = number;
    // Heat paints a copy of the scene, which would wipe out any sprite that was drawn before it.
    state.values.layer = subject.looks(LookFlag::Distort) ? 0 : play.flags >> kPlayOrderShift << kDepthBits;
    update_poses(state, frame.heap);

    if (state.is(PlayFlag::Hidden) || emitter.record.capacity == 0) {
        bounds_.hide(number);
    } else {
        bounds_.set(number, frame.heap, subject, emitter.record, play, state.stream->programs.light_range());
    }
}

void Emitters::update_poses(EmitterState& state, const CellBuffer& heap) {
    const PlayHistory history(heap, state.record);
    const PoseValues before = std::exchange(state.pose, history.present_pose());
    if (!state.has_path || state.is_fresh) state.pose_kind = kind_of(state.pose);
    if (!state.has_poses && (state.has_path || state.record.places != 0)) {
        // Those that it has were born before it first moved.
        state.particles.widen(pool_, state.stream->programs.columns() + kWordsIn<PoseValues>);
        state.has_poses = true;
        for (std::uint32_t particle = 0; particle < state.particles.size(); ++particle)
            state.set_pose(particle, before);
    }
    if (!state.has_poses || state.has_path) return;
    for (std::uint32_t particle = 0; particle < state.particles.size(); ++particle)
        state.set_pose(particle,
                       history.at_place(state.pose, state.pose_column(word_of(&PoseValues::place))[particle]));
}

void Emitters::forget_all() {
    deselect();
    states_.clear();
    count_ = 0;
    bounds_.resize(0);
    is_watching_ = knows_simulated_ = false;
}

void Emitters::trim() {
    deselect();
    // A state may still point to one of these, but its emitter is among the changes, and has another edition.
    std::erase_if(streams_, [](const auto& entry) { return !entry.second || entry.second->lifetime.expired(); });
    if (const std::uint32_t most = std::exchange(most_, count_); states_.size() > (std::size_t{3} * most) + 1024) {
        states_.resize(most);
        states_.shrink_to_fit();
    }
    pool_.trim();
}

void Emitters::deselect() {
    for (StreamState* stream : selected_) stream->selected.clear();
    selected_.clear();
}

void Emitters::select(std::uint32_t number, Ticks now) {
    EmitterState& state = states_[number];
    const Ticks time = std::min(now, state.fade_end);
    state.values.clock = state.clock_at(time);
    state.values.fade =
        state.fade_end == kNever ? 1 : std::min(static_cast<float>(state.fade_end - time) * state.fade_rate, 1.0F);
    if (state.stream->selected.empty()) selected_.push_back(state.stream);
    state.stream->selected.push_back(&state);
}

std::span<const std::uint32_t> Emitters::simulated() {
    if (std::exchange(knows_simulated_, true)) return simulated_;
    simulated_.clear();
    for (std::uint32_t number = 0; number < count_; ++number) {
        if (states_[number].stream != nullptr && states_[number].subject().is(StreamFlag::Simulated))
            simulated_.push_back(number);
    }
    return simulated_;
}

}  // namespace brazier::cpu
