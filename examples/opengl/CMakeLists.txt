cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(brazier REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(game main.cpp game.cpp)
target_link_libraries(game PRIVATE brazier::brazier glfw glm::glm-header-only OpenGL::GL)
