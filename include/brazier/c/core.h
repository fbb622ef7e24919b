// What the generated C headers build on: results, handles and lists, and what a game can do in Brazier's place.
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

// The handles of webgpu.h, so that including Brazier does not require it.
typedef struct WGPUDeviceImpl* WGPUDevice;
typedef struct WGPUCommandEncoderImpl* WGPUCommandEncoder;
typedef struct WGPUTextureViewImpl* WGPUTextureView;

/// Finds a function of the current OpenGL context by its name, as glfwGetProcAddress does.
typedef void (*(*BrazierGlLoader)(const char* name))(void);

/// A colour or a vector if there is one, or else a number.
typedef struct BrazierValue {
    float number;
    const struct BrazierColor* color;
    const struct BrazierVec3* vector;
} BrazierValue;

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
    /// Where a file's "/textures/smoke.png" is looked for, as a web server would. Default: nowhere.
    const char* root_folder;
    /// Writes the `width` × `height` × 4 bytes of `rgba` from the bytes of a KTX2 file. False if it cannot.
    bool (*transcode_ktx2)(void* user, const void* bytes, size_t size, uint8_t* rgba, uint32_t width, uint32_t height);
} BrazierHost;

BRAZIER_END_C
