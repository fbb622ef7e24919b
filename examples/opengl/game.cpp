#include "game.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>
#include <utility>

namespace {

constexpr glm::vec3 kGlass(0.3F, 0.45F, 0.7F);

// A unit cube, as a strip of 14 vertices.
constexpr const char* kVertexShader = R"(#version 330
uniform mat4 to_clip;
out vec3 corner;
void main() {
    corner = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) - 0.5;
    gl_Position = to_clip * vec4(corner, 1);
})";

constexpr const char* kFragmentShader = R"(#version 330
uniform vec4 color;
in vec3 corner;
out vec4 result;
void main() {
    vec3 normal = abs(normalize(cross(dFdx(corner), dFdy(corner))));
    result = vec4(color.rgb * dot(normal, vec3(0.55, 1, 0.75)), color.a);
})";

void attach_shader(GLuint program, GLenum stage, const char* text) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

}  // namespace

Game::Game() {
    if (glfwInit() == 0) throw std::runtime_error("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    window_ = glfwCreateWindow(kWidth, kHeight, "Click for an explosion", nullptr, nullptr);
    if (window_ == nullptr) throw std::runtime_error("there is no OpenGL 3.3");
    glfwMakeContextCurrent(window_);

    program_ = glCreateProgram();
    attach_shader(program_, GL_VERTEX_SHADER, kVertexShader);
    attach_shader(program_, GL_FRAGMENT_SHADER, kFragmentShader);
    glLinkProgram(program_);

    // It sets its state once, and counts on nothing else changing it.
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(program_);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glClearColor(0.05F, 0.06F, 0.1F, 1);
}

Game::~Game() { glfwTerminate(); }

double Game::tick() {
    const double now = glfwGetTime();
    return now - std::exchange(last_tick_, now);
}

void Game::update(double seconds) {
    glfwPollEvents();
    const bool pressed = glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    clicked = !std::exchange(was_pressed_, pressed) && pressed;
    time_ += seconds;
    drone = glm::vec3(1.1 * std::cos(2 * time_), 0.6, 1.1 * std::sin(2 * time_));

    glfwGetFramebufferSize(window_, &size.x, &size.y);
    const glm::vec2 sides = glm::max(size, 1);
    view = glm::lookAt(glm::vec3(0, 1.1F, 2.8F), glm::vec3(0, 0.45F, 0), glm::vec3(0, 1, 0));
    projection = glm::perspective(glm::radians(40.0F), sides.x / sides.y, 0.1F, 100.0F);
}

void Game::draw_box(glm::vec3 center, glm::vec3 sides, glm::vec4 color) const {
    const glm::mat4 to_clip = glm::scale(glm::translate(projection * view, center), sides);
    glUniformMatrix4fv(glGetUniformLocation(program_, "to_clip"), 1, GL_FALSE, glm::value_ptr(to_clip));
    glUniform4fv(glGetUniformLocation(program_, "color"), 1, glm::value_ptr(color));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}

void Game::draw_opaque() const {
    glViewport(0, 0, size.x, size.y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_box({0, -0.05F, 0}, {3.4F, 0.1F, 3}, {0.2F, 0.21F, 0.23F, 1});
    draw_box({-0.25F, 0.15F, 0.45F}, glm::vec3(0.3F), {0.5F, 0.35F, 0.2F, 1});
    draw_box(drone, glm::vec3(0.06F), {0.8F, 0.8F, 0.85F, 1});
}

void Game::draw_glass() const { draw_box(kGlass, {0.55F, 0.9F, 0.02F}, {0.1F, 0.4F, 0.6F, 0.55F}); }

float Game::glass_distance() const { return -(view * glm::vec4(kGlass, 1)).z; }

void Game::present() const { glfwSwapBuffers(window_); }

std::vector<std::uint8_t> Game::screenshot() const {
    const std::size_t row = std::size_t{4} * size.x;
    std::vector<std::uint8_t> pixels(row * size.y);
    for (int y = 0; y < size.y; ++y)
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels[y * row]);
    return pixels;
}
