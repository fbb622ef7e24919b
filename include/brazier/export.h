// What a shared library of Brazier exports, with all else hidden, and what it cannot be linked with.
#pragma once

#ifdef BRAZIER_BUILDING_DLL
#define BRAZIER_API __declspec(dllexport)
#define BRAZIER_HIDDEN
#elif defined(_WIN32)
#define BRAZIER_API
#define BRAZIER_HIDDEN
#else
#define BRAZIER_API __attribute__((visibility("default")))
#define BRAZIER_HIDDEN __attribute__((visibility("hidden")))
#endif

// Dawn's handles have the same names as wgpu-native's, so nothing else would stop a crash.
#if defined(WGPU_DAWN_TOGGLES_DESCRIPTOR_INIT) && !defined(BRAZIER_DRAW_LISTS_ONLY)
#error \
    "Brazier draws only on a device of wgpu-native, and this is Dawn. Define BRAZIER_DRAW_LISTS_ONLY, and draw its lists."
#endif
