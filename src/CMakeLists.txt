# Headers whose constants and records the shaders share.
set(shared_headers
  core/atlas_records.h core/ranges.h core/ticks.h effect/bytecode.h effect/layer_records.h effect/records.h
  effect/simulation_records.h runtime/effects/play_records.h runtime/lights/records.h runtime/scenery/records.h
  gpu/coverage.h gpu/encoder.h gpu/sorter.h render/cpu/programs/list_layout.h render/webgpu/lighting/cascade_layout.h render/webgpu/lighting/cluster_layout.h
  render/webgpu/particles/particle_layout.h
  render/webgpu/scenery/scenery_layout.h render/webgpu/stores/pool_layout.h)

# take_sources(LIST PATTERN): moves those that match from `sources` to LIST.
macro(take_sources list pattern)
  set(${list} ${sources})
  list(FILTER ${list} INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM sources ${${list}})
endmacro()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
if(NOT BRAZIER_WEBGPU)
  list(FILTER sources EXCLUDE REGEX "^(gpu|render/webgpu|stage)/")
  set(shaders "")
  set(shared_headers "")
endif()
# The list's own shader is embedded as it has been joined and translated. See web/scripts/list_shader.ts.
list(FILTER shaders EXCLUDE REGEX "^render/cpu/(shader|generated)/")
file(GLOB list_shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" render/cpu/generated/list*)
list(APPEND shaders ${list_shaders})
take_sources(browser_sources "/browser/")
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/native/")
endif()
take_sources(gltf_sources "/gltf/")
file(GLOB builtins CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ../library/*.json ../library/scenes/*.json)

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

# embed(OUTPUT FILTER...): writes the C++ file that holds those of them which pass a list(FILTER).
function(embed output)
  list(FILTER embedded_files ${ARGN})
  # As an argument, the list would pass Windows's limit on a command line.
  file(CONFIGURE OUTPUT ${output}.files CONTENT "${embedded_files}" @ONLY)
  add_custom_command(OUTPUT ${output}
    COMMAND "${CMAKE_COMMAND}" -DOUTPUT=${output} -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${embedded_paths} "${CMAKE_CURRENT_BINARY_DIR}/${output}.files" ../cmake/embed.cmake VERBATIM)
endfunction()

function(add_part name type)
  add_library(${name} ${type} ${ARGN})
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  brazier_unite_by_folder(${name})
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE .)
  target_link_libraries(${name} PRIVATE brazier_dependencies)
  target_compile_definitions(${name} PRIVATE BRAZIER_VERSION="${PROJECT_VERSION}")
  if(NOT EMSCRIPTEN AND NOT BRAZIER_SANITIZE)
    # In a file as large as a folder, GCC stops inlining even GLM's operators, and picking takes half as long again.
    target_compile_definitions(${name} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:GLM_FORCE_INLINE>)
  endif()
  brazier_precompile(${name} ${glm_headers})
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
  endif()
endfunction()

# It includes itself, once for each instruction set.
set_source_files_properties(render/cpu/graph/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  # The npm package has a module with each back end, and one with both. They differ only in these files, and the
  # link drops whatever a module cannot reach.
  take_sources(choosing_sources "^(world/default_factory|render/cpu/presence)")
  embed(embedded_webgpu.cpp EXCLUDE REGEX "^render/cpu/")
  embed(embedded_cpu.cpp INCLUDE REGEX "^library/[^/]+=") # It plays no scenes.
  embed(embedded_both.cpp EXCLUDE REGEX "^render/cpu/generated/")
  foreach(module webgpu cpu both)
    add_library(brazier_with_${module} OBJECT ${choosing_sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded_${module}.cpp")
    target_include_directories(brazier_with_${module} PRIVATE .)
    target_link_libraries(brazier_with_${module} PRIVATE brazier_core brazier_dependencies)
    target_compile_definitions(brazier_with_${module} PRIVATE
      BRAZIER_WEBGPU=$<NOT:$<STREQUAL:${module},cpu>> $<$<STREQUAL:${module},webgpu>:BRAZIER_WITHOUT_CPU>)
  endforeach()

  # What runs for each particle or play is built for speed, and all the rest is as small as can be. Each function keeps
  # its own goal through the link's optimiser.
  take_sources(hot_sources "^render/cpu/(graph/(kernels|machine)|particles/|programs/scalars|instance_groups|scenery_lister|view_volume)")
  take_sources(play_sources "^(runtime/effects/(plays|path|history|budget|emitter_)|runtime/memory/(allocator|cell_buffer|heap)|render/webgpu/stores/mirror)")
  add_part(brazier_hot OBJECT ${hot_sources} ${play_sources})
  target_compile_options(brazier_hot PRIVATE -O2 -msimd128)
  add_part(brazier_core OBJECT ${sources} ${gltf_sources})
  target_compile_definitions(brazier_core PRIVATE BRAZIER_WEBGPU=1)
  add_part(brazier_browser OBJECT ${browser_sources})
  brazier_check(brazier_browser)
  return()
endif()

embed(embedded.cpp INCLUDE REGEX ".")
list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")

# Only these differ without WebGPU, so a compiler's cache can share all the rest.
set_source_files_properties(c/calls.cpp c/hand_written.cpp c/native/waiting_calls.cpp world/default_factory.cpp
  PROPERTIES COMPILE_DEFINITIONS BRAZIER_WEBGPU=$<BOOL:${BRAZIER_WEBGPU}>)

# The static libraries have everything, and the tests link them. The shared ones export only the public API.
add_part(brazier_core STATIC ${sources})
add_part(brazier_gltf_core STATIC ${gltf_sources})
if(BRAZIER_WEBGPU)
  set(wgpu WgpuNative::WgpuNative)
endif()
target_link_libraries(brazier_core PUBLIC ${wgpu})
target_link_libraries(brazier_gltf_core PUBLIC brazier_core)
target_compile_definitions(brazier_gltf_core PUBLIC BRAZIER_DRACO=$<BOOL:${BRAZIER_DRACO}>)
if(BRAZIER_DRACO)
  set(draco draco::draco)
endif()
target_link_libraries(brazier_gltf_core PRIVATE ${draco})
set_target_properties(brazier_core brazier_gltf_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
brazier_check(brazier_core)
brazier_check(brazier_gltf_core)

if(NOT BRAZIER_SHARED)
  add_library(brazier::brazier ALIAS brazier_core)
  add_library(brazier::gltf ALIAS brazier_gltf_core)
  return()
endif()

add_library(brazier SHARED $<TARGET_OBJECTS:brazier_core>)
if(WIN32)
  # A second DLL could not take its own copy of what it shares with the first, so the loader is in that.
  target_compile_definitions(brazier_core PRIVATE BRAZIER_BUILDING_DLL)
  target_compile_definitions(brazier_gltf_core PRIVATE BRAZIER_BUILDING_DLL)
  target_sources(brazier PRIVATE $<TARGET_OBJECTS:brazier_gltf_core>)
  target_link_libraries(brazier PRIVATE ${draco})
  set_target_properties(brazier PROPERTIES PREFIX lib IMPORT_PREFIX lib) # Its other files must differ from the command's.
  add_library(brazier_gltf INTERFACE)
  target_link_libraries(brazier_gltf INTERFACE brazier)
else()
  add_library(brazier_gltf SHARED $<TARGET_OBJECTS:brazier_gltf_core>)
  # The loader takes its own hidden copy of the JSON reader and its like.
  target_link_libraries(brazier_gltf PUBLIC brazier PRIVATE brazier_core brazier_dependencies ${draco})
endif()
foreach(name brazier brazier_gltf)
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(LINUX)
    # Without the script, the standard library's templates would be exported too.
    target_link_options(${name} PRIVATE
      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map,--exclude-libs,ALL,--as-needed,--no-undefined")
  endif()
endforeach()
add_library(brazier::brazier ALIAS brazier)
add_library(brazier::gltf ALIAS brazier_gltf)
set_target_properties(brazier_gltf PROPERTIES EXPORT_NAME gltf)
target_compile_features(brazier INTERFACE cxx_std_20)
target_include_directories(brazier INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(brazier PUBLIC ${wgpu} PRIVATE brazier_dependencies)
