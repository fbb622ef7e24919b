# Headers whose constants and records the shaders share.
set(shared_headers
  core/ticks.h effect/bytecode.h effect/records.h effect/simulation_records.h gpu/encoder.h gpu/sorter.h
  lighting/records.h particles/frame_layout.h particles/play_records.h scenery/records.h scenery/view_layout.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
set(gltf_sources ${sources})
list(FILTER gltf_sources INCLUDE REGEX "^io/gltf/")
list(REMOVE_ITEM sources ${gltf_sources})
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
file(GLOB_RECURSE builtins CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ../library/*.json)

set(embedded_names ${shaders} ${builtins} ${shared_headers})
list(TRANSFORM shaders PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
list(TRANSFORM builtins PREPEND "${PROJECT_SOURCE_DIR}/")
set(embedded_paths ${shaders} ${builtins})
foreach(header IN LISTS shared_headers)
  set(twin "${CMAKE_CURRENT_BINARY_DIR}/${header}.wgsl")
  add_custom_command(OUTPUT "${twin}"
    COMMAND "${CMAKE_COMMAND}" "-DHEADER=${CMAKE_CURRENT_SOURCE_DIR}/${header}" "-DOUTPUT=${twin}"
            -P "${PROJECT_SOURCE_DIR}/cmake/wgsl_from_header.cmake"
    DEPENDS "${header}" ../cmake/wgsl_from_header.cmake VERBATIM)
  list(APPEND embedded_paths "${twin}")
endforeach()

set(embedded_files "")
foreach(name path IN ZIP_LISTS embedded_names embedded_paths)
  list(APPEND embedded_files "${name}=${path}")
endforeach()
list(JOIN embedded_files "|" embedded_files)
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded_files}" -DOUTPUT=embedded.cpp -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS ${embedded_paths} ../cmake/embed.cmake VERBATIM)

add_library(brazier STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
add_library(brazier::brazier ALIAS brazier)
target_compile_features(brazier PUBLIC cxx_std_20)
target_include_directories(brazier PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE .)
target_link_libraries(brazier
  PUBLIC WgpuNative::WgpuNative
  PRIVATE glm::glm-header-only meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG libjpeg-turbo::turbojpeg WebP::webp)
brazier_check(brazier)

add_library(brazier_gltf STATIC ${gltf_sources})
add_library(brazier::gltf ALIAS brazier_gltf)
target_include_directories(brazier_gltf PRIVATE .)
target_link_libraries(brazier_gltf PUBLIC brazier::brazier PRIVATE glm::glm-header-only)
brazier_check(brazier_gltf)
