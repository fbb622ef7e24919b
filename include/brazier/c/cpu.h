// The CPU back end, which evaluates particles with SIMD and needs no graphics API.
//
// Generated from brazier/cpu.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// Who evaluates particles.
typedef enum BrazierBackend {
    BRAZIER_BACKEND_AUTO,    ///< WebGPU if the world has been given a device, and otherwise the CPU.
    BRAZIER_BACKEND_WEBGPU,  ///< Compute shaders on the world's device.
    BRAZIER_BACKEND_CPU,     ///< It makes draw lists. With a device, `draw` draws them too.
} BrazierBackend;

/// A simulated particle at the start of a step, in its play's space.
typedef struct BrazierMotionInput {
    BrazierVec3 position, velocity;  ///< Metres, and metres a second.
    float age, life;                 ///< Seconds since its birth, and from its birth to its death.
    float random;                    ///< From 0 to 1, and the same for the whole of a particle's life.
} BrazierMotionInput;

/// Where a particle meets a surface of the game's, in the world.
typedef struct BrazierSurfaceHit {
    BrazierVec3 point, normal;
} BrazierSurfaceHit;

BRAZIER_END_C
