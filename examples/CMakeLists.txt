add_executable(hello_fire hello_fire.cpp)
add_executable(sparkler sparkler.cpp)
add_executable(hello_fire_c hello_fire.c)
set_target_properties(hello_fire_c PROPERTIES C_STANDARD 11)

add_executable(own_renderer own_renderer/main.cpp own_renderer/renderer.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS own_renderer/scene.wgsl)
file(READ own_renderer/scene.wgsl wgsl)
file(CONFIGURE OUTPUT scene_wgsl.h CONTENT "constexpr const char* kSceneWgsl = R\"(@wgsl@)\";\n" @ONLY)
target_include_directories(own_renderer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

foreach(example hello_fire hello_fire_c own_renderer sparkler)
  target_link_libraries(${example} PRIVATE brazier::brazier)
  brazier_check(${example})
endforeach()

add_subdirectory(quake)
