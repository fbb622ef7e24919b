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
target_include_directories(brazier_cli SYSTEM PRIVATE "${BRAZIER_FOLDER_OF_boost_archive_iterators_binary_from_base64_hpp}")
target_link_libraries(brazier_cli PRIVATE ${CMAKE_DL_LIBS})

# The command finds the library's effects from where it is itself, in a build as when it is installed.
include(GNUInstallDirs)
file(RELATIVE_PATH to_effects "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/brazier/effects")
set_source_files_properties(cli/effect_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "BOOST_DLL_USE_STD_FS;BRAZIER_TO_EFFECTS=\"${to_effects}\"")
file(GLOB effects CONFIGURE_DEPENDS ../library/effects/*.json)
set(copies "$<TARGET_FILE_DIR:brazier_cli>/${to_effects}")
add_custom_command(OUTPUT effects.copied DEPENDS ${effects} VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${copies}"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/library/effects" "${copies}"
  COMMAND "${CMAKE_COMMAND}" -E touch effects.copied)
target_sources(brazier_cli PRIVATE effects.copied)

brazier_precompile(brazier_cli <filesystem>)
brazier_check(brazier_cli)
