// Drawing a world's effects with OpenGL 3.3 or OpenGL ES 3.0, or any later one. See docs/opengl.md.
//
// Generated from brazier/gl.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/draw_list.h"
#include "brazier/c/lists.h"
#include "brazier/c/view.h"

BRAZIER_BEGIN_C

typedef struct BrazierGlOptions {
    /// By default, linear for a target of floats or one that encodes sRGB, and the display's for any other.
    const BrazierColorSpace* color_space;
    /// Draw soft particles, and heat distortion. Each copies the target's depth or colour once, in a view that has such
    /// particles.
    bool soft, distortion;
    bool transparent;  ///< The target is shown through its alpha, so heat distortion must move that too.
} BrazierGlOptions;
BRAZIER_API BrazierGlOptions brazier_default_gl_options(void);

typedef struct BrazierGlView {
    BrazierCamera camera;  ///< The matrices that your own shaders use. Depth may be reversed.
    /// Metres ahead of the camera of your own transparent objects, in any order, to draw between.
    BrazierFloats splits;
    BrazierDrawOptions options;  ///< Its colour space is not used. The presenter's options give that.
} BrazierGlView;
BRAZIER_API BrazierGlView brazier_default_gl_view(void);

/// Draws into the framebuffer that is bound, within its viewport. Each call leaves all of OpenGL's state as it was.
/// Every call, and the destructor, needs the presenter's context to be current.
typedef struct BrazierGlPresenter BrazierGlPresenter;

/// Compiles its one program. The world needs the CPU back end.
BRAZIER_API BrazierResult brazier_gl_presenter_create(BrazierWorld* world, BrazierGlLoader loader,
                                                      const BrazierGlOptions* options, BrazierGlPresenter** presenter);

/// Frees its OpenGL objects.
BRAZIER_API void brazier_gl_presenter_destroy(BrazierGlPresenter* presenter);

/// Draws all the effects of one view. Call it after your opaque objects.
BRAZIER_API BrazierResult brazier_gl_presenter_draw(BrazierGlPresenter* presenter, const BrazierGlView* view);

/// Makes a view's list and uploads it, for the next three calls to draw in parts. Keep the framebuffer and the viewport
/// until they have. The result has the view's lights and scenery, for your own shaders. `list` may be NULL.
BRAZIER_API BrazierResult brazier_gl_presenter_prepare(BrazierGlPresenter* presenter, const BrazierGlView* view,
                                                       BrazierDrawList* list);

/// Draws what lies behind one of the view's splits, and has not been drawn yet. Take them from the farthest.
BRAZIER_API BrazierResult brazier_gl_presenter_draw_behind(BrazierGlPresenter* presenter, float split);

/// Draws all that `brazier_gl_presenter_draw_behind` has left.
BRAZIER_API BrazierResult brazier_gl_presenter_draw_rest(BrazierGlPresenter* presenter);

/// Draws so many of the list's commands, whether or not they have been drawn.
BRAZIER_API BrazierResult brazier_gl_presenter_draw_commands(BrazierGlPresenter* presenter, uint32_t first,
                                                             uint32_t count);

/// For a context that has been lost or destroyed: forgets its objects, with no call to OpenGL. The next
/// `brazier_gl_presenter_draw` or `brazier_gl_presenter_prepare` makes them anew, in the context that is current then.
BRAZIER_API BrazierResult brazier_gl_presenter_forget_context(BrazierGlPresenter* presenter);

BRAZIER_END_C
