add_executable(hello_fire hello_fire.cpp)
add_executable(sparkler sparkler.cpp)
add_executable(hello_fire_c hello_fire.c)
add_executable(no_device no_device.c)
set_target_properties(hello_fire_c no_device PROPERTIES C_STANDARD 11)

add_executable(own_renderer own_renderer/main.cpp own_renderer/renderer.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS own_renderer/scene.wgsl)
file(READ own_renderer/scene.wgsl wgsl)
file(CONFIGURE OUTPUT scene_wgsl.h CONTENT "constexpr const char* kSceneWgsl = R\"(@wgsl@)\";\n" @ONLY)
target_include_directories(own_renderer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

foreach(example hello_fire hello_fire_c no_device own_renderer sparkler)
  target_link_libraries(${example} PRIVATE brazier::brazier)
  brazier_check(${example})
endforeach()

find_package(OpenGL QUIET)
find_package(glfw3 QUIET)
if(TARGET OpenGL::GL AND TARGET glfw AND LINUX) # Elsewhere, the game would need a loader of OpenGL's functions.
  add_executable(opengl_game opengl/main.cpp opengl/game.cpp)
  target_link_libraries(opengl_game PRIVATE brazier::brazier glfw glm::glm-header-only OpenGL::GL)
  brazier_check(opengl_game)
endif()
