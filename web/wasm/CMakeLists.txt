# brazier.wasm: the C API, with no JavaScript of Emscripten's. ../src loads it and provides its imports.
add_executable(brazier_wasm host.cpp)
set_target_properties(brazier_wasm PROPERTIES OUTPUT_NAME brazier SUFFIX .wasm)
target_include_directories(brazier_wasm PRIVATE ../../src)
target_link_libraries(brazier_wasm PRIVATE brazier_core brazier_browser)
brazier_check(brazier_wasm)

file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/brazier/c/*.h")
list(FILTER headers EXCLUDE REGEX "/tools.h$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "brazier_[a-z_]+\\(" names "${text}")
  list(TRANSFORM names REPLACE "(.*)\\(" "_\\1")
  list(APPEND exports ${names})
endforeach()
list(JOIN exports "," exports)

target_link_options(brazier_wasm PRIVATE
  -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
  -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -sERROR_ON_UNDEFINED_SYMBOLS=0 "-sEXPORTED_FUNCTIONS=${exports}")
# Small functions pack better than one long one, so these stop a function from being merged into its only caller.
target_link_options(brazier_wasm PRIVATE
  -Wl,-mllvm,-inline-threshold=-14950 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30)

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB inputs CONFIGURE_DEPENDS "${web}/scripts/*" "${web}/src/*.ts" "${web}/src/engine/*" "${web}/src/files/*"
  "${web}/src/gpu/*" "${web}/src/three/*" "${PROJECT_SOURCE_DIR}/schema/*")
add_custom_command(OUTPUT "${web}/dist/brazier.js"
  COMMAND node "${web}/scripts/build.ts" "$<TARGET_FILE:brazier_wasm>"
  DEPENDS brazier_wasm ${inputs} ${headers} "${web}/package-lock.json" COMMENT "Building web/dist" VERBATIM)
add_custom_target(npm_package ALL DEPENDS "${web}/dist/brazier.js")
