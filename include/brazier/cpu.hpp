// The CPU back end, which evaluates particles with SIMD and needs no graphics API.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "brazier/math.hpp"

namespace brazier {

/// Who evaluates particles.
enum class Backend : std::uint8_t {
    Auto,    ///< WebGPU if the world has been given a device, and otherwise the CPU.
    WebGpu,  ///< Compute shaders on the world's device.
    Cpu,     ///< It makes draw lists. With a device, `draw` draws them too.
};

/// A simulated particle at the start of a step, in its play's space.
struct MotionInput {
    Vec3 position{}, velocity{};  ///< Metres, and metres a second.
    float age = 0, life = 0;      ///< Seconds since its birth, and from its birth to its death.
    float random = 0;             ///< From 0 to 1, and the same for the whole of a particle's life.
};

/// Stands in for the WGSL function of the same name.
struct MotionFunction {
    std::string_view name{};                                 ///< As effects name it. It must not be empty.
    std::function<Vec3(const MotionInput&)> acceleration{};  ///< Gives metres a second squared, in the play's space.
};

/// Where a particle meets a surface of the game's, in the world.
struct SurfaceHit {
    Vec3 point{}, normal{};
};

/// Its functions may be called on several threads at once. They may not call Brazier, or throw.
struct CpuOptions {
    /// The most that share a frame's work, the caller's included: up to 64. Zero is one for each core. None is started
    /// until there is enough work, and a browser has only the caller's.
    std::uint32_t threads = 0;
    /// Takes the place of Brazier's own threads. It must call `job(n)` once for each n below `count`, in any order and
    /// on any threads, and return when all have.
    std::function<void(std::uint32_t count, const std::function<void(std::uint32_t)>& job)> run_jobs{};
    /// The CPU cannot run WGSL, so these stand in for motions that effects name.
    std::vector<MotionFunction> motions{};
    /// Stands in for collision with depth. It gives the first surface between two points of the world, if there is one.
    std::function<std::optional<SurfaceHit>(Vec3 from, Vec3 to)> collide{};
};

}  // namespace brazier
