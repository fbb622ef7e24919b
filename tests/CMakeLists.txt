find_package(GTest REQUIRED)
include(GoogleTest)

# Each folder here is one program, FOLDER_tests, so that an edit relinks little.
set(cpu_folders architecture core cpu effect formats io properties runtime)
set(gpu_folders c gpu kept lists particles scenery world)
set(BRAZIER_TEST_PREFIX "" CACHE STRING "What the names of this build's tests begin with")

function(add_test_part name)
  target_include_directories(${name} PRIVATE . ../src ../tools/cli)
  # GoogleTest is first, since conda-forge's headers of it lie among those of the dependencies.
  target_link_libraries(${name} PRIVATE
    GTest::gtest brazier_gltf_core $<TARGET_NAME_IF_EXISTS:quake_game> brazier_dependencies)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -O0) # They wait on the library, and optimising them only slows the build.
  endif()
  brazier_check(${name})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${sources})
add_test_part(test_support)
brazier_precompile(test_support ${glm_headers} <filesystem> <gtest/gtest.h>)

# It counts allocations by replacing operator new, as a sanitizer does too. So only these programs have it.
set(counting_folders c gl lists scenery world)
add_library(test_memory OBJECT ../tools/cli/host_memory.cpp)
target_compile_features(test_memory PRIVATE cxx_std_20)

# A test with WGSL of its own shares no compiled shader with the others, and draws little. So it is quicker if lavapipe
# does not optimise, though that makes most tests slower.
set(own_wgsl_tests "Functions.*:KeptFiles.TheEffect*")
set(unoptimised_shaders ENVIRONMENT GALLIVM_PERF=nopt)

add_custom_target(no_gpu_tests)
function(add_test_program folder)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.cpp)
  list(REMOVE_ITEM sources fuzz/libfuzzer.cpp gpu/write_shaders.cpp kept/program.cpp)
  if(NOT LINUX)
    list(REMOVE_ITEM sources world/faults_test.cpp world/soak_test.cpp) # They need GNU's linker and C library.
  endif()
  add_executable(${folder}_tests ${sources})
  add_test_part(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main)
  # conda-forge's GoogleTest needs the libstdc++ that lies beside it, if the compiler's is older.
  target_link_directories(${folder}_tests PRIVATE $<$<PLATFORM_ID:Linux>:$<TARGET_FILE_DIR:GTest::gtest>>)
  if(folder IN_LIST counting_folders)
    target_link_libraries(${folder}_tests PRIVATE test_memory)
  endif()
  target_precompile_headers(${folder}_tests REUSE_FROM test_support)
  if(folder IN_LIST cpu_folders)
    add_dependencies(no_gpu_tests ${folder}_tests)
    set(labels LABELS no_gpu)
  endif()
  if(CMAKE_CROSSCOMPILING) # An emulator is slow to start, so the program is one test.
    add_test(NAME ${BRAZIER_TEST_PREFIX}${folder} COMMAND ${folder}_tests --gtest_brief=1 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    return()
  endif()
  set(discovery TEST_PREFIX "${BRAZIER_TEST_PREFIX}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" DISCOVERY_MODE PRE_TEST
                DISCOVERY_TIMEOUT 60)
  gtest_discover_tests(${folder}_tests ${discovery} TEST_FILTER "-${own_wgsl_tests}" PROPERTIES TIMEOUT 300 ${labels})
  if(folder MATCHES "kept|lists|particles")
    gtest_discover_tests(${folder}_tests ${discovery} TEST_FILTER "${own_wgsl_tests}"
                         PROPERTIES TIMEOUT 300 ${unoptimised_shaders})
  endif()
endfunction()

if(TARGET quake_game)
  list(APPEND cpu_folders fuzz quake)
  add_library(brazier_fuzz_entry OBJECT fuzz/libfuzzer.cpp)
  add_test_part(brazier_fuzz_entry)
endif()
foreach(folder IN LISTS cpu_folders)
  add_test_program(${folder})
endforeach()
if(BRAZIER_SANITIZE MATCHES fuzzer)
  add_executable(brazier_fuzz fuzz/json_mutator.cpp fuzz/packets.cpp fuzz/targets.cpp)
  add_test_part(brazier_fuzz)
  target_link_libraries(brazier_fuzz PRIVATE brazier_fuzz_entry -fsanitize=fuzzer)
  # libFuzzer and Draco need conda-forge's libstdc++, which lies beside its GoogleTest, if the compiler's is older.
  target_link_directories(brazier_fuzz PRIVATE $<$<PLATFORM_ID:Linux>:$<TARGET_FILE_DIR:GTest::gtest>>)
endif()

if(NOT BRAZIER_WEBGPU OR CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(folder IN LISTS gpu_folders)
  add_test_program(${folder})
endforeach()
if(LINUX)
  target_link_options(world_tests PRIVATE LINKER:--wrap=wgpuDeviceGetQueue)
  find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
  if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    add_test_program(gl)
    target_link_libraries(gl_tests PRIVATE OpenGL::OpenGL OpenGL::EGL)
  else()
    add_test(NAME Gl.needs_mesa COMMAND "${CMAKE_COMMAND}" -E echo "Install the Mesa packages that .ci/run names, and configure again")
    set_tests_properties(Gl.needs_mesa PROPERTIES FAIL_REGULAR_EXPRESSION Install)
  endif()
endif()
if(NOT BRAZIER_BUILD_TOOLS OR BRAZIER_SANITIZE OR WIN32)
  return()
endif()

add_executable(write_shaders gpu/write_shaders.cpp)
add_test_part(write_shaders)

foreach(language c cpp)
  add_executable(kept_${language} kept/program.${language})
  target_link_libraries(kept_${language} PRIVATE brazier::brazier brazier::gltf)
  brazier_check(kept_${language})
  add_test(NAME Kept.${language} COMMAND kept_${language} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/kept")
  add_executable(kept_0_2_${language} kept/0.2/program.${language})
  target_link_libraries(kept_0_2_${language} PRIVATE brazier::brazier brazier::gltf)
  brazier_check(kept_0_2_${language})
  add_test(NAME Kept.0_2_${language} COMMAND kept_0_2_${language} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/kept/0.2")
endforeach()
set_tests_properties(Kept.c Kept.cpp PROPERTIES ${unoptimised_shaders})
set_target_properties(kept_c kept_0_2_c PROPERTIES C_STANDARD 11)

# add_script_tests(SUITE SCRIPT SECONDS): a test for each of the script's test_ functions.
function(add_script_tests suite script seconds)
  file(STRINGS ${script} cases REGEX "^test_[a-z_]+\\(\\)")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  foreach(case IN LISTS cases)
    string(REGEX REPLACE "^test_([a-z_]+).*" "\\1" case "${case}")
    add_test(NAME ${suite}.${case} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}" ${case})
    set_tests_properties(${suite}.${case} PROPERTIES TIMEOUT ${seconds} ${ARGN})
  endforeach()
endfunction()

add_script_tests(Cli cli/cli_test.sh 300)
set_tests_properties(Cli.an_effect_can_name_wgsl_functions PROPERTIES ${unoptimised_shaders})
add_script_tests(Source package/source_test.sh 1200 PROCESSORS 2)

# These need what `./run test` sets up.
if(BRAZIER_SHARED AND EXISTS "${PROJECT_SOURCE_DIR}/.deps/build")
  file(CONFIGURE OUTPUT other_builds.cmake CONTENT "subdirs(\"${PROJECT_BINARY_DIR}-sanitized\" \"${PROJECT_BINARY_DIR}-windows\")")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/other_builds.cmake")

  add_script_tests(Windows platforms/windows_test.sh 120)

  set(packages "${PROJECT_BINARY_DIR}/dist")
  add_test(NAME Package.is_written COMMAND "${PROJECT_SOURCE_DIR}/run" package "${packages}")
  set_tests_properties(Package.is_written PROPERTIES FIXTURES_SETUP packages TIMEOUT 1200)
  add_script_tests(Package package/package_test.sh 300 FIXTURES_REQUIRED packages)

  file(GLOB suites CONFIGURE_DEPENDS ../web/tests/*.test.js)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME Web.${name} COMMAND node --test --test-reporter=spec "${suite}")
    set_tests_properties(Web.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "BRAZIER_BUILD_DIR=${PROJECT_BINARY_DIR}")
  endforeach()
  set_tests_properties(Web.package Web.three_releases Web.projects PROPERTIES FIXTURES_REQUIRED packages)
  set_tests_properties(Web.quake PROPERTIES RUN_SERIAL ON) # Its match goes on in real time.
  # The longest begin first, so that none is left to run alone at the end.
  set_tests_properties(Web.page Web.quake Web.shaders Web.studio Web.three_nodes Web.three_webgl Web.three_webgpu
                       PROPERTIES COST 200)
endif()
