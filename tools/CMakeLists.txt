find_package(CLI11 REQUIRED)
find_package(glfw3 3.4 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(brazier_cli ${sources})
set_source_files_properties(cli/host_memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It replaces operator new.
if(WIN32)
  set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # CLI11 includes windows.h.
endif()
set_target_properties(brazier_cli PROPERTIES OUTPUT_NAME brazier)
target_compile_definitions(brazier_cli PRIVATE BRAZIER_VERSION="${PROJECT_VERSION}")
target_link_libraries(brazier_cli PRIVATE brazier::brazier brazier::gltf CLI11::CLI11 glfw hwy::hwy
  WebP::libwebpmux WebP::webp)
target_include_directories(brazier_cli SYSTEM PRIVATE "${BRAZIER_FOLDER_OF_fast_float_fast_float_h}")
if(APPLE)
  target_link_libraries(brazier_cli PRIVATE objc "-framework QuartzCore") # For the window's Metal layer.
endif()
brazier_precompile(brazier_cli <filesystem>)
brazier_check(brazier_cli)
