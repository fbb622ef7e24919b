#include "window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

// glfw3native.h would need each system's own headers, only to name these pointers.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
#ifdef _WIN32
void* glfwGetWin32Window(GLFWwindow*);
void* __stdcall GetModuleHandleW(const wchar_t*);
#elif defined(__APPLE__)
void* glfwGetCocoaView(GLFWwindow*);
void* objc_getClass(const char*);
void* sel_registerName(const char*);
void* objc_msgSend(void* receiver, void* selector, void* argument);
#else
void* glfwGetX11Display();
std::uintptr_t glfwGetX11Window(GLFWwindow*);
void* glfwGetWaylandDisplay();
void* glfwGetWaylandWindow(GLFWwindow*);
#endif
}
// NOLINTEND(readability-identifier-naming)

namespace cli {
namespace {

constexpr double kClickSlack = 3;

Window& owner_of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

Window::Key to_key(int code) {
    switch (code) {
        case GLFW_KEY_SPACE: return Window::Key::Space;
        case GLFW_KEY_LEFT: return Window::Key::Left;
        case GLFW_KEY_RIGHT: return Window::Key::Right;
        case GLFW_KEY_HOME:
        case GLFW_KEY_R: return Window::Key::Home;
        case GLFW_KEY_M: return Window::Key::Map;
        default: return Window::Key::Other;
    }
}

}  // namespace

Window::Window(Size size) {
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window_ = glfwCreateWindow(static_cast<int>(size[0]), static_cast<int>(size[1]), "Brazier", nullptr, nullptr);
    }
    if (window_ == nullptr) {
        const char* cause = nullptr;
        glfwGetError(&cause);
        const std::string message =
            std::string("cannot open a window: ") + (cause != nullptr ? cause : "no display") + "; `render` needs none";
        glfwTerminate();
        throw brazier::Error(brazier::ErrorCode::NoGpu, message);
    }
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int, int action, int) {
        if (code == GLFW_KEY_ESCAPE || code == GLFW_KEY_Q) glfwSetWindowShouldClose(window, GLFW_TRUE);
        if (action != GLFW_RELEASE) owner_of(window).input_.keys.push_back(to_key(code));
    });
    glfwSetScrollCallback(window_,
                          [](GLFWwindow* window, double, double notches) { owner_of(window).input_.wheel += notches; });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        Window& self = owner_of(window);
        const auto [last_x, last_y] = std::exchange(self.cursor_, {x, y});
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) self.input_.scrub += x - last_x;
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS) return;
        self.input_.drag_x += x - last_x;
        self.input_.drag_y += y - last_y;
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        Window& self = owner_of(window);
        if (button != GLFW_MOUSE_BUTTON_LEFT) return;
        if (action == GLFW_PRESS) self.pressed_at_ = self.cursor_;
        const auto [x, y] = self.cursor_;
        if (action == GLFW_PRESS || std::hypot(x - self.pressed_at_[0], y - self.pressed_at_[1]) > kClickSlack) return;
        int width = 0;
        glfwGetWindowSize(window, &width, nullptr);
        const double density = self.pixels()[0] / std::max(1.0, 1.0 * width);
        self.input_.click = {.x = static_cast<float>(x * density), .y = static_cast<float>(y * density)};
    });
    glfwGetCursorPos(window_, cursor_.data(), &cursor_[1]);
}

Window::~Window() { glfwTerminate(); }

brazier::NativeWindow Window::native() const {
    using System = brazier::NativeWindow::System;
    const auto number = [](void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
#ifdef _WIN32
    return {
        .system = System::Win32, .display = GetModuleHandleW(nullptr), .window = number(glfwGetWin32Window(window_))};
#elif defined(__APPLE__)
    void* layer = objc_msgSend(objc_getClass("CAMetalLayer"), sel_registerName("layer"), nullptr);
    objc_msgSend(glfwGetCocoaView(window_), sel_registerName("setLayer:"), layer);
    objc_msgSend(glfwGetCocoaView(window_), sel_registerName("setWantsLayer:"), reinterpret_cast<void*>(1));
    return {.system = System::Metal, .window = number(layer)};
#else
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
        return {.system = System::Wayland,
                .display = glfwGetWaylandDisplay(),
                .window = number(glfwGetWaylandWindow(window_))};
    }
    return {.system = System::X11, .display = glfwGetX11Display(), .window = glfwGetX11Window(window_)};
#endif
}

Size Window::pixels() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

std::optional<Window::Input> Window::poll() {
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) glfwWaitEventsTimeout(0.25);
    glfwPollEvents();
    if (glfwWindowShouldClose(window_) == GLFW_TRUE) return std::nullopt;
    return std::exchange(input_, {});
}

}  // namespace cli
