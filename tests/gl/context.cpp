#include "gl/context.h"

#include <algorithm>

#include "gpu/connection.h"

namespace brazier::test {

Context::Context(Profile profile) {
    // The two drivers share libraries. WebGPU's may need later ones than the system's, so it must load them first.
    static const gpu::Connection connection({}, true, false);
    // Mesa would give its latest version. It reads these once, so they hold when a test has a process to itself.
    if (profile == Profile::Core33) setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    if (profile == Profile::Es30) setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    const bool is_es = profile == Profile::Es30;
    const std::array<EGLint, 13> wanted = {EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                           EGL_ALPHA_SIZE,
                                           8,
                                           EGL_DEPTH_SIZE,
                                           24,
                                           EGL_STENCIL_SIZE,
                                           8,
                                           EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE ||
        eglChooseConfig(display_, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0)
        throw std::runtime_error("this test needs Mesa's EGL");

    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    const std::array<EGLint, 5> size = {EGL_WIDTH, kWidth, EGL_HEIGHT, kHeight, EGL_NONE};
    const std::array<EGLint, 7> version = {EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           is_es ? 0 : 3,
                                           profile == Profile::Compatible ? EGL_CONTEXT_OPENGL_PROFILE_MASK : EGL_NONE,
                                           EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                           EGL_NONE};
    surface_ = eglCreatePbufferSurface(display_, config, size.data());
    context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
    if (eglMakeCurrent(display_, surface_, surface_, context_) == EGL_FALSE || context_ == EGL_NO_CONTEXT)
        throw std::runtime_error("Mesa gave no such context");
}

Context::~Context() {
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglDestroySurface(display_, surface_);
}

GLuint bind_new_target(GLenum color, GLenum depth, GLsizei samples) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const auto attach = [samples](GLenum point, GLenum format) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, kWidth, kHeight);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    };
    attach(GL_COLOR_ATTACHMENT0, color);
    if (depth != GL_NONE) attach(GL_DEPTH_ATTACHMENT, depth);
    EXPECT_EQ(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

Image read_target(GLenum format) {
    GLint drawn = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    const GLuint resolved = bind_new_target(format, GL_NONE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
    glBlitFramebuffer(0, 0, kWidth, kHeight, 0, 0, kWidth, kHeight, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);

    constexpr std::size_t kRow = std::size_t{4} * kWidth;
    Image image{.width = kWidth, .height = kHeight, .rgba = std::vector<std::uint8_t>(kRow * kHeight)};
    std::vector<float> light(image.rgba.size());
    for (std::size_t y = 0; y < kHeight; ++y) {
        const auto row = static_cast<GLint>(kHeight - 1 - y);
        if (format == GL_RGBA16F) {
            glReadPixels(0, row, kWidth, 1, GL_RGBA, GL_FLOAT, &light[y * kRow]);
        } else {
            glReadPixels(0, row, kWidth, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.rgba[y * kRow]);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn);
    return format == GL_RGBA16F ? to_image(light, ColorSpace::Linear) : image;
}

Image to_image(const std::vector<float>& light, ColorSpace space) {
    Image image{.width = kWidth, .height = kHeight, .rgba = {}};
    for (const float given : light) {
        const double value = std::clamp(given, 0.0F, 1.0F);
        const double encoded = value <= 0.0031308 ? 12.92 * value : (1.055 * std::pow(value, 1 / 2.4)) - 0.055;
        image.rgba.push_back(
            static_cast<std::uint8_t>(std::lround(255 * (space == ColorSpace::Linear ? encoded : value))));
    }
    return image;
}

}  // namespace brazier::test
