// What a shared library of Brazier exports. All else is hidden.
#pragma once

#ifdef __GNUC__
#define BRAZIER_API __attribute__((visibility("default")))
#define BRAZIER_HIDDEN __attribute__((visibility("hidden")))
#elif defined(BRAZIER_BUILDING_DLL)
#define BRAZIER_API __declspec(dllexport)
#define BRAZIER_HIDDEN
#else
#define BRAZIER_API
#define BRAZIER_HIDDEN
#endif
