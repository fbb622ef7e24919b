// A world's life, its frames and its figures.
#pragma once

#include "brazier/c/view.h"

BRAZIER_BEGIN_C

typedef struct BrazierSceneryOptions {
    uint32_t capacity;            ///< Above zero: room for this many instances is made at once, and no more fit.
    uint32_t lights_per_cluster;  ///< A part of the view that more lights reach keeps the strongest. 1 to 1,024.
    uint32_t shadow_size;         ///< Texels across each of the three shadow maps: 64 to 2,560.
} BrazierSceneryOptions;

/// WGSL, and a name for it in errors.
typedef struct BrazierShaderText {
    const char* name;
    const char* text;
} BrazierShaderText;

typedef struct BrazierWorldOptions {
    BrazierTargetFormat target;
    const char* adapter;       ///< The adapter's name, by which the automatic rasteriser knows its strengths.
    uint32_t particle_budget;  ///< At most 2^30. It costs no memory until it is used.
    uint64_t gpu_byte_budget;  ///< Unless zero, a call that would hold more fails for want of memory.
    bool measure;              ///< Fill the GPU's part of the statistics, at some cost in speed.
    BrazierSceneryOptions scenery;
    /// Functions that effects can name: each `fn (MotionInput) -> vec3f` and `fn (LookInput) -> vec4f`.
    BrazierShaderText functions;
    const BrazierHost* host;
} BrazierWorldOptions;

/// Calls and uploads are counted from the start of the latest update. What is optional needs the option `measure`,
/// and arrives a few frames late. To compare two frames in C, copy what those point to.
typedef struct BrazierStatistics {
    uint32_t plays, instances, lights;
    uint64_t dropped;         ///< Particles that budgets withhold from the plays now running.
    uint32_t events_dropped;  ///< That did not fit among the latest events.
    uint64_t gpu_bytes;       ///< Buffers and textures that the world holds.
    uint32_t draw_calls;      ///< Full-screen and shadow passes aside.
    uint32_t dispatches;
    uint64_t upload_bytes;
    uint32_t pipelines_created;
    uint32_t gpu_resources_created;
    const uint32_t* particles;        ///< Alive, in view or not.
    const uint32_t* particle_lights;  ///< Those of them that shine.
    const uint32_t* instances_drawn;  ///< That passed culling, summed over the views.
    const uint32_t* full_clusters;    ///< That left out lights.
    const double* gpu_ms;             ///< All views. Needs the device's timestamp-query feature.
} BrazierStatistics;

BRAZIER_API BrazierWorldOptions brazier_default_world_options(void);

/// Builds the pipelines of analytic sprites, and leaves threads building the rest. Until they are done, a few seconds
/// with a cold shader cache, the load of an effect that needs one waits. It holds a reference to the host's device.
BRAZIER_API BrazierResult brazier_world_create(WGPUDevice device, const BrazierWorldOptions* options,
                                               BrazierWorld** world);
/// Destroy its registries, tile floors and scenes first. NULL, and a stage's world, are left alone.
BRAZIER_API void brazier_world_destroy(BrazierWorld* world);

/// Begins a frame, `seconds` after the last.
BRAZIER_API BrazierResult brazier_world_update(BrazierWorld* world, double seconds);
/// Records one view between the host's own passes. Submit `encoder` before the next update, and draw at most 64 views
/// before submitting.
BRAZIER_API BrazierResult brazier_world_draw(BrazierWorld* world, WGPUCommandEncoder encoder, const BrazierView* view);
/// Seconds that updates have added up to, after scaling.
BRAZIER_API BrazierResult brazier_world_time(BrazierWorld* world, double* seconds);
/// Multiplies the time step of every update: 0 to 1,000.
BRAZIER_API BrazierResult brazier_world_set_time_scale(BrazierWorld* world, float scale);
BRAZIER_API BrazierResult brazier_world_statistics(BrazierWorld* world, BrazierStatistics* statistics);

/// While it is, calls go on working, but draws record nothing and the GPU gives nothing back.
BRAZIER_API BrazierResult brazier_world_device_lost(BrazierWorld* world, bool* lost);
/// Makes all that was on the old device anew, with `adapter` as in the options. Handles stay valid, and each play is
/// where its time puts it. Call it between frames. If it fails, the world is as if its device were lost.
BRAZIER_API BrazierResult brazier_world_replace_device(BrazierWorld* world, WGPUDevice device, const char* adapter);

BRAZIER_END_C
