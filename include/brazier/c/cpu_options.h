// The CPU back end's threads and callbacks.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/cpu.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// Stands in for the WGSL function of the same name.
typedef struct BrazierMotionFunction {
    const char* name;
    /// `acceleration` begins as zero.
    void (*accelerate)(void* user, const BrazierMotionInput* particle, BrazierVec3* acceleration);
    void* user;
} BrazierMotionFunction;
BRAZIER_LIST(BrazierMotionFunctions, BrazierMotionFunction);

/// Zeroes are the defaults. Its functions may be called on several threads at once, and may not call Brazier. A world
/// keeps a copy of this, so each `user` must outlive the world.
typedef struct BrazierCpuOptions {
    /// The most that share a frame's work, the caller's included: up to 64. Zero is one for each core. None is started
    /// until there is enough work.
    uint32_t threads;
    /// Takes the place of Brazier's own threads. It must call `job(context, n)` once for each n below `count`, in any
    /// order and on any threads, and return when all have.
    void (*run_jobs)(void* user, uint32_t count, void (*job)(const void* context, uint32_t n), const void* context);
    BrazierMotionFunctions motions;
    /// Stands in for collision with depth. If there is a surface between two points of the world, it writes the first
    /// and returns true.
    bool (*collide)(void* user, const BrazierVec3* from, const BrazierVec3* to, BrazierSurfaceHit* hit);
    void* user;
} BrazierCpuOptions;

BRAZIER_END_C
