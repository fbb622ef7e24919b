#pragma once

#include <memory>

#include "brazier/draw_list.hpp"
#include "render/cpu/particles/look_table.h"
#include "render/renderer.h"

namespace brazier::cpu {

/// Evaluates a runtime's particles. What a call gives is valid until the next.
class ParticleSystem {
public:
    /// Of the latest list.
    struct Tally {
        std::uint32_t living = 0, lights = 0;  ///< In view or not. Counted only if the world measures.
        Overload overload;
    };

    /// `options` must outlive it.
    explicit ParticleSystem(const RendererOptions& options);
    ParticleSystem(const ParticleSystem&) = delete;
    ParticleSystem& operator=(const ParticleSystem&) = delete;
    ParticleSystem(ParticleSystem&&) = delete;
    ParticleSystem& operator=(ParticleSystem&&) = delete;
    ~ParticleSystem();

    // As those of a Renderer.
    void prepare(std::span<const LoadedStream> streams, const CellBuffer& heap);
    void begin_frame();
    void find_events(const Frame& frame);
    void deliver_events(ParticleEvents& events);
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter);

    /// Fills in the records and the commands.
    DrawList list(const ListView& view, const Frame& frame);
    /// Appends every particle that shines. Given a view, it leaves out the plays whose light cannot reach it.
    void list_lights(const Frame& frame, std::vector<ListLight>& lights, const ListView* view = nullptr);

    [[nodiscard]] const LookTable& looks() const;
    [[nodiscard]] Tally tally() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier::cpu
