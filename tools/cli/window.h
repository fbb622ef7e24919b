#pragma once

#include <functional>
#include <memory>

#include "commands.h"

struct GLFWwindow;

namespace cli {

/// A GLFW window, and the input that it gathers between polls.
class Window {
public:
    enum class Key : std::uint8_t { Space, Left, Right, Home, Map, Other };

    struct Input {
        std::vector<Key> keys;
        double drag_x = 0, drag_y = 0;  ///< Pixels moved with the left button down.
        double scrub = 0;               ///< And sideways with the right.
        double wheel = 0;
        std::optional<brazier::Vec2> click;  ///< In pixels: where the left button went down and up with no drag.
    };

    /// Throws NoGpu if there is no display.
    explicit Window(Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window();

    [[nodiscard]] brazier::NativeWindow native() const;
    [[nodiscard]] Size pixels() const;
    void set_title(const std::string& title);
    /// Absent once the window has been closed. Waits a little while it is minimised.
    std::optional<Input> poll();

private:
    GLFWwindow* window_ = nullptr;
    Input input_;
    std::array<double, 2> cursor_{}, pressed_at_{};
};

}  // namespace cli
