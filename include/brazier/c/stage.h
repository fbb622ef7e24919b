// Generated from brazier/stage.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/math.h"
#include "brazier/c/view.h"
#include "brazier/c/world.h"

BRAZIER_BEGIN_C

typedef enum BrazierWindowSystem {
    BRAZIER_WINDOW_SYSTEM_NONE,
    BRAZIER_WINDOW_SYSTEM_X11,
    BRAZIER_WINDOW_SYSTEM_WAYLAND,
    BRAZIER_WINDOW_SYSTEM_WIN32,
    BRAZIER_WINDOW_SYSTEM_METAL,
} BrazierWindowSystem;

/// A window, by the handles that a windowing library gives.
typedef struct BrazierNativeWindow {
    BrazierWindowSystem system;  ///< Says what the two handles are.
    void* display;               ///< A Display, wl_display or HINSTANCE.
    uintptr_t window;            ///< A Window, wl_surface, HWND or CAMetalLayer.
} BrazierNativeWindow;

typedef struct BrazierStageOptions {
    uint32_t width, height;      ///< Pixels. Zero counts as 1.
    BrazierNativeWindow window;  ///< Needed only to present. It must outlive the stage.
    bool depth;                  ///< Keep a depth buffer.
    uint32_t samples;            ///< 4 for smooth edges on scenery.
    bool portable;               ///< Ask for no more than WebGPU's default limits, as any browser has them.
    BrazierWorldOptions world;   ///< The stage fills in `target` and `adapter`.
} BrazierStageOptions;
BRAZIER_API BrazierStageOptions brazier_default_stage_options(void);

/// How the light that was drawn becomes a picture. A view in the display's colour space uses only the background.
typedef struct BrazierFinish {
    BrazierColor background;  ///< sRGB. It is shown as given.
    float exposure;           ///< Multiplies the light before tone mapping: 0 to 10^6.
    float bloom;              ///< The share of light that spreads: 0 to 1. Zero skips the passes.
} BrazierFinish;
BRAZIER_API BrazierFinish brazier_default_finish(void);

typedef struct BrazierAdapterInfo {
    const char* name;
    bool software;  ///< It is no real GPU, but a program that runs on the CPU.
} BrazierAdapterInfo;

/// A renderer for hosts that have none: a device, a world, an HDR target, bloom and tone mapping. If its device is
/// lost, the next `brazier_stage_draw` gets another; that fails with `BRAZIER_NO_GPU` while there is none, and may be
/// tried again.
typedef struct BrazierStage BrazierStage;

/// Finds a GPU, and makes a world and a target on it.
BRAZIER_API BrazierResult brazier_stage_create(const BrazierStageOptions* options, BrazierStage** stage);

/// With its world.
BRAZIER_API void brazier_stage_destroy(BrazierStage* stage);

/// It lasts as long as the stage.
BRAZIER_API BrazierResult brazier_stage_world(BrazierStage* stage, BrazierWorld** world);

/// The GPU's name, and whether it is a software one.
BRAZIER_API BrazierResult brazier_stage_adapter(BrazierStage* stage, BrazierAdapterInfo* adapter);

/// Clears the target. A size of zero, as of a minimised window, is ignored.
BRAZIER_API BrazierResult brazier_stage_resize(BrazierStage* stage, uint32_t width, uint32_t height);

/// Draws the world into the HDR target, and submits.
BRAZIER_API BrazierResult brazier_stage_draw(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                             const BrazierDrawOptions* options);

/// Draws another view over a part of the last, as for a minimap.
BRAZIER_API BrazierResult brazier_stage_draw_inset(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                                   const BrazierViewport* viewport, const BrazierDrawOptions* options);

/// Shows what was last drawn in the window.
BRAZIER_API BrazierResult brazier_stage_present(BrazierStage* stage, const BrazierFinish* finish);

BRAZIER_END_C
