// An OpenGL context of Mesa's, with no display.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include "support/support.h"

namespace brazier::test {

enum class Profile : std::uint8_t { Core33, Es30, Compatible };

/// Current for as long as it lives. Its own framebuffer has 8-bit colour, depth and stencil, as a window's does.
class Context {
public:
    explicit Context(Profile profile);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    Context(Context&&) = delete;
    Context& operator=(Context&&) = delete;
    ~Context();

private:
    EGLDisplay display_;
    EGLSurface surface_;
    EGLContext context_;
};

/// Makes and binds a framebuffer of kWidth by kHeight. A format of GL_NONE leaves depth out.
GLuint bind_new_target(GLenum color, GLenum depth, GLsizei samples = 0);

/// What the draw framebuffer holds, top row first, in the display's numbers. `format` is that of its colour.
Image read_target(GLenum format);

/// Of `Stage::capture_light` or its like.
Image to_image(const std::vector<float>& light, ColorSpace space);

}  // namespace brazier::test
