# The C API as WebAssembly, with no JavaScript of Emscripten's. ../src loads it and provides its imports.
include(standard_libraries.cmake)

add_library(brazier_page OBJECT dependency_scan.cpp host.cpp moves.cpp)
target_include_directories(brazier_page PRIVATE ../../src)
target_link_libraries(brazier_page PRIVATE brazier_core)
brazier_check(brazier_page)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
foreach(module webgpu cpu both)
  file(STRINGS exports.txt calls REGEX "^_")
  list(REMOVE_ITEM calls _brazier_list_shader) # Its text is a script of its own, which few games need.
  if(module STREQUAL cpu)
    list(FILTER calls EXCLUDE REGEX "^_brazier_(stage_|gltf_|scene_|scenery_load_model|check_scene|builtin_scenes|convert_|kind_of)")
    # Only a model has clips and joints.
    list(FILTER calls EXCLUDE REGEX "^_brazier_(scenery|default)_(.*clip|joint|attach|detach)")
  endif()
  list(JOIN calls , calls)
  add_executable(${module}_wasm)
  set_target_properties(${module}_wasm PROPERTIES OUTPUT_NAME ${module} SUFFIX .wasm)
  target_link_libraries(${module}_wasm PRIVATE
    brazier_core brazier_hot brazier_browser brazier_page brazier_with_${module} wasm_standard_libraries)
  target_link_options(${module}_wasm PRIVATE
    --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
    -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=${calls}
    -Wl,-mllvm,-enable-merge-functions)
endforeach()
# Inlining between files makes a download larger. It pays for the CPU's particles, which this module does not have.
target_link_options(webgpu_wasm PRIVATE -Wl,-mllvm,-inline-threshold=0)

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB inputs CONFIGURE_DEPENDS "${web}/scripts/*.ts" "${web}/src/*.ts" "${web}/src/core/*" "${web}/src/engine/*"
  "${web}/src/files/*" "${web}/src/gpu/*" "${web}/src/three/*.ts" "${web}/src/three/*/*" "${web}/src/three/*/*/*"
  "${web}/src/quarks/*.ts" "${web}/src/quarks/*/*" "${web}/src/react/*" "${web}/src/vite/*"
  "${PROJECT_SOURCE_DIR}/library/effects/*" "${PROJECT_SOURCE_DIR}/schema/*"
  "${PROJECT_SOURCE_DIR}/src/shaders/*/*" "${PROJECT_SOURCE_DIR}/src/render/cpu/*.wgsl"
  "${PROJECT_SOURCE_DIR}/src/render/cpu/generated/list*")
add_custom_command(OUTPUT "${web}/dist/brazier.js"
  COMMAND node "${web}/scripts/build.ts" "$<TARGET_FILE_DIR:cpu_wasm>"
  DEPENDS webgpu_wasm cpu_wasm both_wasm ${inputs} "${web}/package-lock.json"
  COMMENT "Building web/dist" VERBATIM)
add_custom_target(npm_package ALL DEPENDS "${web}/dist/brazier.js")
