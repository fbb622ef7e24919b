// A small OpenGL 3.3 game that knows nothing of Brazier: a yard, a circling drone and a pane of glass.
#pragma once

// On Linux and macOS the system's library has every function. On Windows, include glad or its like in place of these.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

class Game {
public:
    static constexpr int kWidth = 640, kHeight = 360;

    /// Opens its window. Throws if it cannot.
    Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    Game(Game&&) = delete;
    Game& operator=(Game&&) = delete;
    ~Game();

    [[nodiscard]] bool is_open() const { return glfwWindowShouldClose(window_) == 0; }
    /// Returns the seconds since the last call.
    double tick();
    void update(double seconds);
    /// Begins a frame.
    void draw_opaque() const;
    void draw_glass() const;
    void present() const;
    /// What has been drawn, as RGBA from the top row.
    [[nodiscard]] std::vector<std::uint8_t> screenshot() const;

    /// Metres ahead of the camera.
    [[nodiscard]] float glass_distance() const;

    glm::mat4 view{1}, projection{1};
    glm::ivec2 size{kWidth, kHeight};  ///< In pixels.
    glm::vec3 drone{0};
    bool clicked = false;  ///< Since the last update.

private:
    void draw_box(glm::vec3 center, glm::vec3 sides, glm::vec4 color) const;

    GLFWwindow* window_ = nullptr;
    GLuint program_ = 0;
    double time_ = 0, last_tick_ = 0;
    bool was_pressed_ = false;
};
