// Effects, and their plays.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

/// How the GPU finds a particle. Brazier picks it; authors never do.
typedef enum BrazierTier {
    BRAZIER_TIER_ANALYTIC,   ///< A pure function of time, with no state per particle.
    BRAZIER_TIER_SIMULATED,  ///< Stepped 60 times a second, with a slot of state for each particle.
} BrazierTier;

typedef struct BrazierEmitterInfo {
    const char* name;
    const char* group;  ///< The budget that it draws on besides the world's, or empty.
    BrazierTier tier;
    const char* tier_reason;   ///< For people. It, and the tier, may change with a release.
    uint32_t peak_particles;   ///< At rest and with default parameters.
    const BrazierBox* bounds;  ///< Around a play at the origin. Absent if it is simulated, or has no bound.
    double first_birth;        ///< Seconds of a play before which none is born.
    const double* last_birth;  ///< And after which none is. Absent if it loops.
    const double* end;         ///< And after which none is left.
} BrazierEmitterInfo;
BRAZIER_LIST(BrazierEmitterInfos, BrazierEmitterInfo);

/// A colour if there is one, or else a number.
typedef struct BrazierValue {
    float number;
    const BrazierColor* color;
} BrazierValue;

typedef struct BrazierParameterInfo {
    const char* name;
    BrazierValue initial;
    float min, max;  ///< Numbers are clamped to this range.
} BrazierParameterInfo;
BRAZIER_LIST(BrazierParameterInfos, BrazierParameterInfo);

typedef struct BrazierEffectInfo {
    const char* name;
    const char* description;
    const double* duration;  ///< Seconds until the last particle is gone. Absent if it loops.
    bool display_space;      ///< Authored for the display's colour space, as three.quarks files are.
    BrazierEmitterInfos emitters;
    BrazierParameterInfos parameters;
    BrazierTexts files;     ///< Every file that was read, for hosts that watch them.
    BrazierTexts warnings;  ///< What was approximated or left out.
} BrazierEffectInfo;

/// A value for one of the parameters that an effect's file declares.
typedef struct BrazierParameter {
    const char* name;
    BrazierValue value;
} BrazierParameter;

typedef struct BrazierPlayOptions {
    BrazierVec3 position;
    BrazierQuat rotation;
    float scale;
    const uint32_t* seed;  ///< One seed, one look, on every machine. Default: the next of a sequence.
    double time;           ///< Begin this many seconds in. Below zero, it waits.
    float speed;           ///< Seconds of the play for each second of the world: 0 to 1,000.
    BrazierMesh surface;   ///< Takes the place of the triangles in the effect's mesh shapes.
    bool keep;             ///< Stay, with its budget, after finishing, so that it can be sought again.
    /// If any are given, it plays at each of these offsets from its position, with other random numbers, for 20 bytes
    /// a place. They are culled, steered and budgeted as one. At most 2^20.
    BrazierVec3s places;
    int32_t priority;  ///< Short of budget, it takes particles from plays with a lower one.
    /// Unless zero, a key for the game's event. Another play with it starts nothing, and gives this one's handle.
    /// The latest 4,096 keys are remembered, for 10 seconds.
    uint64_t event;
    bool suppress;  ///< Start nothing, but remember the key.
} BrazierPlayOptions;

typedef enum BrazierStop {
    BRAZIER_STOP_NOW,     ///< Its particles vanish.
    BRAZIER_STOP_GENTLY,  ///< No more are born, and the play ends when the last has died.
} BrazierStop;

typedef struct BrazierPlayReport {
    BrazierPlay play;
    BrazierEffect effect;
    BrazierTransform transform;
    double time;
    bool paused;
    uint64_t particles;  ///< The most that it can have alive at once.
    uint64_t dropped;    ///< How many more it would have had, but for a budget.
} BrazierPlayReport;
BRAZIER_LIST(BrazierPlayReports, BrazierPlayReport);

typedef struct BrazierBudgetReport {
    const char* group;      ///< Empty for the whole world.
    const uint64_t* limit;  ///< Absent for a group that has none.
    uint64_t used;
    uint64_t free;     ///< What a new play could still get.
    uint64_t dropped;  ///< What this limit withholds. Raise it to get them.
} BrazierBudgetReport;
BRAZIER_LIST(BrazierBudgetReports, BrazierBudgetReport);

/// All of a frame's GPU passes that have one name. Names are for people, and may change.
typedef struct BrazierPassReport {
    const char* name;
    double gpu_ms;
} BrazierPassReport;
BRAZIER_LIST(BrazierPassReports, BrazierPassReport);

typedef struct BrazierInspection {
    BrazierPlayReports plays;
    BrazierBudgetReports budgets;  ///< The world's, then "blended", then each group's.
    BrazierPassReports passes;     ///< The parts of the statistics' `gpu_ms`.
} BrazierInspection;

typedef enum BrazierParticleEventKind {
    BRAZIER_PARTICLE_EVENT_KIND_BIRTH,
    BRAZIER_PARTICLE_EVENT_KIND_DEATH,
    BRAZIER_PARTICLE_EVENT_KIND_COLLISION,
} BrazierParticleEventKind;

/// Something that happened to a particle whose emitter has "report". Vectors are in the world.
typedef struct BrazierParticleEvent {
    BrazierParticleEventKind kind;
    BrazierPlay play;  ///< It may have ended since.
    uint32_t emitter;  ///< Its place in the file.
    uint32_t id;       ///< The particle's: a hash that stays the same from birth to death.
    double time;       ///< On the play's clock.
    BrazierVec3 position, velocity;
    BrazierVec3 normal;  ///< Of what it hit, or up.
} BrazierParticleEvent;
BRAZIER_LIST(BrazierParticleEvents, BrazierParticleEvent);

BRAZIER_API BrazierPlayOptions brazier_default_play_options(void);

// These need no GPU. `input` is a built-in's name, or the path of an effect file or three.quarks export. A path has
// a dot or a slash.

BRAZIER_API BrazierResult brazier_builtin_effects(BrazierTexts* names);
BRAZIER_API BrazierResult brazier_check_effect(const char* input, const BrazierHost* host, BrazierEffectInfo* info);
/// The text of an effect file that plays as a three.quarks export does.
BRAZIER_API BrazierResult brazier_convert_effect(const char* input, const BrazierHost* host, const char** text);

BRAZIER_API BrazierResult brazier_world_load(BrazierWorld* world, const char* input, BrazierEffect* effect);
/// `path` names the text in errors, and textures are looked for beside it.
BRAZIER_API BrazierResult brazier_world_load_text(BrazierWorld* world, const char* text, const char* path,
                                                  BrazierEffect* effect);
/// Its plays go on from the same instant, in the new form. On an error the old form stays.
BRAZIER_API BrazierResult brazier_world_reload(BrazierWorld* world, BrazierEffect effect, const char* input);
/// Stops its plays at once.
BRAZIER_API BrazierResult brazier_world_unload(BrazierWorld* world, BrazierEffect effect);
BRAZIER_API BrazierResult brazier_world_info(BrazierWorld* world, BrazierEffect effect, BrazierEffectInfo* info);

/// To fire and forget, pass NULL for `play`: one that does not loop frees itself.
BRAZIER_API BrazierResult brazier_world_play(BrazierWorld* world, BrazierEffect effect,
                                             const BrazierPlayOptions* options, const BrazierParameter* parameters,
                                             size_t count, BrazierPlay* play);

// A NULL `rotation` or `scale` stays as it is.

/// Travels there during the next update, with births spread along the way. BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_move(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                             const BrazierQuat* rotation, const float* scale);
/// Is there at once, with no births between the two places. BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_teleport(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                                 const BrazierQuat* rotation, const float* scale);
/// Living particles change their looks at once, and keep their motion. BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_set(BrazierWorld* world, BrazierPlay play, const char* parameter,
                                            BrazierValue value);
/// BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_pause(BrazierWorld* world, BrazierPlay play, bool paused);
/// BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_set_speed(BrazierWorld* world, BrazierPlay play, float speed);
/// Shows the play as if it had always had its present place and parameters. BRAZIER_NOTHING if it has ended.
BRAZIER_API BrazierResult brazier_world_seek(BrazierWorld* world, BrazierPlay play, double time);
/// BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_stop(BrazierWorld* world, BrazierPlay play, BrazierStop how);
/// True once no particle is left or to come.
BRAZIER_API BrazierResult brazier_world_finished(BrazierWorld* world, BrazierPlay play, bool* finished);
/// BRAZIER_NOTHING if the play has ended.
BRAZIER_API BrazierResult brazier_world_inspect_play(BrazierWorld* world, BrazierPlay play, BrazierPlayReport* report);
BRAZIER_API BrazierResult brazier_world_inspect(BrazierWorld* world, BrazierInspection* inspection);

/// Limits the particles of all emitters that name `group`. "" is the whole world, and "blended" all that is sorted.
/// What already plays keeps its share.
BRAZIER_API BrazierResult brazier_world_set_budget(BrazierWorld* world, const char* group, uint32_t particles);
/// Among plays of one priority, a new one that is short of budget takes from those at least twice as far from here.
/// NULL is nowhere.
BRAZIER_API BrazierResult brazier_world_set_focus(BrazierWorld* world, const BrazierVec3* position);
/// Metres a second. It carries the particles of emitters that have "wind".
BRAZIER_API BrazierResult brazier_world_set_wind(BrazierWorld* world, BrazierVec3 velocity);
/// Those that came back from the GPU in the latest update, two or three frames after they happened.
BRAZIER_API BrazierResult brazier_world_events(BrazierWorld* world, BrazierParticleEvents* events);

BRAZIER_END_C
