// What an effect file holds. Nothing here needs a GPU.
//
// Generated from brazier/effect.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// How the GPU finds a particle. Brazier picks it; authors never do.
typedef enum BrazierTier {
    BRAZIER_TIER_ANALYTIC,   ///< A pure function of time, with no state per particle.
    BRAZIER_TIER_SIMULATED,  ///< Stepped 60 times a second, with a slot of state for each particle.
} BrazierTier;

typedef struct BrazierEmitterInfo {
    const char* name;
    const char* group;        ///< The budget that it draws on besides the world's, or empty.
    BrazierTier tier;         ///< Whether its particles keep state from step to step.
    const char* tier_reason;  ///< For people. It, and the tier, may change with a release.
    uint32_t peak_particles;  ///< At rest and with default parameters.
    /// Around a play at the origin, with each parameter between its `min` and `max`. Absent if it is simulated, or its
    /// formulas allow no bound.
    const BrazierBox* bounds;
    double first_birth;        ///< Seconds of a play before which none is born.
    const double* last_birth;  ///< And after which none is. Absent if it loops.
    const double* end;         ///< And after which none is left.
} BrazierEmitterInfo;
BRAZIER_LIST(BrazierEmitterInfos, BrazierEmitterInfo);

typedef struct BrazierParameterInfo {
    const char* name;
    BrazierValue initial;  ///< Its value in a play that gives it none.
    /// A range for a slider. An end that the file does not state is 0 or 1, or the initial value if that is beyond.
    float min, max;
    bool clamps_min;  ///< The file states `min`, so a lower number is raised to it.
    bool clamps_max;  ///< The file states `max`, so a higher number is lowered to it.
} BrazierParameterInfo;
BRAZIER_LIST(BrazierParameterInfos, BrazierParameterInfo);

typedef struct BrazierEffectInfo {
    const char* name;
    const char* description;
    const double* duration;            ///< Seconds until the last particle is gone. Absent if it loops.
    bool display_space;                ///< Authored for the display's colour space, as three.quarks files are.
    BrazierEmitterInfos emitters;      ///< In the file's order.
    BrazierParameterInfos parameters;  ///< The values that a play can set.
    BrazierTexts files;                ///< Every file that was read, for hosts that watch them.
    BrazierTexts warnings;             ///< What was approximated or left out.
} BrazierEffectInfo;

/// An image that an effect takes from memory.
typedef struct BrazierNamedImage {
    const char* name;    ///< As a "texture" has it. It takes the place of any file or image of that name.
    BrazierBytes bytes;  ///< A PNG, JPEG or WebP file. Or, given a size, 8-bit RGBA with straight alpha, top row first.
    uint32_t width, height;  ///< Pixels. Leave them zero if `bytes` is a file.
} BrazierNamedImage;
BRAZIER_LIST(BrazierNamedImages, BrazierNamedImage);

/// An effect of which some or all is in memory. Brazier copies what it keeps.
typedef struct BrazierEffectSource {
    /// A built-in's name or a path. With `text`, it is only a name for errors, beside which other images are.
    const char* path;
    const char* text;           ///< That of an effect file or a three.quarks export.
    BrazierNamedImages images;  ///< Textures that come from memory, and not from files.
} BrazierEffectSource;

/// Reads and validates `input`: a built-in's name, or the path of an effect file or three.quarks export. A path has a
/// dot or a slash.
BRAZIER_API BrazierResult brazier_check_effect(const char* input, const BrazierHost* host, BrazierEffectInfo* info);

/// Reads and validates an effect of which some or all is in memory.
BRAZIER_API BrazierResult brazier_check_effect_source(const BrazierEffectSource* source, const BrazierHost* host,
                                                      BrazierEffectInfo* info);

/// The text of an effect file that plays as `input`, a three.quarks export, does. Images that are files keep their
/// paths.
BRAZIER_API BrazierResult brazier_convert_effect(const char* input, const BrazierHost* host, const char** text);

/// The names that `brazier_check_effect` and `brazier_world_load` know without a file, sorted.
BRAZIER_API BrazierResult brazier_builtin_effects(BrazierTexts* names);

BRAZIER_END_C
