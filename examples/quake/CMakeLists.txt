# All that has no socket. The browser's client takes the rules and the protocol from it.
file(GLOB shared_sources CONFIGURE_DEPENDS rules/*.cpp net/*.cpp)
add_library(quake_game STATIC ${shared_sources})
target_compile_features(quake_game PUBLIC cxx_std_20)
target_include_directories(quake_game PUBLIC .)

if(EMSCRIPTEN)
  add_executable(quake_wasm client/bridge.cpp)
  set_target_properties(quake_wasm PROPERTIES OUTPUT_NAME quake SUFFIX .wasm)
  target_link_libraries(quake_wasm PRIVATE quake_game wasm_standard_libraries)
  target_link_options(quake_wasm PRIVATE
    --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sFILESYSTEM=0)
  brazier_check(quake_wasm)

  set(web "${PROJECT_SOURCE_DIR}/web")
  set(site "${PROJECT_SOURCE_DIR}/dist/quake")
  file(GLOB_RECURSE page CONFIGURE_DEPENDS client/*)
  add_custom_command(OUTPUT "${site}/quake.js"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${site}" # A chunk's name changes with its content.
    COMMAND "${CMAKE_COMMAND}" -E env "NODE_PATH=${web}/node_modules"
            "${web}/node_modules/.bin/esbuild" quake=main.ts quake=page/style.css --bundle --splitting --minify
            --format=esm --log-level=warning "--alias:brazier/three=${web}/dist/three.js"
            "--alias:brazier/effects=${web}/dist/effects" "--outdir=${site}"
    COMMAND "${CMAKE_COMMAND}" -E copy index.html "$<TARGET_FILE:quake_wasm>" "${site}"
    DEPENDS quake_wasm npm_package "${web}/dist/brazier.js" ${page}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/client" COMMENT "Building dist/quake" VERBATIM)
  add_custom_target(quake_page ALL DEPENDS "${site}/quake.js")
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_path(BRAZIER_BOOST_HEADERS boost/beast.hpp REQUIRED)

target_sources(quake_game PRIVATE server/lobby.cpp server/room.cpp server/site.cpp)
add_executable(quake server/main.cpp server/network.cpp server/soak.cpp)
if(WIN32)
  set_source_files_properties(server/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # CLI11's headers of Windows must not precede Asio's.
endif()
target_include_directories(quake SYSTEM PRIVATE "${BRAZIER_BOOST_HEADERS}")
target_link_libraries(quake PRIVATE quake_game CLI11::CLI11 Threads::Threads "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
target_compile_options(quake PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>) # It misfires in a unity build.
brazier_check(quake_game)
brazier_check(quake)
