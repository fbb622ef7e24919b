#include "runtime/scenery/playbacks.h"

#include <algorithm>

#include "core/hash.h"

namespace brazier {
namespace {

constexpr std::uint64_t kLastPhase = ~std::uint64_t{0};
/// Seconds. A quicker clip would pass half its length in a tick, and seem to run backward.
constexpr double kShortestClip = 1e-3;

bool runs_backward(const ClipRecord& record) { return (record.rate >> 63U) != 0; }

/// In 2^-64ths of the clip.
std::uint64_t exact_phase(const ClipRecord& record, Ticks now) {
    if (now >= record.end) return runs_backward(record) ? 0 : kLastPhase;
    return record.origin + (static_cast<std::uint64_t>(now) * record.rate);
}

/// This and the next are twins of `frames_at` in posing.wgsl.
float phase_at(const ClipRecord& record, Ticks now) {
    return static_cast<float>(exact_phase(record, now) >> 32U) * 0x1p-32F;
}

/// Of what later clips leave.
float faded_in(const ClipRecord& record, Ticks now) {
    return record.fade_rate == 0 ? 1 : std::min(static_cast<float>(now - record.fade_start) * record.fade_rate, 1.0F);
}

std::uint64_t first_phase(double time, double duration, const ClipOptions& options) {
    double share = duration > 0 ? time / duration : 0;
    if (options.loop) share -= std::floor(share);
    if (share >= 1 || (share == 0 && options.speed < 0)) return kLastPhase;
    return static_cast<std::uint64_t>(std::ldexp(share, 64));
}

}  // namespace

void Playbacks::play(std::uint32_t instance, LoadedRig& rig, const BakedClip& clip,
                     std::optional<std::string_view> name, const ClipOptions& options, Ticks now) {
    const Ticks start = now - to_ticks(options.age);
    const Ticks fade = to_ticks(options.fade);
    const auto layer_of = [](const BakedClip& baked) {
        return Layer{
            .clip = &baked,
            .record = {.end = kNever, .first = baked.address(), .frames = baked.frames(), .stride = baked.stride()}};
    };
    Playback next{
        .block = {}, .layers = {layer_of(clip)}, .count = 1, .name = {}, .speed = options.speed, .loop = options.loop};
    const Playback* old = address(instance) != 0 ? playbacks_[instance].get() : nullptr;
    if (start + fade > now) {
        next.layers[0].record.fade_start = start;
        next.layers[0].record.fade_rate = 1 / static_cast<float>(fade);
        // The oldest is dropped if there is no room. So are those that a finished fade hides.
        while (next.count < kMaxBlendedClips && faded_in(next.layers[next.count - 1].record, now) < 1) {
            next.layers[next.count] = old != nullptr ? old->layers[next.count - 1] : layer_of(rig.rest());
            ++next.count;
        }
        next.layers[next.count - 1].record.fade_rate = 0;
    }
    if (name) {
        const auto known = names_.find(*name);
        next.name = known != names_.end() ? *known : *names_.emplace(*name).first;
    }

    const std::uint32_t cells = kCells<PlaybackRecord> + (next.count * kCells<ClipRecord>);
    const bool fits = old != nullptr && old->block.cells() >= cells;
    next.block = fits ? std::move(playbacks_[instance]->block) : Block(heap_, cells);
    if (instance >= playbacks_.size()) playbacks_.resize(std::size_t{instance} + 1);
    if (old == nullptr) playbacks_[instance] = std::make_unique<Playback>();
    *playbacks_[instance] = std::move(next);

    const double time = options.time + (options.stagger * unit_random(instance, 0));
    set_course(instance, first_phase(time, clip.sampler().duration(), options), start);
    if (!name) ends_.set(instance, start + fade);
}

void Playbacks::set_course(std::uint32_t instance, std::uint64_t phase, Ticks start) {
    Playback& playback = *playbacks_[instance];
    auto& [clip, record] = playback.layers[0];
    const double duration = clip->sampler().duration();
    const double each_tick = std::abs(playback.speed) / std::max(duration, kShortestClip) / kTicksPerSecond;
    // Rounded up, so that after exactly one length it is at the beginning, and not just short of the end.
    const auto rate = static_cast<std::uint64_t>(std::ceil(std::ldexp(each_tick, 64) * (1 + 0x1p-50)));
    const bool is_backward = playback.speed < 0;
    record.rate = is_backward ? 0 - rate : rate;
    record.origin = phase - (static_cast<std::uint64_t>(start) * record.rate);
    record.end = kNever;
    if (!playback.loop && rate != 0) {
        const std::uint64_t ahead = is_backward ? phase : kLastPhase - phase;
        const std::uint64_t left = duration > 0 ? ahead : 0;
        if (left / rate < kNever / 2) record.end = start + static_cast<Ticks>(left / rate) + (left > 0 ? 1 : 0);
    }
    ends_.set(instance, record.end);
}

void Playbacks::set_speed(std::uint32_t instance, float speed, Ticks now) {
    if (address(instance) == 0 || !playbacks_[instance]->name) return;
    Playback& playback = *playbacks_[instance];
    const ClipRecord& record = playback.layers[0].record;
    playback.speed = speed;
    // One that has ended stays so, unless it is turned back.
    if (now < record.end || (runs_backward(record) ? speed > 0 : speed < 0))
        set_course(instance, exact_phase(record, now), now);
}

void Playbacks::remove(std::uint32_t instance) {
    if (address(instance) == 0) return;
    ends_.set(instance, kNever);
    playbacks_[instance].reset();
}

std::optional<Playbacks::Ending> Playbacks::take_ended(Ticks now) {
    const std::optional<std::uint32_t> instance = ends_.take_due(now);
    if (!instance) return std::nullopt;
    const Ending ending{.instance = *instance, .name = playbacks_[*instance]->name};
    if (!ending.name) remove(*instance);
    return ending;
}

void Playbacks::publish(std::uint32_t instance, const LoadedMesh& mesh, Address motion) {
    const Playback& playback = *playbacks_[instance];
    const Address first = playback.block.address();
    heap_.write(first, PlaybackRecord{.motion = motion,
                                      .first_vertex = mesh.first_vertex(),
                                      .skin = mesh.rig->skin(),
                                      .morphs = mesh.rig->morphs()});
    for (std::uint32_t number = 0; number < playback.count; ++number)
        heap_.write(first + kCells<PlaybackRecord> + (number * kCells<ClipRecord>), playback.layers[number].record);
}

Aabb Playbacks::bounds(std::uint32_t instance) const {
    const Playback& playback = *playbacks_[instance];
    Aabb bounds;
    for (std::uint32_t number = 0; number < playback.count; ++number)
        bounds = bounds.with(playback.layers[number].clip->bounds());
    return bounds;
}

ClipBlend Playbacks::blend(std::uint32_t instance, Ticks now) const {
    ClipBlend blend{};
    if (address(instance) == 0) return blend;
    float left = 1;
    for (std::uint32_t number = 0; number < playbacks_[instance]->count; ++number) {
        const auto& [clip, record] = playbacks_[instance]->layers[number];
        blend[number] = {.clip = clip, .phase = phase_at(record, now), .share = left * faded_in(record, now)};
        left -= blend[number].share;
    }
    return blend;
}

std::optional<ClipState> Playbacks::state(std::uint32_t instance, Ticks now) const {
    if (address(instance) == 0) return std::nullopt;
    const Playback& playback = *playbacks_[instance];
    if (!playback.name) return std::nullopt;
    const auto& [clip, record] = playback.layers[0];
    return ClipState{
        .name = *playback.name,
        .time = std::ldexp(static_cast<double>(exact_phase(record, now)), -64) * clip->sampler().duration(),
        .speed = playback.speed,
        .loop = playback.loop,
        .ended = now >= record.end};
}

}  // namespace brazier
