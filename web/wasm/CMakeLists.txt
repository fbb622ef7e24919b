# brazier.wasm: the C API, with no JavaScript of Emscripten's. ../src loads it and provides its imports.
include(standard_libraries.cmake)

add_executable(brazier_wasm dependency_scan.cpp host.cpp)
set_target_properties(brazier_wasm PROPERTIES OUTPUT_NAME brazier SUFFIX .wasm)
target_include_directories(brazier_wasm PRIVATE ../../src)
target_link_libraries(brazier_wasm PRIVATE brazier_core brazier_hot brazier_browser wasm_standard_libraries)
brazier_check(brazier_wasm)

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.txt")
set_target_properties(brazier_wasm PROPERTIES LINK_DEPENDS "${exports}")
target_link_options(brazier_wasm PRIVATE
  --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
  -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB "-sEXPORTED_FUNCTIONS=@${exports}")

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB inputs CONFIGURE_DEPENDS "${web}/scripts/*.ts" "${web}/src/*.ts" "${web}/src/core/*" "${web}/src/engine/*"
  "${web}/src/files/*" "${web}/src/gpu/*" "${web}/src/three/*" "${PROJECT_SOURCE_DIR}/schema/*")
add_custom_command(OUTPUT "${web}/dist/brazier.js"
  COMMAND node "${web}/scripts/build.ts" "$<TARGET_FILE:brazier_wasm>"
  DEPENDS brazier_wasm ${inputs} "${web}/package-lock.json" COMMENT "Building web/dist" VERBATIM)
add_custom_target(npm_package ALL DEPENDS "${web}/dist/brazier.js")
