// Generated from brazier/world.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/cpu.h"
#include "brazier/c/cpu_options.h"
#include "brazier/c/draw_list.h"
#include "brazier/c/effect.h"
#include "brazier/c/handle.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"
#include "brazier/c/mesh.h"
#include "brazier/c/scenery.h"
#include "brazier/c/view.h"

BRAZIER_BEGIN_C

/// A value for one of the parameters that an effect's file declares.
typedef struct BrazierParameter {
    const char* name;
    BrazierValue value;  ///< Of the same kind as the parameter's initial value.
} BrazierParameter;

typedef struct BrazierPlayOptions {
    BrazierVec3 position;  ///< Where it plays, in metres.
    BrazierQuat rotation;  ///< How it is turned.
    float scale;           ///< Multiplies its distances, speeds, forces and sizes in metres: 10^-9 to 10^9.
    const uint32_t* seed;  ///< One seed, one look, on every machine. Default: the next of a sequence.
    double time;           ///< Begin this many seconds in. Below zero, it waits.
    float speed;           ///< Seconds of the play for each second of the world: 0 to 1,000.
    BrazierMesh surface;   ///< Takes the place of the triangles in the effect's mesh shapes.
    bool keep;             ///< Stay after finishing, so that it can be sought again.
    /// If any are given, it plays at each of these offsets from its position, with other random numbers, for 20 bytes a
    /// place. They are culled, steered and budgeted as one. At most 2^20.
    BrazierVec3s places;
    int32_t priority;  ///< Short of budget, it takes particles from plays with a lower one.
    /// Unless zero, a key for the game's event. Another play with it starts nothing, and returns this one's handle. The
    /// latest 4,096 keys are remembered, for 10 seconds.
    uint64_t event;
    bool suppress;  ///< Start nothing and give a null handle, but remember the key.
    int32_t order;  ///< A play with a higher one is drawn over those with a lower, whatever their depths: -63 to 63.
    /// Takes the place of `scale`, with one for each of the play's own axes. Below zero, it mirrors. None may be zero.
    const BrazierVec3* axis_scale;
    bool hidden;      ///< Begin as `brazier_world_hide` leaves a play.
    uint32_t layers;  ///< As for `brazier_world_set_layers`.
    /// With false, nothing is born before `time`, so it can take over from a play that has been stopped gently. A
    /// series of shots that has begun by then is left out whole, and a population is there from the start.
    bool catch_up;
} BrazierPlayOptions;
BRAZIER_API BrazierPlayOptions brazier_default_play_options(void);

typedef enum BrazierStop {
    BRAZIER_STOP_NOW,     ///< Its particles vanish.
    BRAZIER_STOP_GENTLY,  ///< No more are born, and the play ends when the last has died.
    BRAZIER_STOP_FADE,    ///< It fades out in half a second.
    /// No more are born, but the play stays, for `seek` to go on with. It does nothing to one that is stopping already.
    BRAZIER_STOP_SUSPEND,
} BrazierStop;

/// WGSL, and a name for it in errors.
typedef struct BrazierShaderText {
    const char* name;
    const char* text;
} BrazierShaderText;

/// What each way of drawing costs on a device, in nanoseconds. A world measures it, and `BRAZIER_RASTER_AUTO` chooses
/// by it. The defaults are a guess, which takes quads for nearly everything.
typedef struct BrazierTuning {
    uint32_t setup;            ///< A hash of the adapter's name and the target that it holds for. Zero suits any.
    float quad, quad_pixel;    ///< For each sprite that is drawn as a quad, and each pixel that it covers.
    float tile, tile_pixel;    ///< The same for a sprite that compute shaders draw in screen tiles.
    float splat, splat_pixel;  ///< The same for a sprite that a compute shader adds straight to its pixels.
    float composite_pixel;     ///< To lay a pixel of tiles or splats over the target.
} BrazierTuning;
BRAZIER_API BrazierTuning brazier_default_tuning(void);

/// A limit on the time of the game's whole frame, which Brazier tries to hold by showing fewer particles.
typedef struct BrazierFrameBudget {
    double seconds;     ///< The longest that a frame should take: 0 to 1. Zero is no limit.
    float least_share;  ///< This share of a play's particles always shows: 0 to 1.
} BrazierFrameBudget;
BRAZIER_API BrazierFrameBudget brazier_default_frame_budget(void);

typedef struct BrazierWorldOptions {
    /// The formats of the textures that its views draw into. Pipelines are built for them.
    BrazierTargetFormat target;
    const char* adapter;  ///< Its name, so that another's `tuning` is not taken, and Arm's GPUs are not overrun.
    /// At most 2^30, and it costs no memory until it is used. The default stands for 2^24, or on the CPU for 2^22.
    uint32_t particle_budget;
    uint64_t gpu_byte_budget;       ///< Unless zero, a call that would hold more fails for want of memory.
    bool measure;                   ///< Fill the GPU's part of the statistics, at some cost in speed.
    BrazierSceneryOptions scenery;  ///< How much room it has for instances, lights and shadows.
    /// Functions that effects can name: each `fn (MotionInput) -> vec3f` and `fn (LookInput) -> vec4f`.
    BrazierShaderText functions;
    const BrazierHost* host;  ///< Where files come from, and where warnings go.
    BrazierBackend backend;   ///< Whether the GPU or the CPU works out the particles. By default, the GPU if it can.
    const BrazierCpuOptions* cpu;  ///< The threads and callbacks of the CPU back end.
    /// What `brazier_world_tuning` gave in an earlier run. Unless it is for this adapter and target, the world measures
    /// anew.
    const BrazierTuning* tuning;
    /// A load or a frame that needs a pipeline which is still being built waits for it, and nothing stands in. It suits
    /// tools and tests.
    bool waits_for_pipelines;
} BrazierWorldOptions;
BRAZIER_API BrazierWorldOptions brazier_default_world_options(void);

/// Calls, uploads and creations are counted from the start of the latest update. What is optional needs the option
/// `measure`, and arrives a few frames late.
typedef struct BrazierStatistics {
    uint32_t plays, instances, lights;  ///< How many it has. The lights are those of the scenery.
    uint64_t dropped;  ///< Particles that budgets withhold, and what a view left out lest the GPU stall.
    /// That were left out of the queue of events. It adds up until the first update after the queue is read.
    uint32_t events_dropped;
    uint64_t gpu_bytes;               ///< Buffers and textures that the world holds.
    uint32_t draw_calls;              ///< Full-screen and shadow passes aside.
    uint32_t dispatches;              ///< Runs of compute shaders.
    uint64_t upload_bytes;            ///< Sent to the GPU's buffers and textures.
    uint32_t pipelines_created;       ///< Each may cost a shader's compilation.
    uint32_t gpu_resources_created;   ///< GPU objects other than pipelines, such as buffers and textures.
    const uint32_t* particles;        ///< Alive, in view or not, in plays that are not hidden.
    const uint32_t* particle_lights;  ///< Those of them that shine.
    const uint32_t* instances_drawn;  ///< That passed culling, summed over the views.
    const uint32_t* full_clusters;    ///< Parts of the view that left out lights, for want of room.
    const double* gpu_ms;             ///< All views. Needs the device's timestamp-query feature.
    /// Below 1, large sprites would have stalled the GPU, and are shaded at this fraction of the view's width. It
    /// arrives a few frames late.
    float sprite_resolution;
    uint32_t ended_tweens_dropped;  ///< As `events_dropped`, for the queue of ended tweens.
    float shown_share;  ///< Below 1, the frame budget shows only this share of the least important plays' particles.
    bool is_compiling;  ///< Pipelines are still being built, so frames may be slower than they will be.
    uint32_t ended_clips_dropped;  ///< As `events_dropped`, for the queue of ended clips.
} BrazierStatistics;

typedef struct BrazierPlayReport {
    BrazierPlay play;
    BrazierEffect effect;
    BrazierTransform transform;  ///< Where it is, and how it is turned and scaled.
    double time;                 ///< Seconds on its own clock. Below zero, it has not begun.
    bool paused;
    uint64_t particles;  ///< The most that it can have alive at once.
    uint64_t dropped;    ///< How many more it would have alive now, but for a budget.
    bool hidden;
    bool suspended;  ///< And neither sought nor stopped since.
} BrazierPlayReport;
BRAZIER_LIST(BrazierPlayReports, BrazierPlayReport);

typedef struct BrazierBudgetReport {
    const char* group;      ///< Empty for the whole world.
    const uint64_t* limit;  ///< Absent for a group that has none.
    uint64_t used;          ///< What can be alive now.
    uint64_t free;          ///< What a new play could still get.
    uint64_t dropped;       ///< What this limit withholds. Raise it to get them.
} BrazierBudgetReport;
BRAZIER_LIST(BrazierBudgetReports, BrazierBudgetReport);

/// All of a frame's GPU passes that have one name. Names are for people, and may change.
typedef struct BrazierPassReport {
    const char* name;
    double gpu_ms;  ///< Milliseconds that they took on the GPU, added up.
} BrazierPassReport;
BRAZIER_LIST(BrazierPassReports, BrazierPassReport);

/// What a world has to draw, for a host that chooses how to draw each view.
typedef struct BrazierActivity {
    uint32_t plays, instances;  ///< How many the world has, in view or not.
    uint64_t particles;         ///< The most that are alive.
    bool is_lit;                ///< Some particles are shaded by lights.
    bool shines;                ///< Some particles are lights themselves.
    bool meets_depth;           ///< Some particles collide with a view's depth, which they cannot in a draw list.
} BrazierActivity;

typedef struct BrazierPlayDepths {
    BrazierFloats metres;  ///< In any order.
} BrazierPlayDepths;

typedef struct BrazierInspection {
    BrazierPlayReports plays;
    /// The world's, then "blended", then each group's. "simulation memory" follows while there is too little of that.
    BrazierBudgetReports budgets;
    BrazierPassReports passes;  ///< The parts of the statistics' GPU time.
} BrazierInspection;

typedef struct BrazierParticle {
    BrazierPlay play;
    uint32_t emitter;      ///< Its place in the file.
    uint32_t id;           ///< A hash that stays the same from birth to death.
    BrazierVec3 position;  ///< In the world.
    BrazierVec3 size;      ///< Full width.
    bool size_in_pixels;   ///< `size` is in pixels, and not in metres.
    BrazierColor color;    ///< In the file's own numbers, with opacity in `a`.
    float rotation;        ///< Degrees.
    float frame;           ///< Of its flipbook.
    float age, life;       ///< Seconds since its birth, and from its birth to its death.
} BrazierParticle;
BRAZIER_LIST(BrazierParticles, BrazierParticle);

typedef struct BrazierParticleCounts {
    BrazierIndices living;  ///< For each emitter of a play's effect. It is empty for a stale handle.
} BrazierParticleCounts;

typedef enum BrazierParticleEventKind {
    BRAZIER_PARTICLE_EVENT_KIND_BIRTH,
    BRAZIER_PARTICLE_EVENT_KIND_DEATH,
    BRAZIER_PARTICLE_EVENT_KIND_COLLISION,
} BrazierParticleEventKind;

/// Something that happened to a particle whose emitter has "report". Vectors are in the world.
typedef struct BrazierParticleEvent {
    BrazierParticleEventKind kind;
    BrazierPlay play;                ///< It may have ended since.
    uint32_t emitter;                ///< Its place in the file.
    uint32_t id;                     ///< The particle's: a hash that stays the same from birth to death.
    double time;                     ///< On the play's clock.
    BrazierVec3 position, velocity;  ///< The particle's, in metres and metres a second.
    BrazierVec3 normal;              ///< Of what it hit, or up.
} BrazierParticleEvent;
BRAZIER_LIST(BrazierParticleEvents, BrazierParticleEvent);

typedef enum BrazierCueKind {
    BRAZIER_CUE_KIND_SHAKE,
    BRAZIER_CUE_KIND_FLASH,
    BRAZIER_CUE_KIND_SOUND,
} BrazierCueKind;

/// What an effect asks of the game, at a time that its file gives. Brazier does none of it by itself.
typedef struct BrazierCue {
    BrazierCueKind kind;
    const char* name;      ///< Such as which sound. It may be empty.
    BrazierPlay play;      ///< It may have ended since.
    BrazierVec3 position;  ///< The play's.
    float strength;      ///< How hard to shake, or how bright or loud to be, as its file says. The game picks the unit.
    float duration;      ///< Seconds.
    BrazierColor color;  ///< Of a flash, in the file's own numbers.
    double late;         ///< Seconds of the play's that had passed since its time, when the update ended.
} BrazierCue;
BRAZIER_LIST(BrazierCues, BrazierCue);

// Effects, scenery and the GPU state that draws them. Use a world from one thread at a time. Plays end by themselves,
// so a stale `BrazierPlay` is no fault of the caller's: a call that is given one does nothing, and its result says so.

/// Builds the pipelines of analytic sprites, measures the device, and leaves threads building the rest. That takes a
/// few seconds with a cold shader cache. Meanwhile the CPU plays what needs them. It holds a reference to the host's
/// device.
BRAZIER_API BrazierResult brazier_world_create(WGPUDevice device, const BrazierWorldOptions* options,
                                               BrazierWorld** world);

/// A world with no device, for any graphics API or a server. With `BRAZIER_BACKEND_WEBGPU`, it is as if its device were
/// lost until `brazier_world_replace_device` gives it one.
BRAZIER_API BrazierResult brazier_world_create_without_device(const BrazierWorldOptions* options, BrazierWorld** world);

/// Its registries, tile floors and scenes are still yours to destroy. NULL, and a stage's world, are left alone.
BRAZIER_API void brazier_world_destroy(BrazierWorld* world);

/// Never `Auto`.
BRAZIER_API BrazierResult brazier_world_backend(BrazierWorld* world, BrazierBackend* backend);

/// To save, and give to a later world. BRAZIER_NOTHING if there is no device, or it has not been measured.
BRAZIER_API BrazierResult brazier_world_tuning(BrazierWorld* world, BrazierTuning* tuning);

/// `input` is a built-in's name, or the path of an effect file or three.quarks export. A path has a dot or a slash.
BRAZIER_API BrazierResult brazier_world_load(BrazierWorld* world, const char* input, BrazierEffect* effect);

/// From text, or with images, in memory.
BRAZIER_API BrazierResult brazier_world_load_source(BrazierWorld* world, const BrazierEffectSource* source,
                                                    BrazierEffect* effect);

/// `path` names the text in errors, and textures are looked for beside it.
BRAZIER_API BrazierResult brazier_world_load_text(BrazierWorld* world, const char* text, const char* path,
                                                  BrazierEffect* effect);

/// Its plays go on from the same instant, in the new form. On an error the old form stays.
BRAZIER_API BrazierResult brazier_world_reload(BrazierWorld* world, BrazierEffect effect, const char* input);

/// Reloads it from text, or with images, in memory.
BRAZIER_API BrazierResult brazier_world_reload_source(BrazierWorld* world, BrazierEffect effect,
                                                      const BrazierEffectSource* source);

/// Stops its plays at once.
BRAZIER_API BrazierResult brazier_world_unload(BrazierWorld* world, BrazierEffect effect);

BRAZIER_API BrazierResult brazier_world_info(BrazierWorld* world, BrazierEffect effect, BrazierEffectInfo* info);

/// Copies the triangles, for instances or as a play's surface.
BRAZIER_API BrazierResult brazier_world_add_mesh(BrazierWorld* world, const BrazierMeshData* data,
                                                 const BrazierMeshOptions* options, BrazierMesh* mesh);

/// Plays and instances that use it keep it.
BRAZIER_API BrazierResult brazier_world_remove_mesh(BrazierWorld* world, BrazierMesh mesh);

/// To fire and forget, drop the result: a play that does not loop frees itself. `play` may be NULL.
BRAZIER_API BrazierResult brazier_world_play(BrazierWorld* world, BrazierEffect effect,
                                             const BrazierPlayOptions* options, const BrazierParameter* parameters,
                                             size_t count, BrazierPlay* play);

/// Travels there during the next update, with births spread along the way. What is absent stays as it is.
/// BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_move(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                             const BrazierQuat* rotation, const float* scale);

/// Is there at once, with no births between the two places. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_teleport(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                                 const BrazierQuat* rotation, const float* scale);

/// As `brazier_world_move`, with a scale for each of the play's own axes. Below zero, it mirrors. None may be zero.
/// BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_move_scaled(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                                    const BrazierQuat* rotation, BrazierVec3 axis_scale);

/// As `brazier_world_teleport`, with a scale for each of the play's own axes. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_teleport_scaled(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                                        const BrazierQuat* rotation, BrazierVec3 axis_scale);

/// Living particles change their looks at once, and keep the motion that they were born with. BRAZIER_NOTHING for a
/// stale handle.
BRAZIER_API BrazierResult brazier_world_set(BrazierWorld* world, BrazierPlay play, const char* parameter,
                                            BrazierValue value);

/// Bends a surface that has joints, for the births of the next update and after. Each joint has 16 numbers: the columns
/// of a matrix from the mesh's space to the play's. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_set_joints(BrazierWorld* world, BrazierPlay play, const float* matrices,
                                                   size_t count);

/// Stops a play's clock, or with false lets it go on. The play is still drawn. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_pause(BrazierWorld* world, BrazierPlay play, bool paused);

/// A hidden play draws and lights nothing. It goes on in time, and its events still come. BRAZIER_NOTHING for a stale
/// handle.
BRAZIER_API BrazierResult brazier_world_hide(BrazierWorld* world, BrazierPlay play, bool hidden);

/// Only views whose `play_layers` have one of these bits show it. Its lights shine in all. BRAZIER_NOTHING for a stale
/// handle.
BRAZIER_API BrazierResult brazier_world_set_layers(BrazierWorld* world, BrazierPlay play, uint32_t layers);

/// A play with a higher one is drawn over those with a lower, whatever their depths: -63 to 63. BRAZIER_NOTHING for a
/// stale handle.
BRAZIER_API BrazierResult brazier_world_set_order(BrazierWorld* world, BrazierPlay play, int32_t order);

/// It goes on from the same instant as a play of another effect, with the values of the parameters that both have.
/// BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_set_effect(BrazierWorld* world, BrazierPlay play, BrazierEffect effect);

/// Seconds of the play for each second of the world: 0 to 1,000. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_set_speed(BrazierWorld* world, BrazierPlay play, float speed);

/// Shows the play as if it had always had its present place and parameters. Undoes a gentle stop. BRAZIER_NOTHING for a
/// stale handle.
BRAZIER_API BrazierResult brazier_world_seek(BrazierWorld* world, BrazierPlay play, double time);

/// Ends a play: at once, or gently so that its particles live out their lives, or with a fade. BRAZIER_NOTHING for a
/// stale handle.
BRAZIER_API BrazierResult brazier_world_stop(BrazierWorld* world, BrazierPlay play, BrazierStop how);

/// Fades it to nothing in so many seconds of the world's time, and then ends it. Of two fades, the sooner end wins.
/// BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_fade_out(BrazierWorld* world, BrazierPlay play, double seconds);

/// Stops every play, and forgets their `event` keys. All that is loaded stays.
BRAZIER_API BrazierResult brazier_world_stop_all(BrazierWorld* world, BrazierStop how);

/// True once no particle is left or to come, and for a stale handle.
BRAZIER_API BrazierResult brazier_world_finished(BrazierWorld* world, BrazierPlay play, bool* finished);

/// BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_world_inspect_play(BrazierWorld* world, BrazierPlay play, BrazierPlayReport* report);

/// Reports on every play, every budget and the GPU's passes.
BRAZIER_API BrazierResult brazier_world_inspect(BrazierWorld* world, BrazierInspection* inspection);

/// It takes constant time.
BRAZIER_API BrazierResult brazier_world_activity(BrazierWorld* world, BrazierActivity* activity);

/// How far ahead of the camera each play that is not hidden stands, to choose the slabs of a view by.
BRAZIER_API BrazierResult brazier_world_play_depths(BrazierWorld* world, const BrazierCamera* camera,
                                                    BrazierPlayDepths* depths);

/// Limits the particles of all emitters that name `group`. "" is the whole world, and "blended" all that is sorted.
/// Particles that are alive stay so. If it is raised, plays that were cut get theirs in the next update.
BRAZIER_API BrazierResult brazier_world_set_budget(BrazierWorld* world, const char* group, uint32_t particles);

/// Among plays of one priority, one that is short of budget takes from those at least twice as far from here.
BRAZIER_API BrazierResult brazier_world_set_focus(BrazierWorld* world, const BrazierVec3* position);

/// While frames take longer, it thins plays smoothly, from the lowest priority up. When they are quick again, the
/// particles come back. A frame's time is the step that `brazier_world_update` is given.
BRAZIER_API BrazierResult brazier_world_set_frame_budget(BrazierWorld* world, const BrazierFrameBudget* budget);

/// For a game whose step is fixed, or that has a better measure. The next update goes by this, and not by its step.
BRAZIER_API BrazierResult brazier_world_note_frame_time(BrazierWorld* world, double seconds);

/// Metres a second. It carries the particles of emitters that have "wind".
BRAZIER_API BrazierResult brazier_world_set_wind(BrazierWorld* world, BrazierVec3 velocity);

/// Multiplies the time step of every update: 0 to 1,000.
BRAZIER_API BrazierResult brazier_world_set_time_scale(BrazierWorld* world, float scale);

/// Begins a frame, `seconds` after the last. A step back of less than a second counts as zero.
BRAZIER_API BrazierResult brazier_world_update(BrazierWorld* world, double seconds);

/// Seconds that updates have added up to, after scaling.
BRAZIER_API BrazierResult brazier_world_time(BrazierWorld* world, double* seconds);

/// Records one view between the host's own passes. Submit `encoder` before the next update, and draw at most 64 views
/// before submitting.
BRAZIER_API BrazierResult brazier_world_draw(BrazierWorld* world, WGPUCommandEncoder encoder, const BrazierView* view);

/// What one view shows, culled and sorted, for the host to draw. The CPU works it out, on either back end.
BRAZIER_API BrazierResult brazier_world_draw_list(BrazierWorld* world, const BrazierListView* view,
                                                  BrazierDrawList* list);

/// Takes all that have come back from the GPU since the last call, which they do two or three frames after they happen.
/// Each comes once.
BRAZIER_API BrazierResult brazier_world_events(BrazierWorld* world, BrazierParticleEvents* events);

/// Takes the cues that updates have passed since the last call, or the latest 1,024.
BRAZIER_API BrazierResult brazier_world_cues(BrazierWorld* world, BrazierCues* cues);

/// Counts of plays, particles, draws and memory, for the latest frame.
BRAZIER_API BrazierResult brazier_world_statistics(BrazierWorld* world, BrazierStatistics* statistics);

/// While it is, calls go on working, but `brazier_world_draw` records nothing and the GPU gives nothing back.
BRAZIER_API BrazierResult brazier_world_device_lost(BrazierWorld* world, bool* lost);

/// Makes all that was on the old device anew, with `adapter` as in `BrazierWorldOptions`. Handles stay valid, and each
/// play is where its time puts it. Call it between frames. If it fails, the world is as if its device were lost.
BRAZIER_API BrazierResult brazier_world_replace_device(BrazierWorld* world, WGPUDevice device, const char* adapter);

/// Every living particle of the plays that are not hidden, as the back end computes it. It waits for the GPU, if that
/// is the back end, which a browser cannot.
BRAZIER_API BrazierResult brazier_world_read_particles(BrazierWorld* world, BrazierParticles* particles);

/// Those of one play. On the CPU back end, it costs about as much as drawing that play.
BRAZIER_API BrazierResult brazier_world_read_play_particles(BrazierWorld* world, BrazierPlay play,
                                                            BrazierParticles* particles);

/// How many of those there are.
BRAZIER_API BrazierResult brazier_world_count_particles(BrazierWorld* world, BrazierPlay play,
                                                        BrazierParticleCounts* counts);

BRAZIER_END_C
