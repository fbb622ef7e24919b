// The seam between a world and whatever draws it.
#pragma once

#include <memory>

#include "brazier/world.hpp"
#include "effect/user_functions.h"
#include "runtime/effects/particle_events.h"
#include "runtime/frame.h"

namespace brazier {

/// What every renderer of one world is made with.
struct RendererOptions {
    TargetFormat target;
    SceneryOptions scenery;
    UserFunctions functions;
    std::uint64_t byte_budget = 0;
    bool measure = false;
    Backend backend = Backend::Auto;
    CpuOptions cpu;  ///< The names of its motions are in `functions`, and not here.
    std::optional<Tuning> tuning;
    bool waits_for_pipelines = false;
};

/// What takes a renderer long to make ready, and so is asked for before a frame needs it.
struct RenderFeatures {
    bool general_particles = false;  ///< Those for which `needs_later_pipelines` holds.
    bool scenery = false;
    bool shadows = false;
    bool extended_scenery = false;  ///< With clips, tangents or second UVs.
};

/// What recent views gave up, since their blended things covered so many pixels that the GPU would have stalled.
struct Overload {
    std::uint32_t sprite_scale = 1;    ///< Sprites were shaded at one pixel in so many, across and down.
    std::uint64_t dropped = 0;         ///< Sprites and transparent triangles that one view left out.
    std::uint32_t max_lights = ~0U;    ///< That each of their pixels could take.
    std::uint64_t skipped_births = 0;  ///< On the CPU, of parents that live for less than a frame.
};

/// Draws a runtime's frames on one device. It holds nothing that the runtime cannot give again, so a world outlives a
/// lost device by making a new renderer. Any call that is not const may throw DeviceLost.
class Renderer : public Backing {
public:
    /// Never Auto.
    [[nodiscard]] virtual Backend backend() const = 0;
    [[nodiscard]] virtual std::optional<Tuning> tuning() const { return std::nullopt; }
    /// Asks the device whether it still works. It never throws.
    virtual bool probe() = 0;
    /// Whether memory has ever run out.
    [[nodiscard]] virtual bool has_run_short() const = 0;
    /// Makes ready those of the features that are not yet. Throws OutOfMemory.
    virtual void prepare(const RenderFeatures& features) = 0;

    // These take changes now, so that a load pays for them and the next frame does not. `draw` takes any that are left.
    virtual void upload(CellBuffer& cells) = 0;
    virtual void upload(Atlas& atlas) = 0;
    virtual void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) = 0;

    // The last frame has been submitted before any of these three.
    virtual void begin_frame() = 0;
    /// Steps the plays that report up to the frame's time, whether or not it will be drawn. The workload has some
    /// that report.
    virtual void find_events(const Frame& frame) = 0;
    /// Hands over those that it can without waiting, and notes which it still has.
    virtual void deliver_events(ParticleEvents& events) = 0;

    /// The view has been checked, and is not empty.
    virtual void draw(WGPUCommandEncoder encoder, const View& view, const Frame& frame) = 0;
    /// Likewise.
    virtual DrawList list(const ListView& view, const Frame& frame) = 0;

    /// With only the fields that a renderer knows.
    [[nodiscard]] virtual Statistics statistics() const = 0;
    [[nodiscard]] virtual Overload overload() const = 0;
    [[nodiscard]] virtual std::vector<PassReport> passes() const = 0;

    // For tools and tests. These wait.
    virtual void wait() = 0;
    /// In any order. Given the first emitter of a play, only that play's.
    virtual std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) = 0;
};

/// Makes a world's renderers, one for each device that it is given.
class RendererFactory : public Interface {
public:
    /// Throws if the world may not be given this device.
    virtual void check(WGPUDevice device) const = 0;
    /// `options` outlives the result. May throw DeviceLost.
    virtual std::unique_ptr<Renderer> make(WGPUDevice device, std::string_view adapter,
                                           const RendererOptions& options) = 0;
};

}  // namespace brazier
