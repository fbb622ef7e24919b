// Results, plain values, handles, and what a game can do in Brazier's place.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "brazier/export.h"

#ifdef __cplusplus
#define BRAZIER_BEGIN_C extern "C" {
#define BRAZIER_END_C }
#else
#define BRAZIER_BEGIN_C
#define BRAZIER_END_C
#endif

/// Names something in the world that made it, and must not be given to another world. Zero is null. One that outlives
/// its object is stale, and never comes to name another.
#define BRAZIER_HANDLE(Name) \
    typedef struct Name {    \
        uint64_t id;         \
    } Name

#define BRAZIER_LIST(Name, Item) \
    typedef struct Name {        \
        Item const* items;       \
        size_t count;            \
    } Name

BRAZIER_BEGIN_C

typedef enum BrazierResult {
    BRAZIER_OK = 0,
    BRAZIER_NOTHING = 1,           ///< No fault, but there was nothing to find or to act on. Results are not written.
    BRAZIER_BAD_FILE = -1,         ///< A file is missing, unreadable or wrong.
    BRAZIER_BAD_ARGUMENT = -2,     ///< A NULL, a NaN, an unknown name, a value outside its range.
    BRAZIER_STALE_HANDLE = -3,     ///< What a handle names has been removed, or never was.
    BRAZIER_OVER_LIMIT = -4,       ///< More than this device, or Brazier, can hold.
    BRAZIER_NO_GPU = -5,           ///< No usable adapter.
    BRAZIER_GPU_FAILURE = -6,      ///< WebGPU reported an error.
    BRAZIER_OUT_OF_MEMORY = -7,    ///< The machine's memory, the GPU's, or the world's budget of that, has run out.
    BRAZIER_OTHER_FAILURE = -100,  ///< A callback threw, or Brazier has a fault.
} BrazierResult;

/// The file, place and cause of this thread's latest failure. Valid until its next.
BRAZIER_API const char* brazier_last_error(void);
/// Of the library that is linked, such as "1.2.0".
BRAZIER_API const char* brazier_version(void);

typedef struct BrazierVec2 {
    float x, y;
} BrazierVec2;

typedef struct BrazierVec3 {
    float x, y, z;
} BrazierVec3;

/// A rotation. Brazier normalises it, and refuses one of zero length.
typedef struct BrazierQuat {
    float x, y, z, w;
} BrazierQuat;

/// sRGB, unless it goes to an effect whose file says otherwise.
typedef struct BrazierColor {
    float r, g, b, a;
} BrazierColor;

typedef struct BrazierBox {
    BrazierVec3 min, max;
} BrazierBox;

typedef struct BrazierTransform {
    BrazierVec3 position;
    BrazierQuat rotation;
    float scale;  ///< Above zero. Scales distances, speeds, forces and sizes in metres alike.
} BrazierTransform;

BRAZIER_HANDLE(BrazierEffect);
BRAZIER_HANDLE(BrazierPlay);
BRAZIER_HANDLE(BrazierMesh);
BRAZIER_HANDLE(BrazierMaterial);
BRAZIER_HANDLE(BrazierInstance);
BRAZIER_HANDLE(BrazierLight);
BRAZIER_HANDLE(BrazierTween);

BRAZIER_LIST(BrazierBytes, uint8_t);
BRAZIER_LIST(BrazierIndices, uint32_t);
BRAZIER_LIST(BrazierIds, uint64_t);
BRAZIER_LIST(BrazierTexts, const char*);
BRAZIER_LIST(BrazierVec2s, BrazierVec2);
BRAZIER_LIST(BrazierVec3s, BrazierVec3);
BRAZIER_LIST(BrazierQuats, BrazierQuat);
BRAZIER_LIST(BrazierColors, BrazierColor);
BRAZIER_LIST(BrazierInstances, BrazierInstance);

/// Effects, scenery and the GPU state that draws them.
typedef struct BrazierWorld BrazierWorld;

/// Any function may be NULL. They are called on the thread that called Brazier, and may not call Brazier themselves.
/// A world keeps a copy of this, so `user` must outlive the world.
typedef struct BrazierHost {
    /// A file's bytes, as from an archive, or NULL if there is no such file. It is asked for the path that you gave,
    /// and for those that the file names, joined to its folder by "/". With it, Brazier never touches the disk.
    const void* (*read_file)(void* user, const char* path, size_t* size);
    /// Gives those bytes back, before any other file is asked for.
    void (*release_file)(void* user, const void* bytes);
    /// A file may name only what is in this folder or below it. Default: the folder of the file that you name.
    const char* asset_folder;
    /// Hears the warnings of each file that a world loads, and of the first time that a budget runs out.
    void (*log)(void* user, const char* message);
    void* user;
} BrazierHost;

BRAZIER_END_C
